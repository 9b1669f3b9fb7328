"""Sentences with a trained stage 1's answers, as arrays that a student can pass over many times."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.training import Example
from spacy.util import minibatch
from torch import Tensor

from .._annotations import DEFAULT_KEY
from .._encoder.network import WINDOW_PIECES
from .._encoder.pieces import PieceTokenizer
from .._lexicon.features import word_features
from .._lexicon.matcher import Matcher
from .._pipeline.bundle import Stage
from .._pipeline.learning import Lesson
from .._pipeline.settings import Selection
from .._stage1.cues import match_cues
from .._stage1.scheme import UNKNOWN

# Where a label is known, it has this share of the answer, and the teacher the rest.
_LABEL_SHARE = 0.8
_MATCH_DROPOUT = 0.25


class Drill(NamedTuple):
    pieces: Any  # (pieces,), from the start piece to the end piece
    ends: Any  # (words, 2): each word's first and last row in `pieces`
    features: Any
    groups: Any
    match_ends: Any
    cues: Any
    keys: Any
    states: Any  # (pieces - 2, the student's width): the teacher's, along their main axes
    tags: Any  # (words, layers, tags): probabilities
    matches: Any  # (matches,): probabilities


@torch.no_grad()
def make_drills(
    examples: Iterable[Example], teacher: Stage, matcher: Matcher, axes: Tensor
) -> Iterator[Drill]:
    network, head = teacher.network, teacher.head.eval()
    for batch in minibatch(examples, 256):
        lesson = Lesson(batch, DEFAULT_KEY, matcher, Selection())
        sentences = [x.words for x in lesson.batch.sentences]
        read = network(sentences)
        word_pieces = iter(read.pieces)
        pieces = [list(islice(word_pieces, len(words))) for words in sentences]
        by_word = read.first_and_last().split(list(map(len, sentences)))
        by_piece = (read.states @ axes).split([sum(map(len, own)) for own in pieces])
        for words, own, matches, gold, vectors, states in zip(
            sentences, pieces, lesson.batch.matches, lesson.golds, by_word, by_piece, strict=True
        ):
            if len(states) > WINDOW_PIECES:
                continue
            shown = [] if random.random() < _MATCH_DROPOUT else matches
            inputs = (*word_features([shown], [len(words)]), *match_cues([words], [matches]))
            tags, log_odds = head(vectors, *map(torch.from_numpy, inputs))
            tag_truth, match_truth = gold.tags(len(words)).tags, gold.match_truths(matches)
            yield Drill(
                *_ids_and_ends(own, network.tokenizer),
                *inputs,
                states.half().numpy(),
                _blend(
                    tags.softmax(dim=-1), np.eye(tags.shape[-1])[tag_truth], tag_truth[..., None]
                ),
                _blend(log_odds.sigmoid(), match_truth, match_truth),
            )


def _ids_and_ends(pieces: Sequence[Sequence[int]], tokenizer: PieceTokenizer) -> tuple[Any, Any]:
    lasts = np.array(list(accumulate(map(len, pieces))))
    firsts = lasts - [len(x) - 1 for x in pieces]
    ids = [tokenizer.start_id, *chain.from_iterable(pieces), tokenizer.end_id]
    return np.array(ids), np.stack([firsts, lasts], axis=1)


def _blend(taught: Tensor, labelled: Any, truth: Any) -> Any:
    share = (truth != UNKNOWN) * _LABEL_SHARE
    return (share * labelled + (1 - share) * taught.numpy()).astype(np.float32)
