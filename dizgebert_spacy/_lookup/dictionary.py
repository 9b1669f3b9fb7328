"""Searching a lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .._lexicon.bundled import bundled_entries
from .._lexicon.entry import Entry
from .._lexicon.stored import StoredEntries, entries_to_tsv
from .index import Index
from .meanings import commonness, meaning_of, search_terms
from .ranking import Query
from .terms import RULES

_LONGEST_QUERY = 300
_COMMONNESS = ((50, "very common"), (5, "common"), (0.1, "less common"), (0, "rare"))


@dataclass(frozen=True)
class DictionaryEntry:
    headword: str
    label: str
    gloss: dict[str, str]  # "tr" and "en"
    variants: tuple[str, ...]
    per_million: float | None  # None for a user's entry that we never counted
    commonness: str
    example: str  # model-written, or empty


def lookup(
    query: str, limit: int = 10, *, lexicon: str | Path | None = None
) -> list[DictionaryEntry]:
    """The entries for a Turkish expression or word, or for an English meaning, the best first.

    lexicon: A list of your own, to be searched too.
    """
    if not isinstance(query, str):
        raise TypeError(f"the query must be a string, not {type(query).__name__}")
    if len(query) > _LONGEST_QUERY:
        raise ValueError(f"the query is longer than the limit of {_LONGEST_QUERY} characters")
    if limit < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    dictionary = _bundled_dictionary() if lexicon is None else _with_list(Path(lexicon))
    return list(map(_described, dictionary.search(Query(query))[:limit]))


class Dictionary:
    def __init__(self, entries: StoredEntries) -> None:
        self._entries, self._index = entries, Index(entries)
        self._terms = cache(lambda number: search_terms(entries[number]))

    def search(self, query: Query) -> Sequence[Entry]:
        """Equal scores go by commonness, and then by the headword's characters."""
        scores = {x: query.score(self._terms(x)) for x in set(self._index.candidates(query))}
        least = RULES["shareOfBest"] * max(scores.values(), default=0)
        kept = [
            (score, self._entries[x]) for x, score in scores.items() if score and score >= least
        ]
        kept.sort(key=lambda x: (-x[0], -commonness(x[1]), x[1].headword))
        return [entry for _, entry in kept]


@cache
def _bundled_dictionary() -> Dictionary:
    return Dictionary(bundled_entries())


def _with_list(path: Path) -> Dictionary:
    from .._formats.lexicon import read_lexicon
    from .._lexicon.merging import merge_entries

    return Dictionary(
        StoredEntries(entries_to_tsv(merge_entries(read_lexicon(path), bundled_entries())))
    )


def _described(entry: Entry) -> DictionaryEntry:
    name = next(name for least, name in _COMMONNESS if commonness(entry) >= least)
    return DictionaryEntry(
        entry.headword,
        entry.label,
        dict(zip(("tr", "en"), entry.gloss or ("", ""), strict=True)),
        entry.variants,
        entry.per_million,
        "" if entry.per_million is None else name,
        meaning_of(entry.headword).example,
    )
