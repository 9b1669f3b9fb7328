"""From one body's tag scores to scored expressions."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._expression import Expression
from .scheme import OUTSIDE, Piece, Tags, as_expression, pair_pieces
from .viterbi import viterbi


class Proposals(NamedTuple):
    tags: Tags
    expressions: list[tuple[Piece, Expression]]  # each with its first piece


def propose(scores: NDArray[np.float32], *, most_gap: int | None = None) -> Proposals:
    tags = viterbi(scores)
    expressions = []
    if tags.any():
        confidence = _confidence(scores, tags)
        for pieces in pair_pieces(tags, most_gap=most_gap):
            expression = as_expression(pieces)
            score = float(confidence[list(expression.members)].mean())
            expressions.append((pieces[0], replace(expression, score=score, from_tags=True)))
    return Proposals(tags, expressions)


def _confidence(scores: NDArray[np.float32], tags: Tags) -> NDArray[np.float32]:
    """For each word, the probability of the likelier of its tags other than O."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chosen = np.take_along_axis(odds, tags[..., None], axis=-1)[..., 0] / odds.sum(axis=-1)
    return np.where(tags == OUTSIDE, 0, chosen).max(axis=-1)
