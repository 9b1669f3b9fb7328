"""CSV and TSV as spreadsheets save them: any common separator, titles, empty rows."""

import csv
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from .columns import name_key
from .decoding import LONGEST_RECORD, find_fault
from .errors import InputError

Row = tuple[int, list[str]]  # the number of its first line, and its cells

ONE_COLUMN = "\x1f"  # a separator that text does not hold
_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 50


@dataclass(frozen=True)
class Header:
    separator: str
    line: int
    names: list[str]


def sample_lines(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The lines in which to look for a header, and all the lines again."""
    sample = list(islice(lines, _SAMPLE_LINES))
    return sample, chain(sample, lines)


def find_header(sample: list[str], keys: Collection[str]) -> Header | None:
    """The first row that names one of `keys` and is shaped like the header of what follows."""
    headers = []
    for separator in _SEPARATORS + ONE_COLUMN:
        rows = _sound_rows(sample, separator)
        for index, (line, cells) in enumerate(rows):
            if any(name_key(cell) in keys for cell in cells) and _heads(rows, index, separator):
                headers.append(Header(separator, line, [cell.strip() for cell in cells]))
    # A title may be a lone "Metin", so a row of several names goes first.
    return min(headers, key=lambda x: (_filled(x.names) < 2, x.line, -len(x.names)), default=None)


def likely_names(sample: list[str]) -> list[str]:
    """For messages: the row that looks most like a header, whatever its names."""
    rows = max(
        (_sound_rows(sample, separator) for separator in _SEPARATORS),
        key=lambda rows: sum(len(cells) > 1 for _, cells in rows),
    )
    return [x.strip() for x in max((cells for _, cells in rows), key=_filled, default=[])]


def read_table(
    lines: Iterable[str], header: Header, name: str
) -> Iterator[tuple[int, dict[str, str]] | InputError]:
    """The rows under the header, by column name. Nameless columns show where they are filled."""
    names = _distinct(header.names)
    for row in read_rows(islice(lines, header.line - 1, None), header.separator, name, header.line):
        if isinstance(row, InputError):
            yield row
            continue
        line, cells = row
        if _filled(cells[len(names) :]):
            cause = (
                f"the row has {len(cells)} cells and the header {len(names)}; "
                f"text that holds {header.separator!r} needs quotation marks around it"
            )
            yield InputError(name, line, cause)
        elif [cell.strip() for cell in cells] != header.names:
            padded = zip(names, header.names, chain(cells, [""] * len(names)), strict=False)
            yield line, {key: cell for key, given, cell in padded if given or cell}


def read_rows(
    lines: Iterable[str], separator: str, name: str, first_line: int = 1
) -> Iterator[Row | InputError]:
    """The rows that are not empty."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD + 2))
    taken: list[str] = []
    reader = csv.reader(_noting(lines, taken), delimiter=separator, strict=True)
    line = first_line
    while True:
        cells: list[str] | None
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            # Most programs that write TSV or a bare list quote nothing: `"Gel" dedi.`
            unquoted = separator in ("\t", ONE_COLUMN) and len(taken) == 1
            cells = taken[0].rstrip("\n").split(separator) if unquoted else None
        if fault := find_fault("".join(taken), name, line):
            yield fault
        elif cells is None:
            last = line + len(taken) - 1
            cause = f"a quoted cell is not closed properly (the row runs to line {last})"
            yield InputError(name, line, cause)
        elif _filled(cells):
            yield line, cells
        line += len(taken)
        taken.clear()


def _noting(lines: Iterable[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _sound_rows(sample: list[str], separator: str) -> list[Row]:
    return [row for row in read_rows(sample, separator, "") if not isinstance(row, InputError)]


def _heads(rows: list[Row], index: int, separator: str) -> bool:
    line, cells = rows[index]
    if len(cells) == 1:
        return separator == ONE_COLUMN
    # Under a row as full as itself it is data, such as the genre "yorum".
    if index and rows[index - 1][0] == line - 1 and _filled(rows[index - 1][1]) >= _filled(cells):
        return False
    below = [len(other) > 1 for _, other in rows[index + 1 :]]
    return not index or 2 * sum(below) > len(below)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, start=1):
        while not name or name in distinct:
            name = f"{name or 'column'} {number}"
        distinct[name] = None
    return list(distinct)
