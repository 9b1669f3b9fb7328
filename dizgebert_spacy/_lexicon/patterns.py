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
    slots: list[int]
    verbal: bool
    negative: bool
    is_variant: bool


def pattern_matches(pattern: Pattern, words: Sequence[str], places: Places) -> Iterator[Match]:
    order = list(range(len(pattern.slots)))
    # A long saying has commas of its own.
    orders = [(order, _COORDINATED_GAP if pattern.verbal else _NOMINAL_GAP + len(order) // 5)]
    if pattern.verbal:
        orders.append((order[-1:] + order[:-1], _INVERTED_GAP))
    for order, most_gap in orders:
        fits = [places[pattern.slots[i]] for i in order]
        inverted = order[0] != 0
        for members in _tightest_chains([list(fit) for fit in fits], most_gap):
            is_far = members[-1] - members[0] + 1 - len(members) > VERBAL_GAP
            if is_far and not is_coordinated(words, members[-2]):
                continue
            lacks = [fit[member] for fit, member in zip(fits, members, strict=True)]
            verb = 0 if inverted else -1
            if lacks[verb] & NO_VERB and (inverted or not _follows_closely(words, members)):
                continue
            if pattern.negative and lacks[verb] & LOOSE and not is_negated(words, members[verb]):
                continue
            shared = sum(
                _shared_letters(pattern.words[i], words[member][:LONGEST_WORD])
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
