"""The lexicon that ships with the package, and its stored form."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .entry import Entry

LEXICON_PATH = Path(__file__).parent.parent / "data" / "lexicon.tsv"

_COLUMNS = ("headword", "label", "variants", "gloss_tr", "gloss_en")


@cache
def bundled_entries() -> tuple[Entry, ...]:
    return entries_from_tsv(LEXICON_PATH.read_text(encoding="utf-8"))


def entries_from_tsv(text: str, *, from_user: bool = False) -> tuple[Entry, ...]:
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
    return tuple(
        Entry(
            headword,
            label,
            tuple(filter(None, variants.split("|"))),
            (turkish, english) if turkish or english else None,
            from_user,
        )
        for headword, label, variants, turkish, english in rows[1:]
    )


def entries_to_tsv(entries: Iterable[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    for entry in entries:
        variants = "|".join(entry.variants)
        writer.writerow([entry.headword, entry.label, variants, *(entry.gloss or ("", ""))])
    return text.getvalue()
