"""The published system's linear heads, which see no lexicon."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from .._encoder.head import Head
from .._stage1.scheme import LAYERS, TAGS


class LinearTagHead(Head):
    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__({"score_matches": False, **settings})
        self.output = nn.Linear(settings["width"], LAYERS * TAGS)

    def forward(self, vectors: Tensor, *features: Tensor) -> tuple[Tensor]:
        return (self.output(vectors).view(-1, LAYERS, TAGS),)


class LinearJudgeHead(Head):
    """Reads the first piece of a candidate's first word, and the last piece of its last."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        self.output = nn.Linear(settings["width"], 2)

    def forward(
        self, vectors: Tensor, features: Tensor, rows: Tensor, starts: Tensor, *contexts: Tensor
    ) -> tuple[Tensor]:
        half = vectors.shape[1] // 2
        first, last = rows[starts], rows[starts.roll(-1) - 1]
        return (self.output(torch.cat([vectors[first, :half], vectors[last, half:]], dim=1)),)
