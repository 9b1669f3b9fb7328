"""A corpus's figurative expressions, a headword a row, each with its clearest example."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Literal

from .._turkish.spelling import alphabetical_key
from .concordance import Line, concordance_lines
from .passages import Excerpt, Use

Order = Literal["count", "first", "alphabet"]

_CLEAREST_LENGTH = range(6, 15)  # words


@dataclass
class GlossaryRow:
    headword: str  # or the words as written, where the lexicon has no entry
    label: str
    gloss: tuple[str, str]
    example: Line
    file: str
    line: int
    place: str
    doubt: float  # of the example
    count: int = 0
    files: set[str] = field(default_factory=set)


class Glossary:
    def __init__(self, short_names: Mapping[str, str]) -> None:
        self._short_names = short_names
        self._rows: dict[str, GlossaryRow] = {}
        self.files: dict[str, None] = {}

    def add(self, excerpt: Excerpt) -> None:
        file = self._short_names.get(excerpt.file, excerpt.file)
        self.files[file] = None
        for use, line in (x for runs in excerpt.sentences for x in concordance_lines(runs)):
            if use.literal:
                continue
            found, doubt = use.expression, _doubt(use, line)
            name, place = found.headword or line.form, (file, excerpt.line, excerpt.place)
            new = GlossaryRow(name, found.label, found.gloss or ("", ""), line, *place, doubt)
            row = self._rows.setdefault(name, new)
            if doubt < row.doubt:
                row.example, row.doubt, (row.file, row.line, row.place) = line, doubt, place
            row.count += 1
            row.files.add(file)

    @property
    def headwords(self) -> list[str]:
        return list(self._rows)

    def rows(
        self, order: Order, label: str | None = None, least: int = 1, known: Container[str] = ()
    ) -> list[GlossaryRow]:
        rows = [
            row
            for row in self._rows.values()
            if label in (None, row.label) and row.count >= least and row.headword not in known
        ]
        if order != "first":
            rows.sort(key=lambda row: alphabetical_key(row.headword))
        return sorted(rows, key=lambda row: -row.count) if order == "count" else rows


def _doubt(use: Use, line: Line) -> float:
    """The least goes to a sure, unbroken use in a whole sentence of a few words."""
    text, expression = line.text, use.expression
    length = len(text.split())
    misfit = max(_CLEAREST_LENGTH.start - length, (length - _CLEAREST_LENGTH[-1]) / 2, 0)
    is_whole = not text[0].islower() and text.rstrip("\"'”’»").endswith((".", "!", "?"))
    unsure = 1 - (expression.score or 1) + (expression.literal_prob or 0)
    return misfit + 2 * (not is_whole) + 2 * expression.gappy + 20 * unsure
