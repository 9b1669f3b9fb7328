"""The rows of CSV and TSV, quoted or not."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from .._workarounds import long_csv_cells
from .decoding import find_fault
from .errors import InputError
from .limits import LONGEST_RECORD, MOST_LINES_A_ROW

Row = tuple[int, list[str]]  # the number of its first line, and its cells

ONE_COLUMN = "\x1f"  # a separator that text does not hold
SEPARATORS = "\t;,|"

_LONGEST_SNIFF = 2000


def separator_of(line: str) -> str:
    """With a space after it, if the line has one there."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        dialect = sniffer.sniff(line[:_LONGEST_SNIFF].rstrip("\n"), SEPARATORS)
    except csv.Error:
        return ONE_COLUMN
    return dialect.delimiter + " " * dialect.skipinitialspace


def read_rows(
    lines: Iterable[str], separator: str, name: str, first_line: int = 1, width: int = 0
) -> Iterator[Row | InputError]:
    """The rows that are not empty. A quotation mark that is not closed costs its own line alone.

    width: The number of columns, if it is known.
    """
    feed = _Feed(lines)
    # Most programs that write TSV or a bare list quote nothing: `"Gel" dedi.`
    may_be_bare = separator[0] in ("\t", ONE_COLUMN)
    reader = csv.reader(
        feed, delimiter=separator[0], skipinitialspace=" " in separator, strict=True
    )
    line = first_line
    while (first := feed.start_row()) is not None:
        bare = first.rstrip("\n").split(separator[0])
        if may_be_bare and len(bare) >= width:
            feed.row_width = (separator[0], width)
        cells: list[str] | None
        try:
            with long_csv_cells():
                cells = next(reader)
        except csv.Error:
            if feed.is_over_limit and len(feed.taken) > 1:
                cause = (
                    f"a quoted cell runs past the limit of {MOST_LINES_A_ROW:,} lines or "
                    f"{LONGEST_RECORD:,} characters; close its quotation marks"
                )
                raise InputError(name, line, cause) from None
            feed.keep_first()
            cells = bare if may_be_bare else None
        if may_be_bare and cells and len(cells) < len(bare) == width:
            feed.keep_first()  # Two quotation marks have swallowed a separator.
            cells = bare
        if fault := find_fault("".join(feed.taken), name, line):
            yield fault
        elif cells is None:
            yield InputError(name, line, "a quoted cell is not closed properly")
        elif filled(cells):
            yield line, cells
        line += len(feed.taken)


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


class _Feed:
    """Lines for `csv.reader`, of which those after a row's first can be taken back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._waiting: deque[str] = deque()
        self._size = 0
        self.taken: list[str] = []
        # Set where the first line is a whole row: a line as wide is then no part of its cell.
        self.row_width: tuple[str, int] | None = None

    @property
    def is_over_limit(self) -> bool:
        return len(self.taken) > MOST_LINES_A_ROW or self._size > LONGEST_RECORD

    def start_row(self) -> str | None:
        """Its first line, which stays to be read."""
        self.taken, self._size, self.row_width = [], 0, None
        return self._peek()

    def keep_first(self) -> None:
        self._waiting.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._peek()
        if line is None or self.is_over_limit:
            raise StopIteration
        if self.taken and self.row_width and line.count(self.row_width[0]) + 1 >= self.row_width[1]:
            raise StopIteration
        self.taken.append(self._waiting.popleft())
        self._size += len(line)
        return line

    def _peek(self) -> str | None:
        if not self._waiting:
            self._waiting.extend(islice(self._lines, 1))
        return self._waiting[0] if self._waiting else None
