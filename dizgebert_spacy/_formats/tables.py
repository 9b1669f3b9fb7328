"""Tables as spreadsheets save them: with titles, empty rows and any common separator."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from .decoding import find_fault, name_of, read_lines
from .delimited import ONE_COLUMN, SEPARATORS, Row, filled, read_rows, separator_of
from .documents import read_document
from .errors import InputError
from .headers import IsName, is_title, ranked_headers
from .inputs import InputFormat

_SAMPLE_LINES = 50


@dataclass
class Table:
    """A file, or a sheet of one. `rows` are those under the header, or all if it has none."""

    name: str  # the file's
    sheet: str
    header: Row | None
    rows: Iterator[Row | InputError]
    likely_names: list[str]  # for messages: the row that looks most like a header
    separator: str = ""

    def error(self, line: int | None, cause: str) -> InputError:
        return InputError(
            f"{self.name}, sheet {self.sheet}" if self.sheet else self.name, line, cause
        )

    def named_rows(self) -> Iterator[tuple[int, dict[str, str]] | InputError]:
        """The rows by column name. Nameless columns show where they are filled."""
        given = self.header[1] if self.header else []
        names = _distinct(given)
        for row in self.rows:
            if isinstance(row, InputError):
                yield row
                continue
            line, cells = row
            if filled(cells[len(names) :]):
                cause = (
                    f"the row has {len(cells)} cells and the header {len(names)}; "
                    f"text that holds {self.separator!r} needs quotation marks around it"
                )
                yield self.error(line, cause)
            elif [cell.strip() for cell in cells] != given:
                padded = zip(names, given, chain(cells, [""] * len(names)), strict=False)
                yield line, {key: cell for key, name, cell in padded if name or cell}


def read_tables(
    path: Path,
    kind: InputFormat,
    is_name: IsName,
    encoding: str | None = None,
    *,
    needs_header: bool = False,
) -> list[Table]:
    """A header is the first row that has a wanted name and is shaped like what follows.

    needs_header: The caller cannot read rows without one, so a lone name is seldom a title.
    """
    name = name_of(path)
    if kind != "workbook":
        return [_delimited_table(read_lines(path, encoding), name, is_name, needs_header)]
    tables = []
    for sheet, rows in read_document(path, kind):
        sample = rows[:_SAMPLE_LINES]
        _, header = min(ranked_headers(sample, is_name), default=(None, None))
        if header and is_title(header, sample, needs_header=needs_header):
            header = None
        below = [row for row in rows if header is None or row[0] > header[0]]
        tables.append(Table(name, sheet, header, iter(below), _fullest(sample)))
    return tables


def _delimited_table(lines: Iterator[str], name: str, is_name: IsName, needs_header: bool) -> Table:
    sample = list(islice(lines, _SAMPLE_LINES))
    lines = chain(sample, lines)
    cells = re.compile(f'[^{SEPARATORS}"\n]+').findall
    naming = (line for line in sample if any(map(is_name, cells(line[:100_000]))))
    found = [
        (rank, header, separator)
        for separator in sorted(set(map(separator_of, naming)))
        for rank, header in ranked_headers(_sound_rows(sample, separator), is_name)
        if len(header[1]) > 1 or separator == ONE_COLUMN
    ]
    if found:
        _, (line, names), separator = min(found)
        splitter = separator
        if separator == ONE_COLUMN and not needs_header:
            body = [x for x in sample[line:] if x.strip()]
            splitter = _commonest_separator(body, more_than=len(body) // 2)
        if not is_title((line, names), _sound_rows(sample, splitter), needs_header=needs_header):
            rows = read_rows(islice(lines, line - 1, None), separator, name, line, len(names))
            return Table(name, "", (line, names), rows, names, separator)
    if fault := find_fault("".join(sample), name, 1):
        raise fault
    separator = _commonest_separator(sample)
    likely = _fullest(_sound_rows(sample, separator))
    return Table(name, "", None, read_rows(lines, separator, name), likely, separator)


def _commonest_separator(lines: list[str], more_than: int = 0) -> str:
    # A comma before a space is the text's own.
    votes = Counter(x for x in map(separator_of, lines) if x in SEPARATORS)
    return next((x for x, count in votes.most_common(1) if count > more_than), ONE_COLUMN)


def _sound_rows(sample: list[str], separator: str) -> list[Row]:
    return [row for row in read_rows(sample, separator, "") if not isinstance(row, InputError)]


def _fullest(rows: list[Row]) -> list[str]:
    return [x.strip() for x in max((cells for _, cells in rows), key=filled, default=[])]


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, start=1):
        while not name or name in distinct:
            name = f"{name or 'column'} {number}"
        distinct[name] = None
    return list(distinct)
