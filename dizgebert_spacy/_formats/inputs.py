"""Which files to read, and as what."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .decoding import STDIN, name_of
from .errors import InputError

InputFormat = Literal["text", "csv", "tsv", "jsonl", "cupt", "conllu", "spacy"]

_FORMATS: dict[str, InputFormat] = {
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".cupt": "cupt",
    ".conllu": "conllu",
    ".spacy": "spacy",
}
_DOCUMENTS = {".doc", ".docx", ".epub", ".ods", ".odt", ".pdf", ".rtf", ".xls", ".xlsx", ".zip"}


@dataclass(frozen=True)
class ReadOptions:
    format: InputFormat | None = None  # None goes by each file's name
    encoding: str | None = None
    column: str | None = None
    paragraphs: bool = False

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            hint = "try utf-8, utf-16 or windows-1254"
            raise ValueError(f"{self.encoding!r} is not an encoding; {hint}") from None


def find_inputs(paths: Sequence[Path], on_ignored: Callable[[Path], None]) -> list[Path]:
    """Files as given and those in folders by name, or standard input if there are no paths."""
    files = []
    for path in paths or [STDIN]:
        if path != STDIN and path.is_dir():
            if not (found := list(_walk(path, on_ignored))):
                raise InputError(name_of(path), None, f"holds no {', '.join(_FORMATS)} file")
            files += found
        else:
            files.append(path)
    return files


def format_of(path: Path) -> InputFormat:
    if _suffix(path) in _DOCUMENTS:
        cause = f"{_suffix(path)} files cannot be read; save the content as plain text or CSV"
        raise InputError(name_of(path), None, cause)
    return _FORMATS.get(_suffix(path), "text")


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _walk(folder: Path, on_ignored: Callable[[Path], None]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith((".", "~$")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, on_ignored)
        elif _suffix(path) in _FORMATS:
            yield path
        else:
            on_ignored(path)
