"""Gold expressions on the tokens that a pipeline made of the same text."""

from collections.abc import Iterable
from dataclasses import replace

from spacy.training import Example

from ._expression import Expression
from ._turkish.spelling import is_visible


def align_expressions(
    example: Example, expressions: Iterable[Expression]
) -> tuple[list[Expression], list[Expression]]:
    """Renumber members by the predicted tokens: those that fit, and those that do not.

    A token may bring along marks, as `bul.` does, but not another word.
    """
    predicted, reference = example.predicted, example.reference
    same_text = predicted.text == reference.text
    fitting, misfits = [], []
    for expression in expressions:
        to_predicted, to_reference = example.alignment.y2x, example.alignment.x2y
        covered = {int(i) for member in expression.members for i in to_predicted[member]}
        members = tuple(sorted(i for i in covered if is_visible(predicted[i].text)))
        extra = {int(i) for member in members for i in to_reference[member]}
        extra -= set(expression.members)
        extents = expression.extents if same_text else ()
        if members and not any(reference[i].text[0].isalnum() for i in extra):
            fitting.append(replace(expression, members=members, extents=extents))
        else:
            misfits.append(replace(expression, members=members, extents=extents))
    return fitting, misfits
