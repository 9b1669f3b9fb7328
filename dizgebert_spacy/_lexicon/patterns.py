"""The places in a sentence where one form of an entry fits."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD
from .._turkish.spelling import lookup_form, to_ascii
from .context import is_negated
from .coordination import PARTICLES, is_coordinated
from .entry import Entry
from .keys import (
    DERIVED,
    INFINITIVES,
    LOOSE,
    NO_VERB,
    RESPELLED,
)
from .match import Match

# The most words that may stand between an entry's words, in all.
VERBAL_GAP = 5
_NOMINAL_GAP = 2
_INVERTED_GAP = 3
_COORDINATED_GAP = 12

Places = dict[int, dict[int, int]]  # slot -> position -> what the word's fit lacks


class Pattern(NamedTuple):
    entry: Entry
    words: list[str]
    slots: tuple[int, ...]
    verbal: bool
    negative: bool
    is_variant: bool


def pattern_matches(pattern: Pattern, words: Sequence[str], places: Places) -> list[Match]:
    fits = [places[number] for number in pattern.slots]
    positions = list(map(list, fits))
    chains = []
    if positions[0][0] < positions[-1][-1]:
        # A long saying has commas of its own.
        most_gap = _COORDINATED_GAP if pattern.verbal else _NOMINAL_GAP + len(fits) // 5
        for chain in _tightest_chains(positions, most_gap):
            if chain[-1] - chain[0] - len(chain) < VERBAL_GAP or is_coordinated(words, chain[-2]):
                chains.append(chain)
    if pattern.verbal and positions[-1][0] < positions[0][-1]:
        for chain in _tightest_chains([positions[-1], *positions[:-1]], _INVERTED_GAP):
            chains.append((*chain[1:], chain[0]))
    return [match for chain in chains if (match := _match(pattern, words, fits, chain))]


def _match(
    pattern: Pattern, words: Sequence[str], fits: list[dict[int, int]], chain: tuple[int, ...]
) -> Match | None:
    """`chain` has a position for each slot, in the entry's order."""
    inverted = chain[-1] < chain[0]
    loose = respelled = lack = 0
    shared = -pattern.is_variant
    for listed, fit, position in zip(pattern.words, fits, chain, strict=True):
        lack = fit[position]
        loose += bool(lack & LOOSE)
        respelled |= lack & RESPELLED
        shared += _shared_letters(listed, words[position][:LONGEST_WORD])
    # `lack` is now the verb's.
    if lack & NO_VERB and (inverted or not _follows_closely(words, chain)):
        return None
    if pattern.negative and lack & LOOSE and not is_negated(words, chain[-1]):
        return None
    members = (chain[-1], *chain[:-1]) if inverted else chain
    derived = pattern.verbal and bool(lack & DERIVED)
    return Match(
        pattern.entry, members, loose, inverted, pattern.verbal, shared, bool(respelled), derived
    )


def _follows_closely(words: Sequence[str], members: tuple[int, ...]) -> bool:
    between = words[members[-2] + 1 : members[-1]]
    return all(lookup_form(word) in PARTICLES for word in between)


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


@lru_cache(maxsize=CACHED_WORDS // 4)
def _shared_letters(listed: str, written: str) -> int:
    listed, written = to_ascii(listed), to_ascii(lookup_form(written))
    if listed.endswith(INFINITIVES):
        # All of the stem or nothing: ettiler is no nearer to ettirmek than to etmek.
        stem = listed[:-3].rstrip("ae")
        return len(stem) if written.startswith(stem) else 0
    same = map(str.__eq__, listed, written)
    return sum(takewhile(bool, same))
