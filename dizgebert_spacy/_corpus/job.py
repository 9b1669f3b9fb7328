"""What a worker is asked to do, and the doing of it."""

import hashlib
import io
import threading
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from spacy.language import Language

from .._formats.record import Record
from .._output.formats import OutputFormat
from .._output.writers import write_tagged
from .streaming import PipelineChoice, tag_records

_BUNDLED_DATA = Path(__file__).parent.parent / "data"

# A worker's threads take turns at its one pipeline, whose vocabulary is not thread-safe.
_lock = threading.Lock()
_loaded: tuple["Job", Language] | None = None


@dataclass(frozen=True)
class Job:
    choice: PipelineChoice
    format: OutputFormat
    fingerprint: dict[str, str]

    @classmethod
    def of(cls, choice: PipelineChoice, format: OutputFormat) -> "Job":
        if choice.model is not None and Path(choice.model).exists():
            choice = replace(choice, model=str(Path(choice.model).resolve()))
        return cls(choice, format, _fingerprint(choice))


def tag_shard(job: Job, records: list[Record]) -> bytes:
    """Runs on a worker, which loads the pipeline for its first shard and keeps it."""
    global _loaded
    with _lock:
        if _loaded is None or _loaded[0] != job:
            for part, value in _fingerprint(job.choice).items():
                if value != job.fingerprint[part]:
                    raise ValueError(f"a worker's {part} differs from the client's")
            _loaded = None  # Frees the old pipeline first.
            _loaded = job, job.choice.load()
        output = io.BytesIO()
        write_tagged(tag_records(_loaded[1], records), job.format, output)
    return output.getvalue()


def digest(path: Path) -> str:
    """The SHA-256 of a file, or of those in a folder. A missing file has none."""
    if path.is_dir():
        parts = [digest(file) for file in sorted(path.rglob("*")) if file.is_file()]
        return hashlib.sha256("".join(parts).encode()).hexdigest()
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""  # Whoever needs its content reports it.


def _fingerprint(choice: PipelineChoice) -> dict[str, str]:
    lexicon = choice.settings.get("lexicon")
    return {
        "package version": version("dizgebert_spacy"),
        "model": digest(_BUNDLED_DATA if choice.model is None else choice.folder()),
        "lexicon": digest(Path(lexicon)) if lexicon else "",
    }
