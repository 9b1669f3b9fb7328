"""The rows of CSV and TSV, quoted or not."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from .._workarounds import long_csv_cells
from .decoding import find_fault
from .errors import InputError
from .limits import LONGEST_RECORD, MOST_LINES_A_ROW, count_blanks

Row = tuple[int, list[str]]  # the number of its first line, and its cells

ONE_COLUMN = "\x1f"  # a separator that text does not hold
SEPARATORS = "\t;,|"

_LONGEST_SNIFF = 2000
_NOT_CLOSED = "a quoted cell is not closed properly"
_RUNS_ON = (
    f"a quoted cell runs past the limit of {MOST_LINES_A_ROW:,} lines or "
    f"{LONGEST_RECORD:,} characters; close its quotation marks"
)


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
    line, blanks, padding = first_line, 0, separator + " \n"
    while (first := feed.start_row()) is not None:
        if not first.strip(padding):
            next(feed)
            line, blanks = line + 1, count_blanks(blanks, True, name)
            continue
        bare = first.rstrip("\n").split(separator[0])
        if may_be_bare and len(bare) >= width:
            feed.row_width = (separator[0], width)
        cells: list[str] | None
        try:
            with long_csv_cells():
                cells = next(reader)
        except csv.Error:
            runs_on = feed.is_over_limit and len(feed.taken) > 1
            is_bare = may_be_bare and (not runs_on or separator[0] in feed.taken[1])
            cells, cause = bare if is_bare else None, _RUNS_ON if runs_on else _NOT_CLOSED
            feed.keep_first()
        if may_be_bare and cells and _swallows_separator(cells, bare, width):
            feed.keep_first()
            cells = bare
        is_empty = cells is not None and not filled(cells)
        blanks = count_blanks(blanks, is_empty, name)
        if fault := find_fault("".join(feed.taken), name, line):
            yield fault
        elif cells is None:
            yield InputError(name, line, cause)
        elif not is_empty:
            yield line, cells
        line += len(feed.taken)


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _swallows_separator(cells: list[str], bare: list[str], width: int) -> bool:
    """Whether two of the text's own quotation marks have joined cells or rows."""
    if len(cells) < len(bare) == width:
        return True
    later = (x for cell in cells if "\n" in cell for x in cell.split("\n")[1:] if x.strip())
    like_rows = ["\t" in x.lstrip() for x in later]
    return any(like_rows) and (all(like_rows) or len(cells) != width)


class _Feed:
    """Lines for `csv.reader`, of which those after a row's first can be taken back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._waiting: deque[str] = deque()
        self._size = 0
        # Waiting lines through which a cell ran on in vain. Trying each again would be quadratic.
        self._tried = 0
        self.taken: list[str] = []
        # Set where the first line is a whole row: a line as wide is then no part of its cell.
        self.row_width: tuple[str, int] | None = None

    @property
    def is_over_limit(self) -> bool:
        return len(self.taken) > MOST_LINES_A_ROW or self._size > LONGEST_RECORD

    def start_row(self) -> str | None:
        """Its first line, which stays to be read."""
        self._tried = max(self._tried - len(self.taken), 0)
        self.taken, self._size, self.row_width = [], 0, None
        return self._peek()

    def keep_first(self) -> None:
        self._waiting.extendleft(reversed(self.taken[1:]))
        self._tried = max(self._tried, len(self.taken) - 1)
        del self.taken[1:]

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._peek()
        if line is None or self.is_over_limit or (self.taken and self._tried):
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
