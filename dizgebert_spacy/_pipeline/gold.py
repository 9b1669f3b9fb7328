"""What a training example teaches each stage.

Gold Docs have up to three span groups: `key` for figurative uses, `key_literal` for literal
ones, and `key_unknown` for words whose status nobody checked. A Doc without `key` is
unannotated, and one without `key_literal` teaches stage 2 nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from spacy.training import Example

from .._alignment import align_expressions
from .._annotations import LITERAL_SUFFIX, UNKNOWN_SUFFIX, read_expressions
from .._expression import LABELS, Expression
from .._lexicon.linking import MatchIndex
from .._lexicon.matcher import Matcher
from .._models.judge import Candidate
from .._tagging.scheme import UNKNOWN, Tags, encode, mask
from .._turkish.sentences import Sentence, split_sentences


class GoldTags(NamedTuple):
    sentences: list[Sentence]
    tags: list[Tags]
    unaligned: int  # expressions that do not fit the pipeline's tokens and sentences
    inexpressible: int  # expressions that the two layers cannot hold


def gold_tags(example: Example, key: str) -> GoldTags:
    sentences = split_sentences(example.predicted)
    if key not in example.reference.spans:
        return GoldTags(sentences, [np.full((len(x), 2), UNKNOWN) for x in sentences], 0, 0)
    gold = _labelled(example, key) + _labelled(example, key + LITERAL_SUFFIX)
    aligned, misfits = align_expressions(example, gold)
    unknown = align_expressions(example, read_expressions(example.reference, key + UNKNOWN_SUFFIX))
    untaught = {
        member for x in [*aligned, *misfits, *unknown[0], *unknown[1]] for member in x.members
    }
    all_tags, placed, inexpressible = [], 0, 0
    for sentence in sentences:
        inside = _inside(sentence, aligned)
        tags, failed = encode(inside, len(sentence))
        mask(tags, (i for i, position in enumerate(sentence.positions) if position in untaught))
        all_tags.append(tags)
        placed += len(inside)
        inexpressible += len(failed)
    return GoldTags(sentences, all_tags, len(gold) - placed, inexpressible)


def gold_uses(
    examples: Iterable[Example], key: str, labels: Sequence[str], matcher: Matcher
) -> tuple[list[Candidate], list[bool]]:
    """Stage 2's candidates, and whether each is literal."""
    candidates, is_literal = [], []
    for example in examples:
        if key + LITERAL_SUFFIX not in example.reference.spans:
            continue
        sentences = split_sentences(example.predicted)
        for group in (key, key + LITERAL_SUFFIX):
            judged = [x for x in _labelled(example, group) if x.label in labels]
            aligned, _ = align_expressions(example, judged)
            for sentence in sentences:
                for expression in _inside(sentence, aligned):
                    match = MatchIndex(matcher(sentence.words)).closest(expression)
                    candidates.append(Candidate(sentence, expression.members, match))
                    is_literal.append(group != key)
    return candidates, is_literal


def _labelled(example: Example, key: str) -> list[Expression]:
    expressions = read_expressions(example.reference, key)
    if unknown := {expression.label for expression in expressions} - set(LABELS):
        raise ValueError(f"Spans in {key!r} must be labelled VID or LVC, not {sorted(unknown)}.")
    return expressions


def _inside(sentence: Sentence, expressions: Iterable[Expression]) -> list[Expression]:
    """The expressions that lie wholly in a sentence, numbered by its words."""
    numbers = {position: i for i, position in enumerate(sentence.positions)}
    return [
        replace(expression, members=tuple(numbers[member] for member in expression.members))
        for expression in expressions
        if all(member in numbers for member in expression.members)
    ]
