"""Dodiom: idiomatic against other uses of the same two words. Intervals are over idioms."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._expression import Expression
from .estimates import Bootstrap, Results, Row, Values, sum_by
from .files import list_cell, read_items
from .systems import STAGES, Prediction, System, Tokens

SWEEP = {f"threshold_{step / 20:.2f}": step / 20 for step in range(1, 20)}


class Submission(NamedTuple):
    idiom: str
    words: list[str]
    target: tuple[int, int]  # in the idiom's order, so it may descend
    idiomatic: bool


def read_dodiom(path: Path) -> list[Submission]:
    submissions = read_items(path, ("idiom", "category", "idiom_indices", "words"), _submission)
    if not submissions:
        raise ValueError(f"{path} holds no sentences.")
    return submissions


def score_dodiom(submissions: Sequence[Submission], system: System) -> Results:
    predictions = system([Tokens(x.words) for x in submissions])
    results: Results = {}
    rules = {"": _shares_word, "reference_": _reference_hit, "both_words_": _has_both_words}
    for prefix, rule in rules.items():
        for name, stage2 in STAGES.items():
            hits = [
                any(rule(x, submission.target) for x in prediction.idioms(stage2=stage2))
                for submission, prediction in zip(submissions, predictions, strict=True)
            ]
            results[prefix + name] = _rates(submissions, hits)
    if any(x.literal_prob is not None for p in predictions for x in p.idioms(stage2=False)):
        needed = np.array(list(map(_lowest_threshold, submissions, predictions)))
        results |= {name: _rates(submissions, needed <= limit) for name, limit in SWEEP.items()}
    results["size"] = {
        "idioms": len({x.idiom for x in submissions}),
        "sentences": len(submissions),
        "idiomatic": sum(x.idiomatic for x in submissions),
    }
    return results


def _submission(row: dict[str, str]) -> Submission:
    words, target = list_cell(row, "words", str), list_cell(row, "idiom_indices", int)
    if len(target) != 2 or not all(0 <= index < len(words) for index in target):
        raise ValueError("idiom_indices must be two positions in words, counted from 0")
    category = row["category"].lower()
    if category not in ("idiom", "nonidiom"):
        raise ValueError(f"category must be idiom or nonidiom, not {row['category']!r}")
    return Submission(row["idiom"], words, (target[0], target[1]), category == "idiom")


def _shares_word(expression: Expression, target: tuple[int, int]) -> bool:
    return not set(target).isdisjoint(expression.members)


def _has_both_words(expression: Expression, target: tuple[int, int]) -> bool:
    """Another expression with one of the words, often a real one, is no hit."""
    return set(target).issubset(expression.members)


def _reference_hit(expression: Expression, target: tuple[int, int]) -> bool:
    """The reference looks at the first piece alone, and does not sort the target."""
    piece = expression.pieces[0]
    return piece.start <= target[1] and piece.stop > target[0]


def _lowest_threshold(submission: Submission, prediction: Prediction) -> float:
    """The sentence is a hit at this threshold and above. An unjudged candidate always stays."""
    near = (x for x in prediction.idioms(stage2=False) if _shares_word(x, submission.target))
    return min((x.literal_prob or 0.0 for x in near), default=np.inf)


_MEASURES: dict[str, Callable[..., Values]] = {
    "balanced_accuracy": lambda tp, fn, fp, tn: (tp / (tp + fn) + tn / (fp + tn)) / 2,
    "sensitivity": lambda tp, fn, fp, tn: tp / (tp + fn),
    "false_positives": lambda tp, fn, fp, tn: fp / (fp + tn),
}


def _rates(submissions: Sequence[Submission], hits: ArrayLike) -> Row:
    hit, idiomatic = np.asarray(hits), np.array([x.idiomatic for x in submissions])
    cells = [idiomatic & hit, idiomatic & ~hit, ~idiomatic & hit, ~idiomatic & ~hit]
    sample = Bootstrap(sum_by([x.idiom for x in submissions], np.column_stack(cells)))
    return {name: sample.estimate(measure) for name, measure in _MEASURES.items()}
