"""Find a lexicon's entries in a sentence, inflected, split or inverted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD
from .._turkish.sentences import Words
from .context import has_name, is_plain_aorist
from .coordination import with_shared_verbs
from .entry import Entry
from .keys import (
    LOOSE,
    RESPELLED,
    Keyboard,
    Slot,
    keyboard_of,
    slot,
    word_keys,
    words_of,
)
from .match import Match, without_overlaps
from .patterns import VERBAL_GAP, Pattern, Places, pattern_matches

__all__ = ["Match", "Matcher", "without_overlaps"]

_LACK_BITS = 4  # a slot's number and what a fit lacks are kept as one integer


class Matcher:
    """Earlier entries win ties, so list the commonest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._slots: dict[Slot, int] = {}
        self._slots_by_key: dict[str, list[int]] = defaultdict(list)  # see _LACK_BITS
        self._patterns: list[Pattern] = []
        self._patterns_by_ends: dict[tuple[int, int], list[int]] = {}
        self._first_slots: dict[int, set[int]] = defaultdict(set)  # by last slot
        for entry in self.entries:
            for form in (entry.headword, *entry.variants):
                self._add(entry, form)
        self._last_slots = set(self._first_slots)
        self._cached_slots_filled = lru_cache(maxsize=CACHED_WORDS)(self._slots_filled)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matcher, (self.entries,)

    def __call__(self, words: Sequence[str]) -> list[Match]:
        """All matches, overlapping ones too, the most convincing first.

        A `Sentence`'s own list of words also tells which spellings were guessed.
        """
        notes = words if isinstance(words, Words) else Words()
        fits = self._fits(words, notes.guessed)
        filled = set().union(*fits)
        present = [
            number
            for last in filled & self._last_slots
            for first in filled & self._first_slots[last]
            for number in self._patterns_by_ends[first, last]
            if filled.issuperset(self._patterns[number].slots)
        ]
        if not present:
            return []
        wanted = {slot for number in present for slot in self._patterns[number].slots}
        places: Places = defaultdict(dict)
        for position, fit in enumerate(fits):
            for number in fit.keys() & wanted:
                places[number][position] = fit[number]
        matches: list[Match] = []
        aorists: list[Match] = []
        for number in sorted(present):
            pattern = self._patterns[number]
            for match in pattern_matches(pattern, words, places):
                if has_name(match, words, notes.line_starts):
                    continue
                is_aorist = match.verbal and is_plain_aorist(match, pattern.words[-1], words)
                (aorists if is_aorist else matches).append(match)
        if aorists:
            plain = {match.members for match in matches if not match.loose_words}
            matches += [match for match in aorists if match.members not in plain]
        if len(matches) > 1:
            matches = with_shared_verbs(matches, words)
        near = (x for x in matches if x.shares_verb or not x.verbal or x.gap <= VERBAL_GAP)
        return sorted(near, key=lambda match: match.rank)

    def _fits(self, words: Sequence[str], guessed: frozenset[int]) -> list[dict[int, int]]:
        """For each word, the slots that it fills and what each fit lacks."""
        keyboard = keyboard_of(words, guessed)
        cached, uncached = self._cached_slots_filled, self._slots_filled
        fits = [
            (cached if len(word) <= LONGEST_WORD else uncached)(word, keyboard) for word in words
        ]
        for i in guessed:
            fits[i] = {
                number: lack | RESPELLED for number, lack in cached(words[i], "plain").items()
            }
        return fits

    def _add(self, entry: Entry, form: str) -> None:
        words = words_of(form)
        if len(words) < 2:
            return
        slots = [slot(word, last=i == len(words) - 1) for i, word in enumerate(words)]
        numbers = [self._number(wanted) for wanted in slots]
        same_ends = self._patterns_by_ends.setdefault((numbers[0], numbers[-1]), [])
        self._first_slots[numbers[-1]].add(numbers[0])
        same_ends.append(len(self._patterns))
        last, is_variant = slots[-1], form != entry.headword
        self._patterns.append(
            Pattern(entry, words, numbers, last.is_verb, last.negative, is_variant)
        )

    def _number(self, wanted: Slot) -> int:
        if wanted not in self._slots:
            number = self._slots[wanted] = len(self._slots)
            for key in wanted.strict | wanted.loose:
                self._slots_by_key[key].append(
                    number << _LACK_BITS | (0 if key in wanted.strict else LOOSE)
                )
        return self._slots[wanted]

    def _slots_filled(self, word: str, keyboard: Keyboard) -> dict[int, int]:
        fits: list[int] = []
        for key, lack in word_keys(word, keyboard):
            if found := self._slots_by_key.get(key):
                fits += [fit | lack for fit in found] if lack else found
        # The best fit of a slot comes last, and replaces the others.
        fits.sort(reverse=True)
        return {fit >> _LACK_BITS: fit % (1 << _LACK_BITS) for fit in fits}
