"""Stage 1's head: tags for each word, and a score for each match of the lexicon."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .._encoder.head import FEATURE_GAIN, FeatureHead
from .cues import CUE_WIDTH, KEY_ROWS, KEYS
from .scheme import LAYERS, TAGS

_KEY_WIDTH = 8
_KEY_GAIN = 30.0
# Without its keys a match stands for one of an entry that training never meets.
_KEY_DROPOUT = 0.2


class TagHead(FeatureHead):
    """A word also sees the mean of its lexicon match, so that far-apart members decide alike."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__({"score_matches": False, **settings}, settings["width"], LAYERS * TAGS)
        hidden_width = settings["hidden_width"]
        if settings["feature_width"]:
            self.match = nn.Linear(hidden_width, hidden_width, bias=False)
        if self.settings["score_matches"]:
            self.scorer = MatchScorer(settings["width"], hidden_width)

    def forward(
        self, vectors: Tensor, features: Tensor, groups: Tensor, *cues: Tensor
    ) -> tuple[Tensor, ...]:
        hidden = self.hidden(vectors)
        if self.settings["feature_width"]:
            sizes = torch.bincount(groups, minlength=len(groups))[groups]
            [rows] = torch.where(sizes > 1)
            totals = torch.zeros_like(hidden).index_add(0, groups[rows], hidden[rows])
            means = totals.index_select(0, groups[rows]) / sizes[rows, None]
            hidden = hidden.index_add(0, rows, self.match(means))
        tags = self.finish(hidden, features).view(-1, LAYERS, TAGS)
        return (tags, self.scorer(vectors, *cues)) if cues else (tags,)


class MatchScorer(nn.Module):
    """The log-odds that a match's words form its entry's expression, figuratively or not."""

    def __init__(self, width: int, hidden_width: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, hidden_width)
        self.last = nn.Linear(width, hidden_width)
        self.keys = nn.Parameter(torch.zeros(KEY_ROWS, _KEY_WIDTH))
        self.hidden = nn.Linear(3 * hidden_width + CUE_WIDTH + KEYS * _KEY_WIDTH, hidden_width)
        self.output = nn.Linear(hidden_width, 1)
        self.direct = nn.Parameter(torch.zeros(CUE_WIDTH))

    def forward(self, vectors: Tensor, ends: Tensor, cues: Tensor, keys: Tensor) -> Tensor:
        first = self.first(vectors.index_select(0, ends[:, 0]))
        last = self.last(vectors.index_select(0, ends[:, 1]))
        cues, learnt = cues * FEATURE_GAIN, self.keys[keys] * _KEY_GAIN
        if self.training:
            learnt = learnt * (torch.rand(len(keys), 1, 1, device=keys.device) > _KEY_DROPOUT)
        inputs = torch.cat([first, last, first * last, cues / 2, learnt.flatten(1)], dim=1)
        scores = self.output(functional.gelu(self.hidden(inputs)))[:, 0]
        return scores + cues @ self.direct + learnt[:, :, 0].mean(dim=1)
