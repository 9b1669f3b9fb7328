"""Find a lexicon's entries in a sentence, inflected, split or inverted."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD
from .._turkish.sentences import Words
from .._turkish.spelling import has_turkish_letter, lookup_form, to_ascii
from .context import has_name, is_negated, is_plain_aorist
from .coordination import is_coordinated, with_shared_verbs
from .entry import Entry
from .keys import DERIVED, INFINITIVES, LOOSE, RESPELLED, Slot, slot, word_keys, words_of
from .match import Match, without_overlaps

__all__ = ["Match", "Matcher", "without_overlaps"]

# The most words that may stand between an entry's words, in all.
_VERBAL_GAP = 5
_NOMINAL_GAP = 2
_INVERTED_GAP = 3
_COORDINATED_GAP = 12

_Places = dict[int, dict[int, int]]  # slot -> position -> what the word's fit lacks


class _Pattern(NamedTuple):
    entry: Entry
    words: list[str]
    slots: list[int]
    verbal: bool
    negative: bool
    is_variant: bool


class Matcher:
    """Earlier entries win ties, so list the commonest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._slots: dict[Slot, int] = {}
        self._slots_by_key: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._patterns: list[_Pattern] = []
        self._patterns_by_ends: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for entry in self.entries:
            for form in (entry.headword, *entry.variants):
                self._add(entry, form)
        self._cached_slots_filled = lru_cache(maxsize=CACHED_WORDS)(self._slots_filled)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matcher, (self.entries,)

    def __call__(self, words: Sequence[str]) -> list[Match]:
        """All matches, overlapping ones too, the most convincing first.

        A `Sentence`'s own list of words also tells which spellings were guessed.
        """
        notes = words if isinstance(words, Words) else Words()
        places = self._places(words, notes.guessed)
        present = [
            number
            for first in places.keys() & self._patterns_by_ends.keys()
            for last in self._patterns_by_ends[first].keys() & places.keys()
            for number in self._patterns_by_ends[first][last]
        ]
        matches = []
        aorists = []
        for number in sorted(present):
            pattern = self._patterns[number]
            for match in _matches(pattern, words, places):
                if has_name(match, words, notes.line_starts):
                    continue
                is_aorist = match.verbal and is_plain_aorist(match, pattern.words[-1], words)
                (aorists if is_aorist else matches).append(match)
        if aorists:
            plain = {match.members for match in matches if not match.loose_words}
            matches += [match for match in aorists if match.members not in plain]
        if len(matches) > 1:
            matches = with_shared_verbs(matches, words)
        near = (x for x in matches if x.shares_verb or not x.verbal or x.gap <= _VERBAL_GAP)
        return sorted(near, key=lambda match: match.rank)

    def _places(self, words: Sequence[str], guessed: set[int]) -> _Places:
        typed = (word for i, word in enumerate(words) if i not in guessed) if guessed else words
        plain_keyboard = not has_turkish_letter("".join(typed))
        places: _Places = defaultdict(dict)
        for position, word in enumerate(words):
            filled = self._cached_slots_filled if len(word) <= LONGEST_WORD else self._slots_filled
            if position in guessed:
                for number, lack in filled(word, True):
                    places[number][position] = lack | RESPELLED
            else:
                for number, lack in filled(word, plain_keyboard):
                    places[number][position] = lack
        return places

    def _add(self, entry: Entry, form: str) -> None:
        words = words_of(form)
        if len(words) < 2:
            return
        slots = [slot(word, last=i == len(words) - 1) for i, word in enumerate(words)]
        numbers = [self._number(wanted) for wanted in slots]
        same_ends = self._patterns_by_ends[numbers[0]].setdefault(numbers[-1], [])
        same_ends.append(len(self._patterns))
        last, is_variant = slots[-1], form != entry.headword
        self._patterns.append(
            _Pattern(entry, words, numbers, last.is_verb, last.negative, is_variant)
        )

    def _number(self, wanted: Slot) -> int:
        if wanted not in self._slots:
            number = self._slots[wanted] = len(self._slots)
            for key in wanted.strict | wanted.loose:
                self._slots_by_key[key].append((number, 0 if key in wanted.strict else LOOSE))
        return self._slots[wanted]

    def _slots_filled(self, word: str, plain_keyboard: bool) -> tuple[tuple[int, int], ...]:
        best: dict[int, int] = {}
        for key, lack in word_keys(word, plain_keyboard=plain_keyboard):
            for number, loose in self._slots_by_key.get(key, ()):
                if best.get(number, 8) > lack | loose:
                    best[number] = lack | loose
        return tuple(best.items())


def _matches(pattern: _Pattern, words: Sequence[str], places: _Places) -> Iterator[Match]:
    if not all(number in places for number in pattern.slots):
        return
    order = list(range(len(pattern.slots)))
    # A long saying has commas of its own.
    orders = [(order, _COORDINATED_GAP if pattern.verbal else _NOMINAL_GAP + len(order) // 5)]
    if pattern.verbal:
        orders.append((order[-1:] + order[:-1], _INVERTED_GAP))
    for order, most_gap in orders:
        fits = [places[pattern.slots[i]] for i in order]
        inverted = order[0] != 0
        for members in _tightest_chains([list(fit) for fit in fits], most_gap):
            is_far = members[-1] - members[0] + 1 - len(members) > _VERBAL_GAP
            if is_far and not is_coordinated(words, members[-2]):
                continue
            lacks = [fit[member] for fit, member in zip(fits, members, strict=True)]
            verb = 0 if inverted else -1
            if pattern.negative and lacks[verb] & LOOSE and not is_negated(words, members[verb]):
                continue
            shared = sum(
                _shared_letters(pattern.words[i], words[member])
                for i, member in zip(order, members, strict=True)
            )
            yield Match(
                pattern.entry,
                members,
                loose_words=sum(bool(lack & LOOSE) for lack in lacks),
                inverted=inverted,
                verbal=pattern.verbal,
                shared_letters=shared - pattern.is_variant,
                respelled=any(lack & RESPELLED for lack in lacks),
                derived=pattern.verbal and bool(lacks[verb] & DERIVED),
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
