"""A user's own idiom list: a word list, a table or JSON lines."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._lexicon.entry import Entry
from .._lexicon.keys import words_of
from .columns import listed, name_key
from .decoding import name_of, read_lines
from .errors import InputError
from .inputs import format_of
from .json_lines import read_objects
from .tables import ONE_COLUMN, find_header, likely_names, read_rows, read_table, sample_lines

Rows = Iterator[tuple[int, dict[str, Any]] | InputError]

_MOST_WORDS = 20
_NAMES = {
    "headword": "headword idiom idioms expression phrase deyim deyimler ifade madde maddebasi",
    "label": "label type category etiket tur turu kategori",
    "variants": "variants variant varyant varyantlar degiske degiskeler",
    "gloss_tr": "glosstr gloss tr turkish meaningtr turkce anlam anlami anlamtr aciklama tanim",
    "gloss_en": "glossen en english meaning meaningen ingilizce ingilizcesi anlamen ingilizceanlam",
}
_FIELDS = {key: field for field, keys in _NAMES.items() for key in keys.split()}
_LABELS = {"": "", "vid": "VID", "deyim": "VID", "lvc": "LVC", "lvcfull": "LVC"}
_BETWEEN_VARIANTS = re.compile("[|;\n]")


def read_lexicon(path: Path) -> list[Entry]:
    """Entries whose label is "" where the file gives none. Rows with one headword are joined."""
    name = name_of(path)
    entries: dict[tuple[str, ...], Entry] = {}
    for row in _read_rows(path, name):
        if isinstance(row, InputError):
            raise row
        line, cells = row
        try:
            entry = _entry(_by_field(cells))
            key = tuple(words_of(entry.headword))
            entries[key] = _joined(entries[key], entry) if key in entries else entry
        except ValueError as error:
            raise InputError(name, line, str(error)) from None
    if not entries:
        raise InputError(name, None, "the idiom list has no entries")
    return list(entries.values())


def _read_rows(path: Path, name: str) -> Rows:
    kind = format_of(path)
    sample, lines = sample_lines(read_lines(path))
    if kind == "jsonl":
        yield from read_objects(lines, name)
    elif header := find_header(sample, _NAMES["headword"].split()):
        yield from read_table(lines, header, name)
    else:
        # An idiom may hold a comma, which only a CSV file has to quote.
        for row in read_rows(lines, "," if kind == "csv" else ONE_COLUMN, name):
            if isinstance(row, InputError):
                yield row
            elif not (text := "\t".join(row[1]).strip(" \t;")).startswith("#") and text:
                if "\t" in text or ";" in text:
                    raise InputError(name, row[0], _no_headword_column(likely_names(sample)))
                yield row[0], {"headword": text}


def _by_field(cells: dict[str, Any]) -> dict[str, Any]:
    if isinstance(gloss := cells.get("gloss"), dict):
        cells = {**cells, "gloss": None, **gloss}
    fields: dict[str, Any] = {}
    for column, value in cells.items():
        if (field := _FIELDS.get(name_key(column))) and value is not None:
            if field in fields:
                raise ValueError(f"two columns give the {field}; rename {column!r} or the other")
            fields[field] = value
    if "headword" not in fields:
        raise ValueError(_no_headword_column(list(cells)))
    return fields


def _no_headword_column(names: list[str]) -> str:
    return f"a table needs a column named headword or deyim; found {listed(names)}"


def _entry(fields: dict[str, Any]) -> Entry:
    headword, label, turkish, english = (
        _tidy(fields.get(field, "")) for field in ("headword", "label", "gloss_tr", "gloss_en")
    )
    given = fields.get("variants", [])
    parts = _BETWEEN_VARIANTS.split(given) if isinstance(given, str) else given
    variants = tuple(filter(None, map(_tidy, parts if isinstance(parts, list) else [parts])))
    for phrase in (headword, *variants):
        count = len(words_of(phrase))
        if count == 1 and phrase != headword:
            warnings.warn(f"The variant {phrase!r} is one word, and never matches.", stacklevel=1)
        elif not 2 <= count <= _MOST_WORDS:
            raise ValueError(
                f"an expression needs 2 to {_MOST_WORDS} words, and {phrase[:60]!r} has {count}"
            )
    if name_key(label) not in _LABELS:
        raise ValueError(f"the label must be VID, LVC or empty, not {label[:60]!r}")
    gloss = (turkish, english) if turkish or english else None
    return Entry(headword, _LABELS[name_key(label)], variants, gloss, from_user=True)


def _tidy(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected a string, not {str(value)[:60]}")
    return " ".join(unicodedata.normalize("NFC", value).split())


def _joined(first: Entry, second: Entry) -> Entry:
    """Dictionaries give each sense a row of its own."""
    if first.label and second.label and first.label != second.label:
        raise ValueError(f"{second.headword!r} is {second.label} here and {first.label} above")
    glosses = [gloss for gloss in (first.gloss, second.gloss) if gloss]
    turkish, english = (
        "; ".join(dict.fromkeys(gloss[i] for gloss in glosses if gloss[i])) for i in (0, 1)
    )
    return replace(
        first,
        label=first.label or second.label,
        variants=tuple(dict.fromkeys(first.variants + second.variants)),
        gloss=(turkish, english) if glosses else None,
    )
