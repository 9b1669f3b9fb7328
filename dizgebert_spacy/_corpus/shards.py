"""The output folder: numbered shards, and a manifest of what they were made from."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any

from .._formats.decoding import name_of
from .._formats.inputs import ReadOptions
from .._formats.outputs import PARTIAL_SUFFIX, open_output
from .._formats.record import Record
from .._output.formats import SUFFIXES
from .job import Job, digest
from .streaming import in_batches

MANIFEST = "manifest.json"

_BATCHES_PER_SHARD = 2


def split_into_shards(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Whole batches of a single process, so that even the scores' last digits agree with it."""
    batches = in_batches(records)
    while shard := list(chain.from_iterable(islice(batches, _BATCHES_PER_SHARD))):
        yield shard


class ShardFolder:
    def __init__(self, path: Path, job: Job, files: Sequence[Path], options: ReadOptions) -> None:
        """Refuses a folder that holds anything but shards of this very work."""
        self._path = path
        self._suffix = SUFFIXES[job.format]
        self._origin: dict[str, Any] = {
            **job.fingerprint,
            "format": job.format,
            "settings": {k: v for k, v in job.choice.settings.items() if k != "lexicon"},
            "reading": asdict(options),
            "input": [[name_of(file), digest(file)] for file in files],
        }
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file; on a cluster, --output names a folder")
        path.mkdir(parents=True, exist_ok=True)
        self._check_contents()
        for leftover in path.glob(f".*{PARTIAL_SUFFIX}"):
            leftover.unlink()
        self._write_manifest(None)

    def has(self, index: int) -> bool:
        return self._shard(index).exists()

    def write(self, index: int, content: bytes) -> None:
        with open_output(self._shard(index)) as stream:
            stream.write(content)

    def finish(self, shards: int) -> None:
        self._write_manifest(shards)

    def _shard(self, index: int) -> Path:
        return self._path / f"part-{index:07d}{self._suffix}"

    def _write_manifest(self, shards: int | None) -> None:
        manifest = {"finished": shards is not None, "shards": shards, "made from": self._origin}
        with open_output(self._path / MANIFEST) as stream:
            stream.write(json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n")

    def _check_contents(self) -> None:
        names = {x.name for x in self._path.iterdir() if not x.name.startswith(".")}
        if not names:
            return
        try:
            earlier = dict(json.loads((self._path / MANIFEST).read_bytes())["made from"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            raise ValueError(
                f"{self._path} holds other files; give --output a new folder"
            ) from None
        changed = [part for part, value in self._origin.items() if earlier.get(part) != value]
        if changed and names != {MANIFEST}:
            raise ValueError(
                f"{self._path} holds results of a run that differs in: {', '.join(changed)}; "
                "give --output a new folder"
            )
