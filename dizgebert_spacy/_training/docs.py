"""Gold Docs for the two stages, from marked sentences and from cupt files."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .._annotations import (
    DEFAULT_KEY,
    LITERAL_SUFFIX,
    UNKNOWN_SUFFIX,
    read_expressions,
    write_expressions,
)
from .._expression import LABELS, Expression
from .._formats.cupt import read_cupt
from .._lexicon.matcher import Match, Matcher, without_overlaps
from .._turkish.sentences import split_sentences
from .marked import Mark, MarkedText

LITERAL_KEY = DEFAULT_KEY + LITERAL_SUFFIX
UNKNOWN_KEY = DEFAULT_KEY + UNKNOWN_SUFFIX


def cupt_docs(path: Path, nlp: Language, matcher: Matcher) -> Iterator[Doc]:
    """PARSEME marks verbal expressions only, so nominal idioms are of unknown status."""
    with path.open(encoding="utf-8-sig") as lines:
        for sentence in read_cupt(lines, str(path)):
            if not (sentence.words and sentence.annotated):
                continue
            doc = sentence.to_doc(nlp.vocab)
            listed = [replace(x, label=x.label.partition(".")[0]) for x in sentence.expressions]
            write_expressions(doc, DEFAULT_KEY, [x for x in listed if x.label in LABELS])
            nominal = [x for x, match in doc_matches(doc, matcher) if _is_likely_nominal(match)]
            others = [x for x in listed if x.label not in LABELS]
            write_expressions(doc, UNKNOWN_KEY, nominal + others)
            yield doc


def stage1_doc(marked: MarkedText, nlp: Language, matcher: Matcher) -> Doc:
    """Lexicon matches that the marks do not speak of are masked, not taught as O."""
    doc = nlp.make_doc(marked.text)
    write_expressions(doc, DEFAULT_KEY, _expressions(doc, marked, "figurative"))
    write_expressions(doc, LITERAL_KEY, _expressions(doc, marked, "literal"))
    judged = {member for mark in marked.marks for member in _expression(doc, mark).members}
    unjudged = [x for x, _ in doc_matches(doc, matcher) if judged.isdisjoint(x.members)]
    unknown = _expressions(doc, marked, "unknown")
    # A sentence without marks was written to hold no expression.
    write_expressions(doc, UNKNOWN_KEY, unknown + unjudged if marked.marks else [])
    return doc


def stage2_doc(marked: MarkedText, nlp: Language) -> Doc:
    """Stage 2 also learns to reject words that merely co-occur, in case stage 1 proposes them."""
    doc = nlp.make_doc(marked.text)
    write_expressions(doc, DEFAULT_KEY, _expressions(doc, marked, "figurative"))
    write_expressions(doc, LITERAL_KEY, _expressions(doc, marked, "literal", "none"))
    return doc


def for_stage2(docs: Iterable[Doc], held_out: Matcher) -> Iterator[Doc]:
    """The Docs that have an idiom to judge, and no trace of a held-out idiom."""
    for doc in docs:
        doc.spans.setdefault(LITERAL_KEY, [])
        marked = read_expressions(doc, DEFAULT_KEY) + read_expressions(doc, LITERAL_KEY)
        if any(x.label == "VID" for x in marked) and not any(doc_matches(doc, held_out)):
            yield doc


def doc_matches(doc: Doc, matcher: Matcher) -> Iterator[tuple[Expression, Match]]:
    for sentence in split_sentences(doc):
        for match in without_overlaps(matcher(sentence.words)):
            expression = replace(match.as_expression(), gloss=None)
            yield expression.renumbered(sentence.positions), match


def _is_likely_nominal(match: Match) -> bool:
    return not (match.verbal or match.loose_words or match.gap)


def _expressions(doc: Doc, marked: MarkedText, *uses: str) -> list[Expression]:
    return [_expression(doc, mark) for mark in marked.marks if mark.use in uses]


def _expression(doc: Doc, mark: Mark) -> Expression:
    members = tuple(
        token.i
        for token in doc
        if any(token.idx < end and start < token.idx + len(token) for start, end in mark.offsets)
    )
    return Expression(members, mark.label, headword=mark.headword)
