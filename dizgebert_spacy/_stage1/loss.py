"""Cross-entropy over both layers and over the matches, leaving out those of unknown status."""

import numpy as np
from numpy.typing import NDArray

from .._encoder.head import binary_loss
from .scheme import UNKNOWN, Tags

Floats = NDArray[np.float32]


def tag_loss(scores: Floats, truth: Tags, tag_weights: Floats) -> tuple[float, Floats]:
    """The mean loss a known word, and its gradient. `tag_weights` is (layers, tags)."""
    known = truth != UNKNOWN
    one_hot = np.eye(scores.shape[-1], dtype=np.float32)[truth] * known[..., None]
    weights = (one_hot * tag_weights).sum(axis=-1, keepdims=True) / max(1, int(known[:, 0].sum()))
    shifted = scores - scores.max(axis=-1, keepdims=True)
    log_probabilities = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    loss = -(weights * one_hot * log_probabilities).sum()
    return float(loss), weights * (np.exp(log_probabilities) - one_hot)


def match_loss(scores: Floats, truth: NDArray[np.int64], weight: float) -> tuple[float, Floats]:
    """`scores` are log-odds, and `truth` is 1, 0 or unknown."""
    weights = np.where(truth == UNKNOWN, 0, weight).astype(np.float32)
    return binary_loss(scores, truth == 1, weights)
