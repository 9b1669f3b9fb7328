"""Rows as CSV for Turkish Excel, or as a workbook. Users' text stays text in both."""

import codecs
import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from .._formats.own_outputs import AUTHOR
from .._formats.terminal import printable

Columns = Mapping[str, int]  # each name with its width in characters
Rows = Iterable[Sequence[object]]

# Where a cell would start with a formula's sign, under any separator that the reader has set.
_FORMULA = re.compile(r"(?:^|(?<=[,;\t]))(?=[\s\"]*[=+\-@])")
_ROWS_A_SHEET = 1_048_575
_LONGEST_CELL = 32_767


def write_csv(columns: Columns, rows: Rows, stream: BinaryIO) -> None:
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=";")
    writer.writerows(map(_csv_cell, row) for row in chain([list(columns)], rows))


def write_xlsx(columns: Columns, rows: Rows, stream: BinaryIO) -> None:
    """Rows that one sheet cannot hold go on in the next."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    rows = iter(rows)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # XlsxWriter leaves its archive open if `stream` fails, and Python complains of it later.
        packed = Path(scratch, "workbook.xlsx")
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        workbook.set_properties({"author": AUTHOR})
        _add_sheet(workbook, columns, islice(rows, _ROWS_A_SHEET))
        for first in rows:
            _add_sheet(workbook, columns, chain([first], islice(rows, _ROWS_A_SHEET - 1)))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
        with packed.open("rb") as file:
            copyfileobj(file, stream)


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", ",")
    return _FORMULA.sub("'", printable(value)) if isinstance(value, str) else value


def _add_sheet(workbook: Any, columns: Columns, rows: Rows) -> None:
    sheet, text = workbook.add_worksheet(), workbook.add_format({"num_format": "@"})
    for column, width in enumerate(columns.values()):
        sheet.set_column(column, column, width)
    sheet.write_row(0, 0, list(columns), workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    number = 0
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row):
            if isinstance(value, str) and value:
                if len(value := printable(value)) > _LONGEST_CELL:
                    raise ValueError(f"row {number + 1} has a cell too long for Excel; write CSV")
                # XlsxWriter takes what is wholly inside <r> and </r> for its own markup.
                sheet.write_string(number, column, value + " " * value.endswith("</r>"), text)
            elif isinstance(value, int | float):
                sheet.write_number(number, column, value)
    sheet.autofilter(0, 0, number, len(columns) - 1)
