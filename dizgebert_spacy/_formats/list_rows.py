"""The rows of an idiom list in any format, with their cells by meaning."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from .columns import listed, name_key
from .decoding import find_fault, name_of, read_lines
from .errors import InputError
from .inputs import format_of
from .json_values import read_values
from .tables import Table, read_tables

_NAMES = {
    "headword": "headword idiom idioms expression phrase deyim deyimler ifade madde maddebasi soz "
    "sozum turkishidiom turkcedeyim deyimadi",
    "label": "label type category etiket tur turu kategori",
    "variants": "variants variant varyant varyantlar degiske degiskeler",
    "gloss_tr": "gloss tr turkish turkce anlam anlami aciklama tanim",
    "gloss_en": "en english meaning ingilizce ingilizcesi",
    "use": "use",
}
_FIELDS = {key: field for field, keys in _NAMES.items() for key in keys.split()}
_MEANING = re.compile(
    r"anlam(lar)?i?|aciklama(si)?|tanimi?|karsili[kg]i?|ceviri(si)?|meanings?|gloss|definition"
    r"|translation"
)
# What is left of a name such as `Türkçe Anlamı` or `meaning in English`, without its meaning.
_LANGUAGES = {
    **dict.fromkeys(("tr", "turkce", "turkish", "inturkish", "deyim", "deyimin"), "gloss_tr"),
    **dict.fromkeys(("en", "eng", "ing", "ingilizce", "english", "inenglish"), "gloss_en"),
}
_BETWEEN_VARIANTS = re.compile("[|;\n]")
_TAG = re.compile(r"</?(?:i|b|em|strong|p|br)\s*/?>")


class ListRow(NamedTuple):
    where: str
    headword: str  # as it stands, perhaps with a number, brackets and a meaning
    label: str = ""
    variants: tuple[str, ...] = ()
    gloss_tr: str = ""
    gloss_en: str = ""
    use: str = ""


def read_list_rows(path: Path) -> Iterator[ListRow]:
    name, kind = name_of(path), format_of(path)
    if kind in ("json", "jsonl"):
        for item in read_values(path):
            if isinstance(item, InputError):
                raise item
            number, value = item
            if value:
                yield _row({"headword": value} if isinstance(value, str) else value, name, number)
    elif kind in ("text", "csv", "tsv", "workbook"):
        for table in read_tables(path, kind, lambda cell: _field(cell) == "headword"):
            is_lines = kind == "text" and table.header is None
            yield from _line_rows(path) if is_lines else _table_rows(table)
    else:
        raise InputError(name, None, "an idiom list must be text, CSV, a workbook or JSON")


def _line_rows(path: Path) -> Iterator[ListRow]:
    for number, line in enumerate(read_lines(path), start=1):
        if fault := find_fault(line, name_of(path), number):
            raise fault
        if line.strip() and not line.lstrip().startswith("#"):
            cells = line.split("\t") if "\t" in line else re.split(r";(?!\s)", line.strip())
            yield _bare_row(cells, name_of(path), number)


def _table_rows(table: Table) -> Iterator[ListRow]:
    rows: Any = table.named_rows() if table.header else table.rows
    for row in rows:
        if isinstance(row, InputError):
            raise row
        line, cells = row
        found = (_row if table.header else _bare_row)(cells, table.name, line)
        if not found.headword.startswith("#"):
            yield found._replace(where=f"{table.sheet} {found.where}".strip())


def _bare_row(cells: list[str], name: str, line: int) -> ListRow:
    """Without a header, a row is an expression and perhaps its meaning, after any number."""
    texts = [cell for cell in cells if any(map(str.isalpha, cell))] or [""]
    if len(texts) > 2 or (len(texts) > 1 and _field(texts[0])):
        raise InputError(name, line, _no_headword_column(texts))
    return _row(dict(zip(("headword", "gloss"), texts, strict=False)), name, line)


def _row(cells: dict[str, Any], name: str, line: int) -> ListRow:
    if isinstance(gloss := cells.get("gloss"), dict):
        cells = {**cells, "gloss": None, **gloss}
    fields: dict[str, Any] = {}
    for column, value in cells.items():
        if (
            (field := _field(column))
            and value is not None
            and fields.setdefault(field, value) != value
        ):
            raise InputError(
                name, line, f"two columns give the {field}; rename {column!r} or the other"
            )
    if not any(_field(column) == "headword" for column in cells):
        raise InputError(name, line, _no_headword_column(list(cells)))
    given = fields.pop("variants", [])
    parts = _BETWEEN_VARIANTS.split(given) if isinstance(given, str) else given
    parts = parts if isinstance(parts, list) else [parts]
    if wrong := [x for x in (*parts, *fields.values()) if not isinstance(x, str)]:
        raise InputError(name, line, f"expected a string, not {str(wrong[0])[:60]}")
    # A tab in the headword's cell stays, since a meaning may follow it.
    headword = "\t".join(filter(None, map(_tidy, fields.pop("headword", "").split("\t"))))
    variants = tuple(filter(None, map(_tidy, parts)))
    texts = {field: _tidy(value) for field, value in fields.items()}
    return ListRow(f"line {line}", headword, variants=variants, **texts)


def _field(column: str) -> str | None:
    key = name_key(column)
    return _FIELDS.get(key) or (
        _LANGUAGES.get(_MEANING.sub("", key)) if _MEANING.search(key) else None
    )


def _no_headword_column(names: list[str]) -> str:
    return f"a table needs a column named headword or deyim; found {listed(names)}"


def _tidy(text: str) -> str:
    return " ".join(_TAG.sub(" ", unicodedata.normalize("NFC", unescape(text))).split())
