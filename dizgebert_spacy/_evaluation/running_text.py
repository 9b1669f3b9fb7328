"""Sentences drawn at random from real text, with every expression labelled."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._expression import Expression
from .._formats.labels import read_labels
from .._formats.marked import Mark, MarkedText
from .._lexicon.entry import Entry
from .estimates import Bootstrap, Estimate, Results, Row, f1_loss, precision_recall_f1
from .systems import RETYPINGS, Prediction, System
from .wordings import Wordings


class _Outcome(NamedTuple):
    """A sentence's gold expressions, each with the prediction that found it."""

    pairs: list[tuple[Mark, Expression | None]]
    predicted: int

    @property
    def counts(self) -> tuple[int, int, int]:
        return sum(x is not None for _, x in self.pairs), len(self.pairs), self.predicted


def read_running_text(path: Path, data: Path) -> list[MarkedText]:
    if not (texts := read_labels(path, data)):
        raise ValueError(f"{path} holds no sentences.")
    return texts


def score_running_text(
    texts: Sequence[MarkedText], system: System, lexicon: Iterable[Entry], *, retyped: bool = False
) -> Results:
    wordings = Wordings(lexicon)
    predictions = system([x.text for x in texts])
    outcomes = _outcomes(texts, predictions, "figurative", lambda x: x.figurative)
    results = {"all": _row(outcomes, wordings)}
    for genre in sorted({x.genre for x in texts} - {""}):
        own = [outcome for outcome, x in zip(outcomes, texts, strict=True) if x.genre == genre]
        results[genre] = _row(own, wordings)
    unfiltered = _outcomes(texts, predictions, "figurative", lambda x: x.idioms(stage2=False))
    results["stage2_off"] = _row(unfiltered, wordings)
    literal = _outcomes(texts, predictions, "literal", lambda x: x.literal)
    results["literal"] = precision_recall_f1([x.counts for x in literal])
    results["literal"]["marks"] = sum(x.predicted for x in literal)
    for name, retype in RETYPINGS.items() if retyped else ():
        changed = system([retype(x.text) for x in texts])
        after = _outcomes(texts, changed, "figurative", lambda x: x.figurative)
        results[name] = f1_loss([x.counts for x in outcomes], [x.counts for x in after])
    return results


def count_errors(texts: Sequence[MarkedText], system: System) -> tuple[int, float]:
    """False marks and misses together, and F1."""
    outcomes = _outcomes(
        texts, system([x.text for x in texts]), "figurative", lambda x: x.figurative
    )
    right, gold, marked = map(sum, zip(*(x.counts for x in outcomes), strict=True))
    return gold + marked - 2 * right, 200 * right / (gold + marked)


def _outcomes(
    texts: Sequence[MarkedText],
    predictions: Sequence[Prediction],
    use: str,
    group: Callable[[Prediction], list[Expression]],
) -> list[_Outcome]:
    outcomes = []
    for text, prediction in zip(texts, predictions, strict=True):
        free = list(group(prediction))
        pairs: list[tuple[Mark, Expression | None]] = []
        for mark in (mark for mark in text.marks if mark.use == use):
            best = max(free, key=lambda x: _shared_words(mark, x), default=None)
            if best is None or _shared_words(mark, best) < min(2, len(mark.offsets)):
                pairs.append((mark, None))
            else:
                free.remove(best)
                pairs.append((mark, best))
        outcomes.append(_Outcome(pairs, len(group(prediction))))
    return outcomes


def _shared_words(mark: Mark, expression: Expression) -> int:
    return sum(
        any(a < end and start < b for a, b in expression.extents) for start, end in mark.offsets
    )


def _row(outcomes: Sequence[_Outcome], wordings: Wordings) -> Row:
    def rate(counts: Callable[[Mark, Expression | None], tuple[bool, bool]]) -> Estimate | None:
        rows = [np.sum([(0, 0), *(counts(*pair) for pair in x.pairs)], axis=0) for x in outcomes]
        return Bootstrap(rows).estimate(np.divide)

    return {
        **precision_recall_f1([x.counts for x in outcomes]),
        "right_headword": rate(
            lambda mark, x: (x is not None and wordings.names(x.headword, mark.headword), True)
        ),
        "idioms_found": rate(
            lambda mark, x: (mark.label == "VID" and bool(x), mark.label == "VID")
        ),
    }
