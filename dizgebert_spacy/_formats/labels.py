"""Labels of sentences in a text pool. They name a sentence by its hash, and never hold its text."""

import csv
import hashlib
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .marked import Mark, MarkedText

_COLUMNS = ("sentence_sha256", "offsets", "headword", "label", "use")
_USES = ("figurative", "literal", "none", "unknown")
# These are dictionary examples, and the dictionary's own examples serve for evaluation.
_LEFT_OUT = "ud-kenet.txt"


def sentence_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def pool_sentences(data: Path, folders: Iterable[str] = ("text", "more-text")) -> Iterator[str]:
    paths = sorted(
        path
        for folder in folders
        for pattern in ("*.txt", "*.txt.xz")
        for path in (data / folder).glob(pattern)
        if path.name != _LEFT_OUT
    )
    if not paths:
        raise FileNotFoundError(f"{data / 'text'} holds no .txt files.")
    for path in paths:
        content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        yield from (line.decode() for line in content.splitlines())


def read_labels(path: Path, data: Path) -> list[MarkedText]:
    """A row without offsets says that its sentence has no expression. `genre` is optional."""
    marks: dict[str, list[Mark]] = defaultdict(list)
    genres = {}
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        if not set(_COLUMNS) <= set(rows.fieldnames or ()):
            raise ValueError(f"{path} must be UTF-8, with the tab-separated columns {_COLUMNS}.")
        for row in filter(lambda row: row["sentence_sha256"], rows):
            genres[row["sentence_sha256"]] = row.get("genre", "")
            try:
                marks[row["sentence_sha256"]] += [parse_mark(row)] if row["offsets"] else []
            except ValueError:
                raise ValueError(
                    f"{path}, line {rows.line_num}: expected offsets such as 0-3,4-9 and a use "
                    f"among {', '.join(_USES)}."
                ) from None
    texts = {key: text for text in pool_sentences(data) if (key := sentence_hash(text)) in marks}
    if missing := len(marks) - len(texts):
        raise ValueError(f"{missing} sentences labelled in {path} are missing from {data}.")
    return [MarkedText(texts[key], tuple(found), genres[key]) for key, found in marks.items()]


def write_sheet(texts: Iterable[MarkedText], path: Path) -> None:
    """Write rows to label. With `use` filled in and `sentence` cut off, they are a label file."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow([*_COLUMNS, "sentence"])
        for text, marks, _ in texts:
            for mark in marks:
                offsets = ",".join(f"{start}-{end}" for start, end in mark.offsets)
                row = [sentence_hash(text), offsets, mark.headword, mark.label, mark.use]
                writer.writerow([*row, f"» {mark.bracketed(text)}"])


def parse_mark(row: dict[str, str]) -> Mark:
    bounds = (word.split("-") for word in row["offsets"].split(","))
    offsets = tuple((int(start), int(end)) for start, end in bounds)
    return Mark(offsets, row["label"], _USES[_USES.index(row["use"])], row["headword"])
