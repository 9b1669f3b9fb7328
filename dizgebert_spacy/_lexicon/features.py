"""Matches as numbers for the networks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .matcher import Match, without_overlaps

MATCH_WIDTH = 12
_ROLE_WIDTH = 5
WORD_WIDTH = MATCH_WIDTH + _ROLE_WIDTH + 2


class WordFeatures(NamedTuple):
    values: NDArray[np.float32]  # (words, WORD_WIDTH)
    groups: NDArray[np.int64]  # (words,); equal for the words of one match


def match_features(match: Match) -> list[bool]:
    gap = match.gap
    return [
        match.entry.label == "VID",
        match.entry.label == "LVC",
        match.verbal,
        match.inverted,
        match.loose_words == 0,
        match.loose_words > 1,
        gap == 0,
        gap == 1,
        gap == 2,
        gap > 3,
        len(match.members) > 2,
        len(match.members) > 3,
    ]


def word_features(
    matches_by_sentence: Sequence[Sequence[Match]], lengths: Sequence[int]
) -> WordFeatures:
    """Describe each word by the most convincing match that it belongs to."""
    values = np.zeros((sum(lengths), WORD_WIDTH), dtype=np.float32)
    groups = np.arange(len(values))
    offset = 0
    for matches, length in zip(matches_by_sentence, lengths, strict=True):
        for match in matches:
            values[[offset + member for member in match.members], -1] = 1
        for match in without_overlaps(matches):
            shared = match_features(match)
            first, last = match.members[0], match.members[-1]
            values[offset + first : offset + last, -2] = 1
            for number, piece in enumerate(match.as_expression().pieces):
                for member in piece:
                    role = [member == first, member == last, member == piece.start]
                    role += [number == 1, number > 1]
                    values[offset + member, :-1] = [*shared, *role, False]
                    groups[offset + member] = offset + first
        offset += length
    return WordFeatures(values, groups)
