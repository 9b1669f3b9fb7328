"""Pooling for a listener that allows tokens without word pieces, as Thinc's own does not."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model, Ragged, get_array_module
from thinc.types import Floats2d


def build_first_last_pooling() -> Model[Ragged, Floats2d]:
    """Each token's first piece beside its last; zeros for a token without pieces."""
    return Model("first_last_pooling", _pool)


def _pool(
    model: Model[Ragged, Floats2d], pieces: Ragged, is_train: bool
) -> tuple[Any, Callable[[Any], Ragged]]:
    states: Any = pieces.dataXd
    xp = get_array_module(states)
    lengths = xp.asarray(pieces.lengths)
    width = states.shape[1]
    filled = lengths > 0
    last = lengths.cumsum()[filled] - 1
    first = last - lengths[filled] + 1
    pooled = xp.zeros((len(lengths), 2 * width), dtype=states.dtype)
    pooled[filled, :width] = states[first]
    pooled[filled, width:] = states[last]

    def backprop(d_pooled: Any) -> Ragged:
        d_states = xp.zeros_like(states)
        d_states[first] = d_pooled[filled, :width]
        d_states[last] += d_pooled[filled, width:]
        return Ragged(d_states, pieces.lengths)

    return pooled, backprop
