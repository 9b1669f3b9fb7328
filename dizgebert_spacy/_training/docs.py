"""Gold Docs for the two stages, from marked sentences and from cupt files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .._annotations import (
    DEFAULT_KEY,
    LITERAL_SUFFIX,
    NONE_SUFFIX,
    UNKNOWN_SUFFIX,
    read_expressions,
    write_expressions,
)
from .._expression import LABELS, Expression
from .._formats.cupt import CuptSentence, read_cupt
from .._formats.marked import Mark, MarkedText
from .._lexicon.matcher import Match, Matcher, without_overlaps
from .._placing import on_tokens
from .._turkish.sentences import Sentence, split_sentences

LITERAL_KEY = DEFAULT_KEY + LITERAL_SUFFIX
NONE_KEY = DEFAULT_KEY + NONE_SUFFIX
UNKNOWN_KEY = DEFAULT_KEY + UNKNOWN_SUFFIX

_CHECKED = (DEFAULT_KEY, LITERAL_KEY, NONE_KEY)


def cupt_docs(path: Path, nlp: Language) -> Iterator[Doc]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from gold_cupt_docs(read_cupt(lines, str(path)), nlp)


def gold_cupt_docs(sentences: Iterable[CuptSentence], nlp: Language) -> Iterator[Doc]:
    for sentence in sentences:
        if sentence.words and sentence.annotated:
            doc = sentence.to_doc(nlp.vocab)
            listed = [replace(x, label=x.label.partition(".")[0]) for x in sentence.expressions]
            write_expressions(doc, DEFAULT_KEY, [x for x in listed if x.label in LABELS])
            yield _masked(doc, [x for x in listed if x.label not in LABELS])


def stage1_doc(marked: MarkedText, nlp: Language) -> Doc:
    doc = nlp.make_doc(marked.text)
    for key, use in {DEFAULT_KEY: "figurative", LITERAL_KEY: "literal", NONE_KEY: "none"}.items():
        if (expressions := _expressions(doc, marked, use)) or key == DEFAULT_KEY:
            write_expressions(doc, key, expressions)
    return _masked(doc, _expressions(doc, marked, "unknown"))


def mask_unjudged(doc: Doc, matcher: Matcher) -> Doc:
    """For a sentence of which only the marked matches were checked: any other may be right."""
    judged = {(x.members, x.headword) for key in _CHECKED for x in read_expressions(doc, key)}
    matches = (
        on_tokens(match.as_expression(), sentence)
        for sentence in split_sentences(doc)
        for match in matcher(sentence.words)
    )
    words = {i for x in matches if (x.members, x.headword) not in judged for i in x.members}
    return _masked(doc, [Expression(tuple(sorted(words)), "")] if words else [])


def mask_matches(doc: Doc, matcher: Matcher, is_unchecked: Callable[[Match], bool] = bool) -> Doc:
    """For a sentence whose marked words were checked, but no expression beside them."""
    marked = {i for key in _CHECKED for x in read_expressions(doc, key) for i in x.members}
    unchecked = (x for x, match in doc_matches(doc, matcher) if is_unchecked(match))
    return _masked(doc, [x for x in unchecked if marked.isdisjoint(x.members)])


def is_likely_nominal(match: Match) -> bool:
    return not (match.verbal or match.loose_words or match.gap)


def stage2_doc(marked: MarkedText, nlp: Language, negatives: Iterable[str] = ("literal",)) -> Doc:
    doc = nlp.make_doc(marked.text)
    write_expressions(doc, DEFAULT_KEY, _expressions(doc, marked, "figurative"))
    write_expressions(doc, LITERAL_KEY, _expressions(doc, marked, *negatives))
    return doc


def doc_matches(doc: Doc, matcher: Matcher) -> Iterator[tuple[Expression, Match]]:
    for sentence in split_sentences(doc):
        for match in without_overlaps(matcher(sentence.words)):
            yield on_tokens(replace(match.as_expression(), gloss=None), sentence), match


def mark_match(sentence: Sentence, match: Match, use: str) -> Mark:
    offsets = tuple((sentence.places[i].start, sentence.places[i].end) for i in match.members)
    return Mark(offsets, match.entry.label, use, match.entry.headword)


def _masked(doc: Doc, unknown: list[Expression]) -> Doc:
    if unknown:
        write_expressions(doc, UNKNOWN_KEY, read_expressions(doc, UNKNOWN_KEY) + unknown)
    return doc


def _expressions(doc: Doc, marked: MarkedText, *uses: str) -> list[Expression]:
    return [_expression(doc, mark) for mark in marked.marks if mark.use in uses]


def _expression(doc: Doc, mark: Mark) -> Expression:
    tokens = [
        token
        for token in doc
        if any(token.idx < end and start < token.idx + len(token) for start, end in mark.offsets)
    ]
    whole = mark.offsets == tuple((token.idx, token.idx + len(token)) for token in tokens)
    members = tuple(token.i for token in tokens)
    return Expression(
        members, mark.label, headword=mark.headword, extents=() if whole else mark.offsets
    )
