"""What is evaluated: a pipeline, or the lexicon's matcher alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from .._annotations import LITERAL_SUFFIX, read_expressions
from .._expression import Expression
from .._lexicon.matcher import Matcher, without_overlaps
from .._turkish.sentences import split_sentences

# The settings that protocols compare, and whether stage 2 counts in each.
STAGES = {"stage2_on": True, "stage2_off": False}


class Tokens(NamedTuple):
    """A text that a data set has already split."""

    words: list[str]
    spaces: list[bool] | None = None


class Prediction(NamedTuple):
    figurative: list[Expression]
    literal: list[Expression]

    def idioms(self, *, stage2: bool) -> list[Expression]:
        """Stage 2 only sorts stage 1's candidates, so one pass gives the result without it too."""
        return self.figurative if stage2 else self.figurative + self.literal


System = Callable[[Sequence[str | Tokens]], list[Prediction]]


def pipeline_system(nlp: Language, spans_key: str) -> System:
    keys = (spans_key, spans_key + LITERAL_SUFFIX)
    return lambda texts: [
        Prediction(*(read_expressions(doc, key) for key in keys))
        for doc in nlp.pipe(_docs(nlp, texts))
    ]


def dictionary_system(nlp: Language, matcher: Matcher) -> System:
    """Every match is an idiom; of overlapping ones, the most convincing. `nlp` only tokenizes."""
    return lambda texts: [Prediction(_matched(doc, matcher), []) for doc in _docs(nlp, texts)]


def _docs(nlp: Language, texts: Iterable[str | Tokens]) -> Iterator[Doc]:
    for text in texts:
        yield nlp.make_doc(text) if isinstance(text, str) else Doc(nlp.vocab, *text)


def _matched(doc: Doc, matcher: Matcher) -> list[Expression]:
    return [
        match.as_expression().renumbered(sentence.positions)
        for sentence in split_sentences(doc)
        for match in without_overlaps(matcher(sentence.words))
    ]
