"""The lexicon that ships with the package, and its stored form."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .._workarounds import long_csv_cells
from .entry import Entry

LEXICON_PATH = Path(__file__).parent.parent / "data" / "lexicon.tsv"

_TEXTS = ("headword", "label", "variants", "gloss_tr", "gloss_en")
_NUMBERS = ("literal_prior", "per_million")


@cache
def bundled_entries() -> tuple[Entry, ...]:
    return entries_from_tsv(LEXICON_PATH.read_text(encoding="utf-8"))


def entries_from_tsv(text: str, *, from_user: bool = False) -> tuple[Entry, ...]:
    """The columns of numbers may be empty or missing."""
    with long_csv_cells():
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
    return tuple(
        Entry(
            headword,
            label,
            tuple(filter(None, variants.split("|"))),
            (turkish, english) if turkish or english else None,
            from_user,
            *(float(number) if number else None for number in numbers),
        )
        for headword, label, variants, turkish, english, *numbers in rows[1:]
    )


def entries_to_tsv(entries: Iterable[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(_TEXTS + _NUMBERS)
    for entry in entries:
        texts = [entry.headword, entry.label, "|".join(entry.variants), *(entry.gloss or ("", ""))]
        numbers = (entry.literal_prior, entry.per_million)
        writer.writerow(texts + ["" if x is None else f"{x:g}" for x in numbers])
    return text.getvalue()
