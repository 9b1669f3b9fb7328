"""Stage 2's head."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from .._encoder.head import FeatureHead


class JudgeHead(FeatureHead):
    """Scores each candidate as literal (column 0) or figurative (column 1)."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings, 2 * settings["width"], 2)

    def forward(self, vectors: Tensor, features: Tensor, *bags: Tensor) -> tuple[Tensor]:
        """`bags` are the members' rows in `vectors` with each candidate's offset among those
        rows, and then the same for the contexts."""
        means = [functional.embedding_bag(x[0], vectors, x[1]) for x in (bags[:2], bags[2:])]
        return (self.finish(self.hidden(torch.cat(means, dim=1)), features),)
