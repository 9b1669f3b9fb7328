"""What is evaluated: a pipeline, or the lexicon's matcher alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from .._annotations import DEFAULT_KEY, LITERAL_SUFFIX, extents, read_span, write_expressions
from .._expression import Expression
from .._lexicon.matcher import Matcher, without_overlaps
from .._placing import on_tokens
from .._turkish.sentences import split_sentences
from .._turkish.spelling import lower, to_ascii, upper

# The settings that protocols compare, and whether stage 2 counts in each.
STAGES = {"stage2_on": True, "stage2_off": False}
RETYPINGS: dict[str, Callable[[str], str]] = {
    "lower_ascii": lambda text: to_ascii(lower(text)),
    "capitals": upper,
}


class Tokens(NamedTuple):
    """A sentence that a data set has already split. It stays one, as it does in `tag`."""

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
        Prediction(*(list(map(_located, doc.spans[key])) for key in keys))
        for doc in nlp.pipe(_docs(nlp, texts))
    ]


def dictionary_system(nlp: Language, matcher: Matcher) -> System:
    """Every match is an idiom; of overlapping ones, the most convincing. `nlp` only tokenizes."""
    return lambda texts: [Prediction(_matched(doc, matcher), []) for doc in _docs(nlp, texts)]


def _docs(nlp: Language, texts: Iterable[str | Tokens]) -> Iterator[Doc]:
    for text in texts:
        if isinstance(text, str):
            yield nlp.make_doc(text)
        else:
            starts: list[bool | int | None] = [i == 0 for i in range(len(text.words))]
            yield Doc(nlp.vocab, text.words, text.spaces, sent_starts=starts)


def _matched(doc: Doc, matcher: Matcher) -> list[Expression]:
    matched = [
        on_tokens(match.as_expression(), sentence)
        for sentence in split_sentences(doc)
        for match in without_overlaps(matcher(sentence.words))
    ]
    write_expressions(doc, DEFAULT_KEY, matched)
    return list(map(_located, doc.spans[DEFAULT_KEY]))


def _located(span: Span) -> Expression:
    """With its characters spelled out, for data sets that mark those."""
    return replace(read_span(span), extents=extents(span))
