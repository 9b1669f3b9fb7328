"""cupt: the input's own rows where it has them, and the figurative uses in column 11."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from spacy.tokens import Span

from .._annotations import extents, read_span
from .._expression import Expression
from .._formats.cupt import CuptSentence, new_sentence, write_sentence
from .._formats.errors import InputError
from .._formats.record import Tagged
from .._turkish.sentences import split_sentences


def cupt_text(result: Tagged) -> str:
    return "".join(write_sentence(*sentence) for sentence in _sentences(result))


def _sentences(result: Tagged) -> Iterator[tuple[CuptSentence, list[Expression]]]:
    record, doc = result.record, result.doc
    if record.sentence is not None:
        if len(doc) != len(record.sentence.words):
            raise InputError(record.file, record.line, "the pipeline merged or split these words")
        yield record.sentence, [_without_markup(span) for span in result.idioms]
        return
    waiting = [_without_markup(span) for span in reversed(result.idioms)]
    for number, sentence in enumerate(split_sentences(doc, as_typed=True), start=1):
        positions = sentence.positions
        expressions = []
        while waiting and waiting[-1].members[0] <= positions[-1]:
            members = tuple(bisect_left(positions, member) for member in waiting[-1].members)
            expressions.append(replace(waiting.pop(), members=members))
        ends = [doc[i].idx + len(doc[i]) for i in positions]
        spaces = [not record.text[end : end + 1].strip() for end in ends]
        source = f"{quote(record.file, safe='/<>')}:{record.line}:{number}"
        yield new_sentence(sentence.words, spaces, source), expressions


def _without_markup(span: Span) -> Expression:
    expression, own = read_span(span), extents(span)
    tokens = (span.doc[member] for member in expression.members)
    members = (x.i for x in tokens if any(x.idx < b and a < x.idx + len(x) for a, b in own))
    return replace(expression, members=tuple(members))
