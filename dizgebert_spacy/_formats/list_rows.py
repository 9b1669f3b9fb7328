"""The rows of an idiom list in any format, with their cells by meaning."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from .._lexicon.list_lines import is_marker, split_line
from .columns import listed
from .decoding import find_fault, name_of, read_lines
from .delimited import Row, filled
from .errors import InputError
from .inputs import format_of
from .json_values import read_values
from .list_columns import GLOSSES, column_groups, field_of, may_name_headword
from .tables import Table, read_tables

_BETWEEN_VARIANTS = re.compile("[|;\n]")
_WIDE_GAP = re.compile(r"(?<=m[ae]k) {3,}")
_TAG = re.compile(r"</?(?:i|b|em|strong|p|br)\s*/?>")


class ListRow(NamedTuple):
    where: str
    headword: str  # as it stands, perhaps with a number, brackets and a meaning
    label: str = ""
    variants: tuple[str, ...] = ()
    gloss_tr: str = ""
    gloss_en: str = ""
    use: str = ""


class Unread(NamedTuple):
    """A sheet or a column that may hold what the user wanted read."""

    fault: str
    place: str


Rows = Iterator[ListRow | Unread | InputError]


def read_list_rows(path: Path) -> Rows:
    """A row that cannot be read comes as an error."""
    name, kind = name_of(path), format_of(path)
    if kind in ("json", "jsonl"):
        yield from _named_rows(read_values(path), name)
    elif kind in ("text", "csv", "tsv", "workbook"):
        tables = read_tables(path, kind, may_name_headword)
        has_header = any(table.header for table in tables)
        for table in tables:
            if kind == "text" and not (table.header and filled(table.header[1]) > 1):
                yield from _bare_rows(_line_cells(path), name, ";")
            elif table.header or not has_header:
                yield from _table_rows(table)
            elif any(table.likely_names):
                yield Unread("sheet(s) passed over, with no column named deyim", repr(table.sheet))
    else:
        raise InputError(name, None, "an idiom list must be text, CSV, a workbook or JSON")


def _line_cells(path: Path) -> Iterator[Row | InputError]:
    for number, line in enumerate(read_lines(path), start=1):
        text = _WIDE_GAP.sub("\t", line.strip())
        if text and not text.startswith("#"):
            cells = text.split("\t") if "\t" in text else re.split(r";(?!\s)", text)
            yield find_fault(line, name_of(path), number) or (number, cells)


def _table_rows(table: Table) -> Rows:
    if table.header:
        rows = _named_rows(table.named_rows(), table.name)
    else:
        rows = _bare_rows(table.rows, table.name, "," if "," in table.separator else ";")
    for row in rows:
        if not isinstance(row, ListRow):
            yield row
        elif not row.headword.startswith("#"):
            yield row._replace(where=f"{table.sheet} {row.where}".strip())


def _bare_rows(rows: Iterable[Row | InputError], name: str, separator: str) -> Rows:
    """Without a header, a row is an expression and perhaps its meaning, after any number."""
    has_pairs = False
    for row in rows:
        if isinstance(row, InputError):
            yield row
            continue
        line, cells = row
        texts = [x.strip() for x in dropwhile(is_marker, cells) if any(map(str.isalpha, x))] or [""]
        if len(texts) > 1 and ":" in texts[0] and split_line(_tidy(texts[0])).meaning:
            texts = [f"{separator} ".join(texts)]  # The separator was the meaning's own.
        if len(texts) > 1 and not has_pairs and field_of(texts[0]):
            raise InputError(name, line, _no_headword_column(texts))
        has_pairs |= len(texts) > 1
        if len(texts) > 2:
            yield InputError(name, line, _no_headword_column(texts))
        else:
            yield _row(zip(("headword", "gloss_tr"), texts, strict=False), name, line)


def _named_rows(rows: Iterable[tuple[int, dict[str, Any] | str] | InputError], name: str) -> Rows:
    for row in rows:
        if isinstance(row, InputError):
            yield row
        elif row[1]:
            line, value = row
            yield from _by_name(
                {"headword": value} if isinstance(value, str) else value, name, line
            )


def _by_name(cells: dict[str, Any], name: str, line: int) -> Rows:
    if isinstance(gloss := cells.get("gloss"), dict):
        cells = {**cells, "gloss": None, **{f"gloss_{key}": x for key, x in gloss.items()}}
    groups = column_groups(list(cells))
    if not groups:
        yield InputError(name, line, _no_headword_column(list(cells)))
    elif not any(field in GLOSSES for group in groups for field in group.values()):
        for column, value in cells.items():
            if not field_of(column) and isinstance(value, str) and not is_marker(value):
                yield Unread("column(s) ignored, and none is named anlam", repr(column[:40]))
    for group in groups:
        if len(groups) == 1 or any(cells[column] for column in group):
            yield _row(((field, cells[column]) for column, field in group.items()), name, line)


def _row(cells: Iterable[tuple[str, Any]], name: str, line: int) -> ListRow | InputError:
    """cells: Each with its field. Meanings and variants may come in several, or in lists."""
    fields: dict[str, dict[str, None]] = {}
    for field, value in cells:
        if field == "variants" and isinstance(value, str):
            value = _BETWEEN_VARIANTS.split(value)
        is_list = isinstance(value, list) and field in (*GLOSSES, "variants")
        for part in value if is_list else [value]:
            if not isinstance(part, str | None):
                return InputError(name, line, f"expected a string, not {str(part)[:60]}")
            # A tab in the headword's cell stays, since a meaning may follow it.
            pieces = (part or "").split("\t") if field == "headword" else [part or ""]
            text = "\t".join(filter(None, map(_tidy, pieces)))
            is_example = field == "usage" and (text.count(" ") > 1 or text.endswith("."))
            if text and not is_example:
                fields.setdefault("use" if field == "usage" else field, {})[text] = None
    if len(fields.get("headword", ())) > 1:
        return InputError(name, line, "two columns give the headword; rename one of them")
    variants = tuple(fields.pop("variants", ()))
    texts = {field: "; ".join(parts) for field, parts in fields.items()}
    return ListRow(f"line {line}", texts.pop("headword", ""), variants=variants, **texts)


def _no_headword_column(names: list[str]) -> str:
    return f"a table needs a column named headword or deyim; found {listed(names)}"


def _tidy(text: str) -> str:
    visible = re.sub("[\xad\u200b]", "", unescape(text))
    return " ".join(_TAG.sub(" ", unicodedata.normalize("NFC", visible)).split())
