"""Which files to read, and as what."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from .decoding import STDIN, name_of
from .errors import InputError

InputFormat = Literal[
    "text", "csv", "tsv", "jsonl", "json", "cupt", "conllu", "spacy",
    "docx", "pdf", "subtitles", "workbook", "html", "epub",
]  # fmt: skip

_ENDINGS: dict[InputFormat, str] = {
    "text": ".txt .text .md",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "jsonl": ".jsonl .ndjson",
    "json": ".json",
    "cupt": ".cupt",
    "conllu": ".conllu",
    "spacy": ".spacy",
    "docx": ".docx",
    "pdf": ".pdf",
    "subtitles": ".srt .vtt .ass .ssa",
    "workbook": ".xlsx .xlsm .xls .ods",
    "html": ".html .htm .xhtml",
    "epub": ".epub",
}
_FORMATS = {ending: kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
_REMEDIES = dict.fromkeys((".doc", ".odt", ".rtf"), "save it as .docx") | {".zip": "unpack it"}
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:[/\\]")  # a `Path` has dropped the second slash


class Source(NamedTuple):
    path: Path
    short_name: str  # without the user's folders, for pages that get passed on


@dataclass(frozen=True)
class ReadOptions:
    format: InputFormat | None = None  # None goes by each file's name
    encoding: str | None = None
    column: str | None = None
    paragraphs: bool = False
    lines: bool = False

    def __post_init__(self) -> None:
        if self.paragraphs and self.lines:
            raise ValueError("give --paragraphs or --lines, not both")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            hint = "try utf-8, utf-16 or windows-1254"
            raise ValueError(f"{self.encoding!r} is not an encoding; {hint}") from None


def find_inputs(
    paths: Sequence[Path],
    on_ignored: Callable[[Path], None],
    is_passed_over: Callable[[Path], bool] = lambda path: False,
) -> list[Source]:
    """Files as given and those in folders, each once, or standard input if there are no paths.

    is_passed_over: Asked of each file that is found in a folder.
    """
    sources: dict[object, Source] = {}
    for path, label in _labels(paths or [STDIN]).items():
        if path == STDIN or not path.is_dir():
            refuse_url(path)
            found = [Source(path, name_of(Path(label)))]
        else:
            start = Path(label if len(paths) > 1 else "")
            inside = [x for x in _walk(path, on_ignored) if not is_passed_over(x)]
            found = [Source(x, name_of(start / x.relative_to(path))) for x in inside]
        for source in found:
            sources.setdefault(_identity(source.path), source)
    if not sources:
        raise InputError(name_of(paths[0]), None, "holds no file of a kind that can be read")
    return list(sources.values())


def format_of(path: Path) -> InputFormat:
    if remedy := _REMEDIES.get(_suffix(path)):
        raise InputError(name_of(path), None, f"{_suffix(path)} files cannot be read; {remedy}")
    return _FORMATS.get(_suffix(path), "text")


def refuse_url(path: Path) -> None:
    if _URL.match(str(path)) and not path.exists():
        url = path.as_posix().replace(":/", "://", 1)
        raise ValueError(f"{url} is a URL; only files and folders on this machine can be used")


def _labels(paths: Sequence[Path]) -> dict[Path, str]:
    """Each path's last part, or as many parts as tell it from the others."""
    parts = {x: Path(os.path.abspath(x)).parts[1:] for x in paths}
    labels: dict[Path, str] = {}
    for length in count(1):
        uses = Counter(own[-length:] for own in set(parts.values()))
        for path, own in parts.items():
            if uses[own[-length:]] == 1:
                labels.setdefault(path, os.path.join("", *own[-length:]))
        if len(labels) == len(parts):
            break
    return {path: labels[path] for path in paths}


def _identity(path: Path) -> object:
    """The same for a file's links, and for its names in another letter case."""
    try:
        status = path.stat()
    except OSError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _walk(folder: Path, on_ignored: Callable[[Path], None]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith((".", "~$")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, on_ignored)
        elif _suffix(path) in _FORMATS and (path.is_file() or not path.exists()):
            yield path
        else:
            on_ignored(path)
