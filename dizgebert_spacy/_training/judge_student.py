"""A judge with narrower feed-forward layers, trained to give a wide one's log-odds."""

import copy
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Adam, Model, warmup_linear
from torch import nn

from .._encoder.weights import get_weights, install_weights
from .._pipeline.judge_trainer import judge_cases
from .._stage2.judge import excerpt_words
from .narrowing import narrowed

_SAMPLE = 3000
_BATCH = 48
_WARMUP = 30
_RATE = 0.00005
_MARGIN = 2.5  # log-odds


def narrow_judge(
    teacher: Model[Any, Any], examples: Iterator[Example], width: int, steps: int
) -> Model[Any, Any]:
    """Where the teacher is not on a label's side by a margin, the student is to be."""
    student = copy.deepcopy(teacher)
    encoder = student.get_ref("encoder")
    sample = excerpt_words(teacher, judge_cases(islice(examples, min(_SAMPLE, steps * _BATCH)))[0])
    network = narrowed(get_weights(encoder), sample, width)
    for layer in network.module.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = 0  # The teacher's answers are exact, so noise only slows the student.
    install_weights(encoder, network)
    rates: Any = warmup_linear(_RATE, min(_WARMUP, steps // 2), steps)
    optimizer = Adam(rates)
    for batch in islice(minibatch(examples, _BATCH), steps):
        cases, is_literal = judge_cases(batch)
        side = np.where(is_literal, 1, -1).astype(np.float32)
        targets = side * np.maximum(side * teacher.predict(cases), _MARGIN)
        log_odds, backprop = student.begin_update(cases)
        backprop(np.clip(log_odds - targets, -1, 1) / len(log_odds))  # Huber's loss
        student.finish_update(optimizer)
        optimizer.step_schedules()
    return student
