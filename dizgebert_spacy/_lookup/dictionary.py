"""Searching a lexicon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .._lexicon.bundled import DATA_PATH, bundled_entries
from .._lexicon.entry import Entry
from .._lexicon.stored import StoredEntries, entries_to_tsv
from .._turkish.spelling import lower, to_ascii
from .ranking import Query, begins, word_fit
from .terms import RULES, Terms, english_stem, stored_stems, terms_of, with_stems

MEANINGS_PATH = DATA_PATH / "meanings.tsv"

_LONGEST_QUERY = 300
_COMMONNESS = ((50, "very common"), (5, "common"), (0.1, "less common"), (0, "rare"))
_NO_LETTER = re.compile(r"[^\w\n]+")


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


def search_terms(entry: Entry) -> Terms:
    keywords = _meanings().get(entry.headword, "").partition("\t")[0]
    return terms_of(entry, keywords.split("|") if keywords else ())


class Dictionary:
    def __init__(self, entries: StoredEntries) -> None:
        self._entries = entries
        meanings = _meanings()
        keywords = (meanings.get(x.partition("\t")[0], "").partition("\t")[0] for x in entries.rows)
        text = "\n".join(map(" ".join, zip(entries.rows, keywords, strict=True)))
        for old, new in ("âa", "îi", "ûu", ("'", ""), ("’", "")):
            text = text.replace(old, new)
        self._texts = _NO_LETTER.sub(" ", lower(text)).split("\n")
        self._vocabulary = set(" ".join(self._texts).split())
        self._listed = stored_stems().keys() | (
            () if entries is bundled_entries() else self._vocabulary
        )

    def search(self, query: Query) -> Sequence[Entry]:
        """Equal scores go by commonness, and then by the headword's characters."""
        touched = self._touched_words(query)
        numbers = (n for n, text in enumerate(self._texts) if not touched.isdisjoint(text.split()))
        entries = map(self._entries.__getitem__, numbers if touched else ())
        scored = [(score, x) for x in entries if (score := query.score(search_terms(x)))]
        scored.sort(key=lambda x: (-x[0], -(x[1].per_million or 0), x[1].headword))
        return [entry for score, entry in scored if score >= RULES["shareOfBest"] * scored[0][0]]

    def _touched_words(self, query: Query) -> set[str]:
        """The lexicon's words through which an entry may score. Most entries have none."""
        touched = set()
        for typed in query.words:
            # One slip leaves one of the first two letters among the first two.
            starts = set(to_ascii(typed[:2]))
            for word in self._vocabulary:
                if word[0] in starts or word[1:2] in starts or not word[:2].isascii():
                    touched.update([word] * self._touches(typed, word, query))
        return touched

    def _touches(self, typed: str, word: str, query: Query) -> bool:
        if word in self._listed and (
            word_fit(typed, tuple(with_stems(word))) or begins(word, typed)
        ):
            return True
        is_near = to_ascii(word[0]) == to_ascii(typed[0])
        return is_near and (begins(typed, word) or english_stem(word) in query.english)


@cache
def _bundled_dictionary() -> Dictionary:
    return Dictionary(bundled_entries())


def _with_list(path: Path) -> Dictionary:
    from .._formats.lexicon import read_lexicon
    from .._lexicon.merging import merge_entries

    return Dictionary(
        StoredEntries(entries_to_tsv(merge_entries(read_lexicon(path), bundled_entries())))
    )


@cache
def _meanings() -> dict[str, str]:
    """For each headword, its keywords and its example."""
    rows = MEANINGS_PATH.read_text(encoding="utf-8").splitlines()[1:]
    return dict(row.split("\t", 1) for row in rows)


def _described(entry: Entry) -> DictionaryEntry:
    count = entry.per_million
    return DictionaryEntry(
        entry.headword,
        entry.label,
        dict(zip(("tr", "en"), entry.gloss or ("", ""), strict=True)),
        entry.variants,
        count,
        "" if count is None else next(name for least, name in _COMMONNESS if count >= least),
        _meanings().get(entry.headword, "").partition("\t")[2],
    )
