"""PARSEME: the shared task's scores, and ours with labels. Stage 2 is off."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .._expression import LABELS, Expression
from .._formats.cupt import CuptSentence, read_cupt
from .._formats.decoding import find_fault, name_of, read_lines
from .._formats.errors import InputError
from .estimates import Results, agreement, f1_loss, precision_recall_f1
from .overlap import OUTCOMES, Members, outcomes, shared_words
from .seen import SeenLemmas
from .systems import RETYPINGS, System, Tokens

_Slice = Callable[["_Marked"], bool]


class _Marked(NamedTuple):
    """The shared task's script compares rows, among which are the stems of derived words."""

    rows: tuple[int, ...]
    label: str
    words: list[str]
    gappy: bool
    discontinuous: bool


class _Tagged(NamedTuple):
    gold: list[_Marked]
    predicted: list[_Marked]


def read_parseme(path: Path) -> list[CuptSentence]:
    name = name_of(path)
    sentences = [x for x in read_cupt(read_lines(path), name) if x.words]
    if not sentences:
        raise ValueError(f"{path} holds no sentences.")
    for sentence in sentences:
        if fault := find_fault("\n".join(sentence.lines), name, sentence.first_line):
            raise fault
        if not sentence.annotated:
            cause = "this sentence is not annotated: column 11 needs * or a code such as 1:VID"
            raise InputError(name, sentence.first_line, cause)
    return sentences


def score_parseme(
    sentences: Sequence[CuptSentence],
    system: System,
    *,
    train: Sequence[CuptSentence] | None = None,
    retyped: bool = False,
) -> Results:
    tagged = _tag(sentences, system, str)
    slices: dict[str, _Slice] = {
        "gappy": lambda x: x.gappy,
        "discontinuous": lambda x: x.discontinuous,
    }
    if train is not None:
        seen = SeenLemmas([s.words[i] for i in x.members] for s in train for x in s.expressions)
        slices["unseen"] = lambda x: x.words not in seen
    member_sets = [(_member_sets(x.gold), _member_sets(x.predicted)) for x in tagged]
    counts = {
        "expression": _counts(tagged),
        "token": [_token_counts(*sets) for sets in member_sets],
        **{name: _counts(tagged, keep) for name, keep in slices.items()},
        "labelled": _counts(tagged, labelled=True),
        **{f"labelled_{x}": _counts(tagged, _has_label(x), labelled=True) for x in LABELS},
        **{f"labelled_{x}": _counts(tagged, keep, labelled=True) for x, keep in slices.items()},
    }
    results = {name: precision_recall_f1(rows) for name, rows in counts.items()}
    totals = sum((outcomes(*sets) for sets in member_sets), Counter[str]())
    results["breakdown"] = {outcome: totals[outcome] for outcome in OUTCOMES}
    for name, retype in RETYPINGS.items() if retyped else ():
        changed = _tag(sentences, system, retype)
        results[name] = f1_loss(counts["expression"], _counts(changed))
        results[f"labelled_{name}"] = f1_loss(counts["labelled"], _counts(changed, labelled=True))
    return results


def _tag(
    sentences: Sequence[CuptSentence], system: System, retype: Callable[[str], str]
) -> list[_Tagged]:
    predictions = system([Tokens(list(map(retype, x.words)), x.spaces) for x in sentences])
    return [
        _Tagged(
            list(map(partial(_marked, sentence), sentence.expressions, sentence.marked_rows)),
            [
                _marked(sentence, x, tuple(sentence.word_rows[i] for i in x.members))
                for x in prediction.idioms(stage2=False)
            ],
        )
        for sentence, prediction in zip(sentences, predictions, strict=True)
    ]


def _marked(sentence: CuptSentence, expression: Expression, rows: tuple[int, ...]) -> _Marked:
    between = (i for i in range(rows[0], rows[-1]) if i not in rows)
    return _Marked(
        rows,
        expression.label.partition(".")[0],
        [sentence.words[i] for i in expression.members],
        expression.gappy,
        discontinuous=any(sentence.lines[i].partition("\t")[0].isdigit() for i in between),
    )


def _counts(
    tagged: Sequence[_Tagged], keep: _Slice = lambda x: True, *, labelled: bool = False
) -> list[tuple[int, int, int]]:
    """As in the shared task, a slice filters the gold and the predictions alike."""

    def kept(expressions: list[_Marked]) -> set[Hashable]:
        return {(x.rows, x.label if labelled else "") for x in expressions if keep(x)}

    return [agreement(kept(x.gold), kept(x.predicted)) for x in tagged]


def _has_label(label: str) -> _Slice:
    return lambda x: x.label == label


def _member_sets(expressions: list[_Marked]) -> set[Members]:
    return {frozenset(x.rows) for x in expressions}


def _token_counts(gold: set[Members], predicted: set[Members]) -> tuple[int, int, int]:
    return shared_words(gold, predicted), sum(map(len, gold)), sum(map(len, predicted))
