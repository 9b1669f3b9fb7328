"""Which expressions a model met in training."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .._annotations import DEFAULT_KEY, LITERAL_SUFFIX, read_expressions
from .._formats.docbin import read_docbin
from .._turkish.morphology import Verb, readings
from .._turkish.spelling import lookup_form

_Lemmas = tuple[frozenset[str], ...]  # each word's possible lemmas


class SeenLemmas:
    """The shared task's test: training marks an expression with the same lemmas, in any order.

    Lemmas come from the analyser, so the files need only forms.
    """

    def __init__(self, expressions: Iterable[Sequence[str]]) -> None:
        self._by_lemma: dict[str, set[_Lemmas]] = defaultdict(set)
        for expression in map(_lemmas, expressions):
            for lemma in frozenset().union(*expression):
                self._by_lemma[lemma].add(expression)

    def __contains__(self, words: Sequence[str]) -> bool:
        own = _lemmas(words)
        return any(
            len(own) == len(other) and _covers(own, other) and _covers(other, own)
            for lemma in own[0]
            for other in self._by_lemma.get(lemma, ())
        )


class TrainingMarks(NamedTuple):
    headwords: set[str]
    unnamed: set[tuple[str, ...]]  # the words of spans without a headword


def read_training_marks(folder: Path) -> TrainingMarks:
    """Literal uses count, because stage 1 learns from them too."""
    paths = sorted(folder.glob("*.spacy"))
    if not paths:
        raise ValueError(f"{folder} is not a folder with .spacy files.")
    marks = TrainingMarks(set(), set())
    for doc in (doc for path in paths for doc in read_docbin(path)):
        for key in (DEFAULT_KEY, DEFAULT_KEY + LITERAL_SUFFIX):
            for expression in read_expressions(doc, key):
                if expression.headword:
                    marks.headwords.add(expression.headword)
                else:
                    marks.unnamed.add(tuple(doc[i].text for i in expression.members))
    return marks


def _lemmas(words: Sequence[str]) -> _Lemmas:
    return tuple(
        frozenset(f"{x.root}-" if isinstance(x, Verb) else x.stem for x in readings(form))
        or frozenset({form})
        for form in map(lookup_form, words)
    )


def _covers(one: _Lemmas, other: _Lemmas) -> bool:
    return all(any(word & candidate for candidate in other) for word in one)
