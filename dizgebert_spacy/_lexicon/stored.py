"""Entries as the package and saved pipelines keep them: a tab-separated table."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from .._workarounds import long_csv_cells
from .entry import Entry

_TEXTS = ("headword", "label", "variants", "gloss_tr", "gloss_en")
_NUMBERS = ("literal_prior", "per_million")


class StoredEntries(Sequence[Entry]):
    """A row is parsed when it is first asked for, since a text meets few of them."""

    def __init__(self, text: str, from_user: bool = False) -> None:
        self.text, self._from_user = text, from_user
        self.rows = text.split("\n")[1:-1]
        self._entry = cache(self._parse)

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredEntries, (self.text, self._from_user)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Entry]:
        return map(self._entry, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index] if isinstance(index, slice) else self._entry(index)

    def _parse(self, number: int) -> Entry:
        """The columns after the glosses may be empty or missing."""
        with long_csv_cells():
            cells: list[Any] = next(csv.reader([self.rows[number]], delimiter="\t"))
        cells += [""] * 3
        headword, label, variants, turkish, english, prior, count, use = cells[:8]
        return Entry(
            headword,
            label,
            tuple(filter(None, variants.split("|"))),
            (turkish, english) if turkish or english else None,
            self._from_user,
            float(prior) if prior else None,
            float(count) if count else None,
            use,
        )


def entries_to_tsv(entries: Iterable[Entry]) -> str:
    """`use` is a column only where some entry has one."""
    entries = list(entries)
    has_use = any(entry.use for entry in entries)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(_TEXTS + _NUMBERS + ("use",) * has_use)
    for entry in entries:
        texts = [entry.headword, entry.label, "|".join(entry.variants), *(entry.gloss or ("", ""))]
        numbers = ["" if x is None else f"{x:g}" for x in (entry.literal_prior, entry.per_million)]
        writer.writerow(texts + numbers + [entry.use] * has_use)
    return text.getvalue()
