"""What a worker is asked to do, and the doing of it."""

import hashlib
import io
import threading
import uuid
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from .._formats.record import Record
from .._lexicon.bundled import DATA_PATH
from .._output.formats import OutputFormat
from .._output.writers import writer_for
from .choice import PipelineChoice
from .streaming import Outcome, Tagger

# A worker's threads take turns at its one pipeline, whose vocabulary is not thread-safe.
_lock = threading.Lock()
_loaded: tuple["Job", Tagger] | None = None


@dataclass(frozen=True)
class Job:
    choice: PipelineChoice
    format: OutputFormat
    fingerprint: dict[str, str]
    run: str = field(default_factory=lambda: uuid.uuid4().hex)  # A worker keeps state for one run.
    short_names: dict[str, str] = field(default_factory=dict, compare=False)  # of a shard's files

    @classmethod
    def of(cls, choice: PipelineChoice, format: OutputFormat) -> "Job":
        if choice.model is not None and Path(choice.model).exists():
            choice = replace(choice, model=str(Path(choice.model).resolve()))
        return cls(choice, format, _fingerprint(choice))


def tag_shard(job: Job, records: list[Record]) -> Outcome:
    """Runs on a worker, which keeps its pipeline. The outcome's one value is the shard's bytes."""
    global _loaded
    writer = writer_for(job.format, short_names=job.short_names)
    with _lock:
        if _loaded is None or _loaded[0] != job:
            for part, value in _fingerprint(job.choice).items():
                if value != job.fingerprint[part]:
                    raise ValueError(f"a worker's {part} differs from the client's")
            _loaded = job, Tagger(job.choice)
        outcome = _loaded[1](records, writer.extract)
    output = io.BytesIO()
    writer.write(outcome.values, output)
    return outcome._replace(values=[output.getvalue()])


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
        "model": digest(DATA_PATH if choice.model is None else choice.folder()),
        "lexicon": digest(Path(lexicon)) if lexicon else "",
        "corrections": digest(choice.corrections) if choice.corrections else "",
    }
