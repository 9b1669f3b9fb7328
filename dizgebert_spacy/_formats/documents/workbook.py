"""A workbook's sheets, as rows of text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import is_zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum

from ..delimited import Row, filled
from ..errors import InputError
from ..limits import LONGEST_RECORD, MOST_CELLS, TOO_LONG
from .archives import open_archive

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read(path: Path, encoding: str | None) -> Iterator[tuple[str, list[Row]]]:
    if is_zipfile(path):
        with open_archive(path) as archive:
            for part in (x for x in archive.namelist() if x.startswith("xl/worksheets/")):
                _check_extent(archive.open(part), path.name)
    with path.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)  # by its content, whatever its ending
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            content = workbook.get_sheet_by_name(sheet.name)
            first = content.start[0] + 1 if content.start else 1
            rows = enumerate((list(map(_text, x)) for x in content.to_python()), start=first)
            kept = [row for row in rows if filled(row[1])]
            for line, cells in kept:
                if sum(map(len, cells)) > LONGEST_RECORD:
                    raise InputError(path.name, line, TOO_LONG)
            if kept:
                yield sheet.name, kept


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_extent(sheet: IO[bytes], name: str) -> None:
    """calamine fills the whole rectangle, which one stray cell can make enormous."""
    rows = columns = 0
    while chunk := sheet.read(1 << 20):
        for letters, number in _FILLED_CELL.findall(chunk):
            column = sum((x - ord("A") + 1) * 26**i for i, x in enumerate(reversed(letters)))
            rows, columns = max(rows, int(number)), max(columns, column)
        if rows * columns > MOST_CELLS:
            cause = (
                f"a sheet's values span {rows:,} rows and {columns:,} columns, past the limit of "
                f"{MOST_CELLS:,} cells; clear the stray ones, or save it as CSV"
            )
            raise InputError(name, None, cause)
