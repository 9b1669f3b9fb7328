"""A pipe that trains stage 2 by itself, so that the stages can train side by side."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .._annotations import DEFAULT_KEY
from .._stage2.judge import Case
from .learning import Lesson
from .lexicons import bundled_matcher
from .settings import Selection

_LABELS = ("VID",)


class JudgeTrainer(TrainablePipe):
    """Annotates nothing: it learns from gold candidates, and is scored on them."""

    def __init__(self, vocab: Vocab, model: Model[Any, Any], name: str) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}

    def predict(self, docs: Iterable[Doc]) -> None:
        return None

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        return None

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        set_dropout_rate(self.model, drop)
        losses[self.name] += _lesson(examples).teach_judge(self.model, _LABELS)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float]:
        """The area under the ROC curve, which needs no threshold."""
        cases, is_literal = judge_cases(examples)
        log_odds, literal = self.model.predict(cases), np.array(is_literal, dtype=bool)
        if literal.all() or not literal.any():
            raise ValueError("Stage 2's dev data needs both figurative and literal uses.")
        return {"literal_auc": float((log_odds[literal, None] > log_odds[~literal]).mean())}


def _lesson(examples: Iterable[Example]) -> Lesson:
    return Lesson(list(examples), DEFAULT_KEY, bundled_matcher(), Selection())


def judge_cases(examples: Iterable[Example]) -> tuple[list[Case], list[bool]]:
    """The candidates that a judge is taught, and whether each is literal."""
    return _lesson(examples).stage2_cases(_LABELS)
