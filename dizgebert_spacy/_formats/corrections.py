"""A table that `tag` wrote, after a user has edited it."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from .._expression import LABELS
from .columns import listed, name_key
from .errors import InputError
from .inputs import InputFormat, format_of
from .tables import read_tables

_NEEDED = ("use", "sentence")
_USES = {
    "": "",
    **dict.fromkeys(("figurative", "mecaz", "mecazi"), "figurative"),
    **dict.fromkeys(("literal", "gercek"), "literal"),
    **dict.fromkeys(("none", "yok"), "none"),
}
_ESCAPE = re.compile(r"(?:^|(?<=[,;]))'(?=[\s\"]*[=+\-@])")


class Correction(NamedTuple):
    where: str  # the row's own place, for messages
    sentence: str
    expression: str
    use: str  # figurative, literal or none; empty leaves a mark's group as it is
    headword: str = ""
    label: str = ""
    gloss: tuple[str, str] | None = None
    file: str = ""
    line: int | None = None
    start: int | None = None
    end: int | None = None
    score: float | None = None  # only a row that `tag` wrote has one
    literal_prob: float | None = None


def read_corrections(path: Path) -> list[Correction]:
    """Every row, since nothing tells an edited one from one that the user agreed with."""
    kind: InputFormat = "workbook" if format_of(path) == "workbook" else "csv"
    tables = read_tables(path, kind, lambda cell: name_key(cell) in _NEEDED)
    usable = [x for x in tables if x.header and _has_columns(set(map(name_key, x.header[1])))]
    if not usable:
        present = listed(tables[0].likely_names if tables else [])
        cause = f"corrections need the columns use, sentence and expression, and it has {present}"
        raise InputError(str(path), None, cause)
    corrections = []
    for table in usable:
        for row in table.named_rows():
            if isinstance(row, InputError):
                raise row
            line, cells = row
            tidy = {name_key(name): _tidy(cell) for name, cell in cells.items()}
            try:
                corrections.append(_correction(tidy, f"line {line}"))
            except ValueError as error:
                raise table.error(line, str(error)) from None
    return corrections


def _has_columns(names: set[str]) -> bool:
    return names.issuperset(_NEEDED) and not names.isdisjoint(("expression", "headword"))


def _correction(cells: dict[str, str], where: str) -> Correction:
    headword, label = cells.get("headword", ""), name_key(cells.get("label", "")).upper()
    if name_key(cells["use"]) not in _USES:
        raise ValueError(f"use must be figurative, literal or none, not {cells['use'][:60]!r}")
    if label and label not in LABELS:
        raise ValueError(f"the label must be VID, LVC or empty, not {cells['label'][:60]!r}")
    gloss = cells.get("glosstr", ""), cells.get("glossen", "")
    return Correction(
        where,
        cells["sentence"],
        cells.get("expression") or headword,
        _USES[name_key(cells["use"])],
        headword,
        label,
        gloss if any(gloss) else None,
        cells.get("file", ""),
        _number(cells.get("line", "")),
        _number(cells.get("start", "")),
        _number(cells.get("end", "")),
        _probability(cells.get("score", "")),
        _probability(cells.get("literalprob", "")),
    )


def _number(cell: str) -> int | None:
    """It only tells like sentences apart, so a row does without."""
    found = re.fullmatch(r"(\d{1,12})(?:[.,]0+)?", cell)
    return int(found[1]) if found else None


def _probability(cell: str) -> float | None:
    try:
        return value if 0 <= (value := float(cell.replace(",", "."))) <= 1 else None
    except ValueError:
        return None


def _tidy(cell: str) -> str:
    return " ".join(_ESCAPE.sub("", unicodedata.normalize("NFC", cell)).split())
