"""Find a lexicon's entries in a sentence, inflected, split or inverted."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from .._expression import Expression
from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD
from .._turkish.spelling import has_turkish_letter, lookup_form, to_ascii
from .entry import Entry
from .keys import INFINITIVES, Slot, slot, word_keys, words_of

# The most tokens that may stand between an entry's words, in all.
_VERBAL_GAP = 5
_NOMINAL_GAP = 2
_INVERTED_GAP = 3

_Places = dict[int, dict[int, bool]]  # slot -> position -> whether the word fits strictly


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    members: tuple[int, ...]
    loose_words: int  # members with another case, possessive or polarity than the headword's
    inverted: bool
    verbal: bool
    shared_letters: int  # tells ortaya çıkarmak from ortaya çıkmak
    respelled: bool = False
    derived: bool = False
    shares_verb: bool = False

    @property
    def gap(self) -> int:
        return self.members[-1] - self.members[0] + 1 - len(self.members)

    @property
    def rank(self) -> tuple[Any, ...]:
        """Sorts the most convincing match first."""
        doubt = self.gap + 2 * self.loose_words + 2 * self.inverted - 2 * len(self.members)
        return (doubt, not self.entry.from_user, -self.shared_letters, self.members)

    def as_expression(self, score: float | None = None) -> Expression:
        entry = self.entry
        return Expression(self.members, entry.label, score, None, entry.headword, entry.gloss)


class _Pattern(NamedTuple):
    entry: Entry
    words: list[str]
    slots: list[int]
    verbal: bool
    is_variant: bool


class Matcher:
    """Earlier entries win ties, so list the commonest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._slots: dict[Slot, int] = {}
        self._slots_by_key: dict[str, list[tuple[int, bool]]] = defaultdict(list)
        self._patterns: list[_Pattern] = []
        self._patterns_by_ends: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for entry in self.entries:
            for form in (entry.headword, *entry.variants):
                self._add(entry, form)
        self._cached_slots_filled = lru_cache(maxsize=CACHED_WORDS)(self._slots_filled)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matcher, (self.entries,)

    def __call__(self, words: Sequence[str]) -> list[Match]:
        """All matches, overlapping ones too, the most convincing first."""
        plain_keyboard = not has_turkish_letter("".join(words))
        places: _Places = defaultdict(dict)
        for position, word in enumerate(words):
            short = len(word) <= LONGEST_WORD
            filled = self._cached_slots_filled if short else self._slots_filled
            for number, strict in filled(word, plain_keyboard):
                places[number][position] = strict
        present = [
            number
            for first in places.keys() & self._patterns_by_ends.keys()
            for last in self._patterns_by_ends[first].keys() & places.keys()
            for number in self._patterns_by_ends[first][last]
        ]
        matches = [
            match
            for number in sorted(present)
            for match in _matches(self._patterns[number], words, places)
        ]
        return sorted(matches, key=lambda match: match.rank)

    def _add(self, entry: Entry, form: str) -> None:
        words = words_of(form)
        if len(words) < 2:
            return
        slots = [slot(word, last=i == len(words) - 1) for i, word in enumerate(words)]
        numbers = [self._number(wanted) for wanted in slots]
        same_ends = self._patterns_by_ends[numbers[0]].setdefault(numbers[-1], [])
        same_ends.append(len(self._patterns))
        is_variant = form != entry.headword
        self._patterns.append(_Pattern(entry, words, numbers, slots[-1].is_verb, is_variant))

    def _number(self, wanted: Slot) -> int:
        if wanted not in self._slots:
            self._slots[wanted] = len(self._slots)
            for key in wanted.strict | wanted.loose:
                self._slots_by_key[key].append((self._slots[wanted], key in wanted.strict))
        return self._slots[wanted]

    def _slots_filled(self, word: str, plain_keyboard: bool) -> tuple[tuple[int, bool], ...]:
        keys = word_keys(word, plain_keyboard=plain_keyboard)
        # Sorted, so that a strict fit comes after a loose fit of the same slot and replaces it.
        return tuple(sorted({fit for key in keys for fit in self._slots_by_key.get(key, ())}))


def without_overlaps(matches: Iterable[Match]) -> list[Match]:
    """Keep each match that shares no word with one kept before it."""
    kept = []
    taken: set[int] = set()
    for match in matches:
        if taken.isdisjoint(match.members):
            kept.append(match)
            taken.update(match.members)
    return kept


def _matches(pattern: _Pattern, words: Sequence[str], places: _Places) -> Iterator[Match]:
    if not all(number in places for number in pattern.slots):
        return
    order = list(range(len(pattern.slots)))
    orders = [(order, _VERBAL_GAP if pattern.verbal else _NOMINAL_GAP)]
    if pattern.verbal:
        orders.append((order[-1:] + order[:-1], _INVERTED_GAP))
    for order, most_gap in orders:
        fits = [places[pattern.slots[i]] for i in order]
        for members in _tightest_chains([list(fit) for fit in fits], most_gap):
            loose = sum(not fit[member] for fit, member in zip(fits, members, strict=True))
            shared = sum(
                _shared_letters(pattern.words[i], words[member])
                for i, member in zip(order, members, strict=True)
            )
            inverted = order[0] != 0
            yield Match(
                pattern.entry, members, loose, inverted, pattern.verbal, shared - pattern.is_variant
            )


def _tightest_chains(choices: list[list[int]], most_gap: int) -> Iterator[tuple[int, ...]]:
    """For each place of the last word, the nearest earlier places of the words before it."""
    for last in choices[-1]:
        chain = [last]
        for positions in reversed(choices[:-1]):
            earlier = bisect_left(positions, chain[-1])
            if not earlier:
                break
            chain.append(positions[earlier - 1])
        else:
            if last - chain[-1] + 1 - len(chain) <= most_gap:
                yield tuple(reversed(chain))


def _shared_letters(listed: str, written: str) -> int:
    listed, written = to_ascii(listed), to_ascii(lookup_form(written))
    if listed.endswith(INFINITIVES):
        # All of the stem or nothing: ettiler is no nearer to ettirmek than to etmek.
        stem = listed[:-3].rstrip("ae")
        return len(stem) if written.startswith(stem) else 0
    same = map(str.__eq__, listed, written)
    return sum(takewhile(bool, same))
