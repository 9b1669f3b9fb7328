"""A tagged Doc as sentences, each cut into runs of text that belong to the same expressions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from .._annotations import LITERAL_SUFFIX, extents, read_span
from .._expression import Expression
from .._formats.block import describe_place
from .._formats.record import Tagged
from .._turkish.sentences import split_sentences


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    """One occurrence of an expression."""

    expression: Expression
    literal: bool


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    uses: tuple[Use, ...] = ()


class Excerpt(NamedTuple):
    """A tagged record as plain values."""

    file: str
    line: int
    place: str  # its page, time, sheet or chapter, if it has one
    words: int
    sentences: list[list[Run]]


def excerpt_of(result: Tagged) -> Excerpt:
    record, doc = result.record, result.doc
    words = sum(any(map(str.isalnum, token.text)) for token in doc)
    sentences = list(passages(doc, result.spans_key))
    return Excerpt(record.file, record.line, describe_place(record.place), words, sentences)


def passages(doc: Doc, spans_key: str) -> Iterator[list[Run]]:
    """The runs of each sentence. Gaps, markup and the spaces around an expression have no uses."""
    waiting = marked_runs(doc, spans_key)[::-1]
    text = doc.text
    for sentence in split_sentences(doc, as_typed=True):
        runs = []
        done, end = sentence.places[0].start, sentence.places[-1].end
        while waiting and waiting[-1][0] < end:
            start, stop, uses = waiting.pop()
            if stop > end:  # A span of the user's own may cross a sentence's end.
                waiting.append((end, stop, uses))
            start, stop = max(start, done), min(stop, end)
            runs += [Run(text[done:start]), Run(text[start:stop], uses)]
            done = max(done, stop)
        runs.append(Run(text[done:end]))
        yield [run for run in runs if run.text]


def marked_runs(doc: Doc, spans_key: str) -> list[tuple[int, int, tuple[Use, ...]]]:
    """Stretches of characters that belong to the same expressions, in order."""
    if spans_key not in doc.spans:
        raise ValueError(
            f"The Doc has no spans[{spans_key!r}]. Run dizgebert_idiom on it first, or pass the "
            "spans_key that the component writes."
        )
    changes: dict[int, list[Use]] = defaultdict(list)
    for key, literal in ((spans_key, False), (spans_key + LITERAL_SUFFIX, True)):
        for span in doc.spans.get(key, ()):
            use = Use(read_span(span), literal)
            for bound in chain.from_iterable(extents(span)):
                changes[bound].append(use)
    runs, text = [], doc.text
    active: list[Use] = []
    for start, end in pairwise(sorted(changes)):
        for use in changes[start]:
            active = [x for x in active if x is not use] if use in active else [*active, use]
        stretch = text[start:end]
        if active and stretch.strip():
            before, after = len(stretch) - len(stretch.lstrip()), len(stretch.rstrip())
            runs.append((start + before, start + after, tuple(active)))
    return runs
