"""From the tag scores of one or more bodies to scored expressions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .._expression import Expression
from .scheme import OUTSIDE, Piece, Tags, as_expression, pair_pieces
from .viterbi import viterbi


def propose(
    scores_by_body: Sequence[NDArray[np.float32]], *, most_gap: int | None = None
) -> tuple[list[Expression], list[Tags]]:
    """One sentence's expressions, merged over the bodies, and each body's own tags.

    Bodies vote on an expression's first piece, and the earliest voter supplies the rest.
    More votes win an overlap, then the longer piece; one vote is enough.
    """
    tags_by_body = [viterbi(scores) for scores in scores_by_body]
    votes: dict[Piece, list[Expression]] = defaultdict(list)
    for scores, tags in zip(scores_by_body, tags_by_body, strict=True):
        if tags.any():
            confidence = _confidence(scores, tags)
            for pieces in pair_pieces(tags, most_gap=most_gap):
                expression = as_expression(pieces)
                score = float(confidence[list(expression.members)].mean())
                votes[pieces[0]].append(replace(expression, score=score))
    if len(scores_by_body) == 1:
        return [expression for voters in votes.values() for expression in voters], tags_by_body
    accepted = []
    taken: set[int] = set()
    for piece in sorted(votes, key=lambda piece: (-len(votes[piece]), piece.start - piece.end)):
        if taken.isdisjoint(range(piece.start, piece.end)):
            taken.update(range(piece.start, piece.end))
            accepted.append(votes[piece][0])
    return accepted, tags_by_body


def _confidence(scores: NDArray[np.float32], tags: Tags) -> NDArray[np.float32]:
    """For each word, the probability of the likelier of its tags other than O."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chosen = np.take_along_axis(odds, tags[..., None], axis=-1)[..., 0] / odds.sum(axis=-1)
    return np.where(tags == OUTSIDE, 0, chosen).max(axis=-1)
