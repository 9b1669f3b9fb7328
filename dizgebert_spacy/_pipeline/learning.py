"""A batch of examples as a lesson for both stages."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.training import Example
from spacy.util import logger
from thinc.api import Model

from .._annotations import LITERAL_SUFFIX
from .._lexicon.matcher import Matcher
from .._stage1.body import Scores
from .._stage1.loss import match_loss, tag_loss
from .._stage1.scheme import UNKNOWN
from .._stage2.judge import Case, literal_loss
from .gold import Gold, judge_cases
from .recognition import make_batch
from .settings import Selection

# A match's weight in the loss, where a word outside any expression has 1.
_MATCH_WEIGHT = 6.0


class Lesson:
    def __init__(
        self, examples: Sequence[Example], key: str, matcher: Matcher, selection: Selection
    ) -> None:
        self._examples, self._key = examples, key
        self._docs = {id(example.predicted): Gold(example, key) for example in examples}
        self.batch = make_batch([example.predicted for example in examples], matcher, selection)
        self.golds = [self._docs[id(x.doc)].of(x) for x in self.batch.sentences]

    @property
    def teaches_stage1(self) -> bool:
        return any(self._docs[id(x.doc)].is_annotated for x in self.batch.sentences)

    def stage1_loss(
        self, scores: Sequence[Scores], tag_weights: list[list[float]]
    ) -> tuple[float, list[Scores]]:
        """One body's mean loss a known word, and its gradient."""
        if not scores:
            return 0.0, []
        lengths = [len(sentence) for sentence in self.batch.sentences]
        truth = np.concatenate([x.tags(n).tags for x, n in zip(self.golds, lengths, strict=True)])
        weights = np.array(tag_weights, dtype=np.float32)
        loss, d_tags = tag_loss(np.concatenate([x.tags for x in scores]), truth, weights)
        weight = _MATCH_WEIGHT / max(1, int((truth[:, 0] != UNKNOWN).sum()))
        gradients = []
        d_by_sentence = np.split(d_tags, np.cumsum(lengths)[:-1])
        for own, d_own, gold, matches in zip(
            scores, d_by_sentence, self.golds, self.batch.matches, strict=True
        ):
            d_matches = None
            if own.matches is not None:
                added, d_matches = match_loss(own.matches, gold.match_truths(matches), weight)
                loss += added
            gradients.append(Scores(d_own, d_matches))
        return loss, gradients

    def stage2_cases(self, labels: Sequence[str]) -> tuple[list[Case], list[bool]]:
        return judge_cases(self.batch.sentences, self.batch.matches, self.golds, labels)

    def teach_judge(self, judge: Model[Any, Any], labels: Sequence[str]) -> float:
        cases, is_literal = self.stage2_cases(labels)
        if not is_literal:
            return 0.0
        log_odds, backprop = judge.begin_update(cases)
        loss, gradient = literal_loss(judge, log_odds, is_literal)
        backprop(gradient)
        return loss

    def count_misfits(self) -> tuple[int, int]:
        """How many expressions do not fit the tokens and sentences, and how many not the tags."""
        placed = sum(len(gold.figurative + gold.literal) for gold in self.golds)
        lengths = map(len, self.batch.sentences)
        return (
            sum(gold.expression_count for gold in self._docs.values()) - placed,
            sum(len(x.tags(n).inexpressible) for x, n in zip(self.golds, lengths, strict=True)),
        )

    def report(self, *, for_judge: bool) -> None:
        logger.info(
            "Of the expressions in the first %d examples, %d do not fit the tokens and %d do not "
            "fit the tag scheme; their words are masked.",
            len(self._examples),
            *self.count_misfits(),
        )
        groups = {key for example in self._examples for key in example.reference.spans}
        for key in [self._key, *[self._key + LITERAL_SUFFIX] * for_judge]:
            if key not in groups:
                warnings.warn(f"No example has doc.spans[{key!r}] to learn from.", stacklevel=3)
