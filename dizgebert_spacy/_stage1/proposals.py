"""From one body's tag scores to scored expressions."""

import math
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._expression import Expression
from .scheme import OUTSIDE, Piece, Tags, members_of, pair_pieces
from .viterbi import viterbi


class Proposals(NamedTuple):
    tags: Tags
    expressions: list[tuple[Piece, Expression]]  # each with its first piece


def propose(scores: NDArray[np.float32], *, most_gap: int | None = None) -> Proposals:
    tags = viterbi(scores)
    expressions = []
    for pieces in pair_pieces(tags, most_gap=most_gap):
        members = members_of(pieces)
        score = fmean(_confidence(scores[i].tolist(), tags[i].tolist()) for i in members)
        expressions.append((pieces[0], Expression(members, pieces[0].label, score, from_tags=True)))
    return Proposals(tags, expressions)


def _confidence(scores: list[list[float]], tags: list[int]) -> float:
    """The probability of the likelier of a word's tags other than O."""
    return max(
        math.exp(layer[tag] - max(layer)) / sum(math.exp(x - max(layer)) for x in layer)
        for layer, tag in zip(scores, tags, strict=True)
        if tag != OUTSIDE
    )
