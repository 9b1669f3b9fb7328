"""CSV and TSV as spreadsheets save them: any common separator, titles, empty rows."""

import csv
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter

from .._workarounds import long_csv_cells
from .columns import name_key
from .decoding import find_fault
from .errors import InputError

Row = tuple[int, list[str]]  # the number of its first line, and its cells

ONE_COLUMN = "\x1f"  # a separator that text does not hold
_SEPARATORS = ("\t", "; ", ", ", ";", ",", "|")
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
    ranked = []
    for separator in (*_SEPARATORS, ONE_COLUMN):
        rows = _sound_rows(sample, separator)
        for index, (line, cells) in enumerate(rows):
            named = any(name_key(cell) in keys for cell in cells)
            splits = len(cells) > 1 and separator in sample[line - 1]
            if not named or not (splits or separator == ONE_COLUMN) or _is_data(rows, index):
                continue
            fits = 2 * sum(len(x) > 1 for _, x in rows[index + 1 :]) >= len(rows) - index - 1
            if fits or not index or not splits:
                # A title may be "Metin" or "Cümle, örnek": several names that fit the rows win.
                rank = (_filled(cells) < 2, not fits, line, -len(cells))
                ranked.append((rank, Header(separator, line, [cell.strip() for cell in cells])))
    return min(ranked, key=itemgetter(0))[1] if ranked else None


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
    taken: list[str] = []
    reader = csv.reader(
        _noting(lines, taken),
        delimiter=separator[0],
        skipinitialspace=" " in separator,
        strict=True,
    )
    line = first_line
    while True:
        cells: list[str] | None
        try:
            with long_csv_cells():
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


def _is_data(rows: list[Row], index: int) -> bool:
    """Right under a row as full as itself, a cell such as the genre "yorum" is no name."""
    line, cells = rows[index]
    adjacent = index > 0 and rows[index - 1][0] == line - 1
    return adjacent and len(cells) > 1 and _filled(rows[index - 1][1]) >= _filled(cells)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, start=1):
        while not name or name in distinct:
            name = f"{name or 'column'} {number}"
        distinct[name] = None
    return list(distinct)
