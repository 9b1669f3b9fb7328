"""The best valid tag sequence: an inside tag must follow a tag of its own label."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .scheme import FIRST_TAGS, OUTSIDE, Tags

# ALLOWED[previous, next]; a sentence starts as if after O.
ALLOWED = np.array(
    [[tag[0] != "I" or tag[1:] == previous[1:] for tag in FIRST_TAGS] for previous in FIRST_TAGS]
)
_FORBIDDEN = frozenset(map(tuple, np.argwhere(~ALLOWED).tolist()))
_MOVE_SCORES = np.where(ALLOWED, 0.0, -np.inf)


def viterbi(scores: NDArray[np.float32]) -> Tags:
    """Decode (words, layers, tags) scores, each layer by itself. Ties go to the lowest tag."""
    greedy = scores.argmax(axis=-1)
    # Nearly every sentence's greedy path is valid already, and then none is better.
    moves_made = (move for layer in greedy.T.tolist() for move in pairwise([OUTSIDE, *layer]))
    if _FORBIDDEN.isdisjoint(moves_made):
        return greedy
    best = scores[0] + _MOVE_SCORES[OUTSIDE]
    predecessors = np.empty(scores.shape, dtype=np.int64)
    for position in range(1, len(scores)):
        moves = best[:, :, None] + _MOVE_SCORES
        predecessors[position] = moves.argmax(axis=1)
        best = moves.max(axis=1) + scores[position]
    layers = np.arange(scores.shape[1])
    path = np.empty_like(greedy)
    path[-1] = best.argmax(axis=-1)
    for position in range(len(scores) - 1, 0, -1):
        path[position - 1] = predecessors[position, layers, path[position]]
    return path
