"""Train a narrow stage 1 on a wide one's answers.

It has a loop of its own: `spacy train` would spend more time on reading and matching the sentences
again than on so small a network.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from spacy.training.batchers import minibatch_by_words
from torch import Tensor, nn
from torch.nn import functional

from .._pipeline.bundle import Stage
from .drills import Drill
from .narrowing import least_squares

_BATCH_PIECES = 1200
_WARMUP = 200
_ENCODER_RATE = 7e-4
_HEAD_RATE = 2e-4
_MATCH_WEIGHT = 6.0  # a word has 1
_STATE_WEIGHT = 0.3


class Student:
    def __init__(self, stage: Stage, sample: Sequence[Drill]) -> None:
        self._network = stage.network
        self._encoder: Any = stage.network.module.requires_grad_().eval()  # without dropout
        self._head = stage.head.train()
        with torch.no_grad():
            states, targets = self._read(sample)[1], _joined(sample, "states").float()
        self._variance = targets.var(dim=0).mean()
        self._to_teacher = nn.Linear(states.shape[1], targets.shape[1])
        self._to_teacher.weight.data, self._to_teacher.bias.data = least_squares(states, targets)
        self._parameters = [*self._encoder.parameters(), *self._to_teacher.parameters()]
        groups: Any = [{"params": self._parameters}, {"params": self._head.parameters()}]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, drills: Sequence[Drill], steps: int) -> Iterator[Tensor]:
        """Yields each step's losses."""
        for step, batch in zip(range(steps), _batches(drills), strict=False):
            pace = min((step + 1) / _WARMUP, 1 - step / steps)
            encoder, head = self._optimizer.param_groups
            encoder["lr"], head["lr"] = pace * _ENCODER_RATE, pace * _HEAD_RATE
            losses = self.losses(batch)
            losses.sum().backward()
            nn.utils.clip_grad_norm_(self._parameters, 1.0, foreach=True)
            self._optimizer.step()
            self._optimizer.zero_grad()
            self._network.mark_updated()
            yield losses.detach()

    def losses(self, batch: Sequence[Drill]) -> Tensor:
        """Of the tags, of the matches and of the states."""
        vectors, states = self._read(batch)
        words = [len(x.ends) for x in batch]
        tags, log_odds = self._head(
            vectors,
            _joined(batch, "features"),
            _joined(batch, "groups", words),
            _joined(batch, "match_ends", words),
            _joined(batch, "cues"),
            _joined(batch, "keys"),
        )
        tag_loss = -(_joined(batch, "tags") * tags.log_softmax(dim=-1)).sum()
        match_loss = functional.binary_cross_entropy_with_logits(
            log_odds, _joined(batch, "matches"), reduction="sum"
        )
        state_loss = functional.mse_loss(self._to_teacher(states), _joined(batch, "states").float())
        return torch.stack(
            [
                tag_loss / sum(words),
                _MATCH_WEIGHT * match_loss / sum(words),
                _STATE_WEIGHT * state_loss / self._variance,
            ]
        )

    def _read(self, batch: Sequence[Drill]) -> tuple[Tensor, Tensor]:
        """The words' vectors, and their pieces' states."""
        ids = nn.utils.rnn.pad_sequence([torch.from_numpy(x.pieces) for x in batch], True)
        places, lengths = torch.arange(ids.shape[1]), torch.tensor([[len(x.pieces)] for x in batch])
        states = self._encoder(ids, attention_mask=(places < lengths).long()).last_hidden_state
        ends = _joined(batch, "ends", [ids.shape[1]] * len(batch))
        vectors = states.flatten(end_dim=1).index_select(0, ends.ravel()).view(len(ends), -1)
        return vectors, states[(places > 0) & (places < lengths - 1)]


def _joined(batch: Sequence[Drill], field: str, sizes: Sequence[int] = ()) -> Tensor:
    """With `sizes`, the field holds row numbers, which move by the sentences before."""
    arrays = [getattr(drill, field) for drill in batch]
    if sizes:
        arrays = [x + start for x, start in zip(arrays, np.cumsum([0, *sizes[:-1]]), strict=True)]
    return torch.from_numpy(np.concatenate(arrays))


def _batches(drills: Sequence[Drill]) -> Iterator[list[Drill]]:
    """Endless passes, in batches of like length."""
    while True:
        ordered = sorted(drills, key=lambda x: len(x.pieces) + 2 * random.random())
        batches = list(
            minibatch_by_words(ordered, _BATCH_PIECES, get_length=lambda x: len(x.pieces))
        )
        random.shuffle(batches)
        yield from batches
