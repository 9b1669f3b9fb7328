"""The component's scorer. An expression is right when its label and all its members are."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example

from .._alignment import align_expressions
from .._annotations import DEFAULT_KEY, UNKNOWN_SUFFIX, read_expressions
from .._expression import LABELS, Expression
from .._turkish.spelling import is_visible


def score_idioms(
    examples: Iterable[Example], *, spans_key: str = DEFAULT_KEY, **kwargs: Any
) -> dict[str, Any]:
    """Precision, recall and F: overall, for gappy expressions, and for each label.

    Unannotated Docs are left out, and so are wrong predictions on words of unknown status.
    """
    slices = {name: PRFScore() for name in ("all", "gappy", *LABELS)}
    annotated = [example for example in examples if spans_key in example.reference.spans]
    for example in annotated:
        for outcome, expression in outcomes(example, spans_key):
            names = ["all", expression.label] + ["gappy"] * _has_gap(expression, example)
            for name in names:
                score = slices.setdefault(name, PRFScore())
                setattr(score, outcome, getattr(score, outcome) + 1)
    overall, gappy = slices.pop("all").to_dict(), slices.pop("gappy").to_dict()
    scores: dict[str, Any] = {
        **overall,
        **{f"gappy_{measure}": value for measure, value in gappy.items()},
        "per_type": {label: score.to_dict() for label, score in slices.items()},
    }
    return {f"spans_{spans_key}_{name}": x if annotated else None for name, x in scores.items()}


def outcomes(example: Example, key: str, *, labelled: bool = True) -> list[tuple[str, Expression]]:
    """Each expression with tp, fp or fn. `labelled` says whether its label must be right too."""
    gold, misfits = align_expressions(example, read_expressions(example.reference, key))
    unsure = align_expressions(example, read_expressions(example.reference, key + UNKNOWN_SUFFIX))
    unknown = {member for group in unsure for x in group for member in x.members}
    expected = {Expression(x.members, x.label * labelled) for x in gold}
    found = {
        Expression(x.members, x.label * labelled) for x in read_expressions(example.predicted, key)
    }
    return [
        *(("tp", x) for x in found & expected),
        *(("fp", x) for x in found - expected if unknown.isdisjoint(x.members)),
        *(("fn", x) for x in [*(expected - found), *misfits]),
    ]


def _has_gap(expression: Expression, example: Example) -> bool:
    members = expression.members
    between = example.predicted[members[0] : members[-1]] if members else ()
    return any(token.i not in members and is_visible(token.text) for token in between)
