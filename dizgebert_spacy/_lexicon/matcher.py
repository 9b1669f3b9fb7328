"""Find a lexicon's entries in a sentence, inflected, split or inverted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD
from .._turkish.sentences import Words
from .compiled import LACK_BITS, compile_entries, read_compiled
from .context import has_name, is_plain_aorist
from .coordination import with_shared_verbs
from .entry import Entry
from .keys import RESPELLED, Keyboard, keyboard_of
from .match import Match, without_overlaps
from .patterns import VERBAL_GAP, Pattern, Places, pattern_matches
from .stored import StoredEntries

__all__ = ["Match", "Matcher", "without_overlaps"]

_CACHED_PATTERNS = 5000
_LACK = (1 << LACK_BITS) - 1


class Matcher:
    """Earlier entries win ties, so list the commonest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: Sequence[Entry] = entries if isinstance(entries, Sequence) else list(entries)
        stored = read_compiled(entries) if isinstance(entries, StoredEntries) else None
        self._compiled = stored or compile_entries(self.entries)
        self._forms, self._by_last = self._compiled.forms, self._compiled.forms_by_last_slot
        self._last_slots = {number for number, forms in enumerate(self._by_last) if forms}
        self._pattern = lru_cache(maxsize=_CACHED_PATTERNS)(self._build_pattern)
        self._by_first = cache(self._group_by_first)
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
            for by_first in map(self._by_first, filled & self._last_slots)
            for first in by_first.keys() & filled
            for number in by_first[first]
            if filled.issuperset(self._forms[number][2])
        ]
        if not present:
            return []
        wanted = {slot for number in present for slot in self._forms[number][2]}
        places: Places = defaultdict(dict)
        for position, fit in enumerate(fits):
            for number in fit.keys() & wanted:
                places[number][position] = fit[number]
        matches: list[Match] = []
        aorists: list[Match] = []
        for number in sorted(present):
            pattern = self._pattern(number)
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

    def _build_pattern(self, number: int) -> Pattern:
        entry, words, *rest = self._forms[number]
        return Pattern(self.entries[entry], words.split(), *rest)

    def _group_by_first(self, last_slot: int) -> dict[int, tuple[int, ...]]:
        groups: dict[int, tuple[int, ...]] = {}
        for number in self._by_last[last_slot]:
            first = self._forms[number][2][0]
            groups[first] = (*groups.get(first, ()), number)
        return groups

    def _slots_filled(self, word: str, keyboard: Keyboard) -> dict[int, int]:
        return {fit >> LACK_BITS: fit & _LACK for fit in self._compiled.fits(word, keyboard)}
