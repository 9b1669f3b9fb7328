"""What the scorer of matches is told about each, beside the vectors of its words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .._lexicon.features import MATCH_WIDTH, match_features
from .._lexicon.matcher import Match, without_overlaps
from .._turkish.morphology import Verb, readings
from .._turkish.spelling import lookup_form, to_ascii

CUE_WIDTH = MATCH_WIDTH + 15
KEYS = 4
KEY_ROWS = 2**16

_PARTICLES = frozenset({"mi", "mu", "de", "da", "bile", "dahi", "hic", "ise", "hem", "ne"})
_PAUSES = frozenset({"..", "...", "…"})
_ENDING = 4  # letters


class MatchCues(NamedTuple):
    ends: NDArray[np.int64]  # (matches, 2): the rows of the first member and of the last
    cues: NDArray[np.float32]  # (matches, CUE_WIDTH)
    keys: NDArray[np.int64]  # (matches, KEYS): hashes, under which the scorer learns by heart


def match_cues(
    sentences: Sequence[Sequence[str]], matches_by_sentence: Sequence[Sequence[Match]]
) -> MatchCues:
    ends, cues, keys = [], [], []
    offset = 0
    for words, matches in zip(sentences, matches_by_sentence, strict=True):
        for match, rivalry in zip(matches, _rivalries(matches), strict=True):
            ends.append((offset + match.members[0], offset + match.members[-1]))
            cues.append([*match_features(match), *_own_cues(match, words), *rivalry])
            keys.append(_keys(match, words))
        offset += len(words)
    return MatchCues(
        np.array(ends, dtype=np.int64).reshape(-1, 2),
        np.array(cues, dtype=np.float32).reshape(-1, CUE_WIDTH),
        np.array(keys, dtype=np.int64).reshape(-1, KEYS),
    )


def _own_cues(match: Match, words: Sequence[str]) -> list[bool]:
    first, last = match.members[0], match.members[-1]
    gap = [lookup_form(words[i]) for i in range(first, last) if i not in match.members]
    return [
        match.respelled,
        match.derived,
        match.shares_verb,
        bool(gap) and all(to_ascii(word) in _PARTICLES or word in _PAUSES for word in gap),
        any(not word[:1].isalnum() and word not in _PAUSES for word in gap),
        any(map(_is_verb, gap)),
        bool(gap) and _is_verb(gap[0]),
        any(word in ("ve", "veya", "ya") for word in gap),
        first > 0 and words[first].istitle(),
        last + 1 == len(words) or not words[last + 1][0].isalnum(),
    ]


def _rivalries(matches: Sequence[Match]) -> list[list[bool]]:
    """How each match stands among the others that want its words. They come best first."""
    best = {id(match) for match in without_overlaps(matches)}
    by_member = defaultdict(list)
    for number, match in enumerate(matches):
        for member in match.members:
            by_member[member].append(number)
    rivalries = []
    for number, match in enumerate(matches):
        own = set(match.members)
        rivals = [(n, matches[n]) for member in own for n in by_member[member] if n != number]
        rivalries.append(
            [
                id(match) in best,
                any(n < number and x.members == match.members for n, x in rivals),
                any(own < set(x.members) and not x.loose_words for _, x in rivals),
                any(own > set(x.members) for _, x in rivals),
                any(not (x.gap or x.loose_words or own <= set(x.members)) for _, x in rivals),
            ]
        )
    return rivalries


def _keys(match: Match, words: Sequence[str]) -> list[int]:
    headword = match.entry.headword
    *others, last = (to_ascii(lookup_form(words[i])) for i in match.members)
    texts = [
        headword,
        f"{headword}|{' '.join(others)}",
        f"{headword}|{bool(match.gap)} {bool(match.loose_words)} {match.inverted}",
        f"{headword.rpartition(' ')[2]}|{last[-_ENDING:]}",
    ]
    return [crc32(text.encode(errors="replace")) % KEY_ROWS for text in texts]


def _is_verb(word: str) -> bool:
    found = readings(word)
    return bool(found) and all(isinstance(reading, Verb) for reading in found)
