"""What a training example teaches each stage.

Gold Docs have up to four span groups: `key` for figurative uses, `key_literal` for literal ones,
`key_none` for lexicon matches that were checked and are no expression, and `key_unknown` for words
whose status nobody checked. A Doc without `key` is unannotated, and one without `key_literal`
teaches stage 2 nothing.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.training import Example

from .._alignment import align_expressions
from .._annotations import LITERAL_SUFFIX, NONE_SUFFIX, UNKNOWN_SUFFIX, read_expressions
from .._expression import LABELS, Expression
from .._lexicon.index import MatchIndex
from .._lexicon.matcher import Match
from .._placing import covered_words, on_words
from .._stage1.scheme import UNKNOWN, Encoding, encode, mask
from .._stage2.judge import Case
from .._turkish.sentences import Sentence


class GoldSentence(NamedTuple):
    """Numbered by the sentence's words."""

    figurative: list[Expression]
    literal: list[Expression]
    none: list[Expression]
    unknown: set[int]
    teaches_stage2: bool

    def tags(self, length: int) -> Encoding:
        encoding = encode(self.figurative + self.literal, length)
        mask(encoding.tags, self.unknown)
        return encoding

    def match_truths(self, matches: Sequence[Match]) -> NDArray[np.int64]:
        """For each match 1 or 0, or unknown."""
        index = MatchIndex(matches)
        real = [(x, _own_match(x, index)) for x in self.figurative + self.literal]
        refused = {(x.members, x.headword) for x in self.none}
        truths = [
            0 if (match.members, match.entry.headword) in refused else self._truth(match, real)
            for match in matches
        ]
        return np.array(truths, dtype=np.int64)

    def _truth(self, match: Match, real: list[tuple[Expression, Match | None]]) -> int:
        if any(own is match for _, own in real):
            return 1
        words = set(match.members)
        if words.difference(*(expression.members for expression, _ in real)) & self.unknown:
            return UNKNOWN
        for expression, own in real:
            if len(words.intersection(expression.members)) > 1:
                # Another entry is the right one, unless the gold names none of them.
                named = own is not None and own.entry.headword == expression.headword
                return 0 if named or (own and own.members != match.members) else UNKNOWN
        return 0


class Gold:
    """One example's groups, on the pipeline's tokens."""

    def __init__(self, example: Example, key: str) -> None:
        self.is_annotated = key in example.reference.spans
        self._teaches_stage2 = key + LITERAL_SUFFIX in example.reference.spans
        self._figurative, misfits = align_expressions(example, _labelled(example, key))
        self._literal, more = align_expressions(example, _labelled(example, key + LITERAL_SUFFIX))
        self._none, _ = align_expressions(example, _read(example, key + NONE_SUFFIX))
        unknown = align_expressions(example, _read(example, key + UNKNOWN_SUFFIX))
        self._untaught = [x for x in (*misfits, *more, *unknown[0], *unknown[1]) if x.members]
        self.expression_count = len(self._figurative + self._literal + misfits + more)

    def of(self, sentence: Sentence) -> GoldSentence:
        groups = (self._figurative, self._literal, self._none)
        figurative, literal, none = (on_words(group, sentence) for group in groups)
        unknown = set() if self.is_annotated else set(range(len(sentence)))
        first, last = sentence.places[0].first_token, sentence.places[-1].last_token
        crossing = [
            x
            for x in self._figurative + self._literal
            if x.members[0] < first or last < x.members[-1]
        ]
        for expression in self._untaught + crossing:
            if expression.members[0] <= last and first <= expression.members[-1]:
                unknown.update(covered_words(expression, sentence))
        return GoldSentence(figurative, literal, none, unknown, self._teaches_stage2)


def judge_cases(
    sentences: Iterable[Sentence],
    matches: Iterable[Sequence[Match]],
    golds: Iterable[GoldSentence],
    labels: Sequence[str],
) -> tuple[list[Case], list[bool]]:
    """Stage 2's cases, and whether each candidate is literal."""
    cases, is_literal = [], []
    for sentence, found, gold in zip(sentences, matches, golds, strict=True):
        index, candidates = MatchIndex(found), []
        for literal, group in enumerate((gold.figurative, gold.literal)):
            for expression in group if gold.teaches_stage2 else ():
                if expression.label in labels:
                    match = _own_match(expression, index) or index.closest(expression)
                    candidates.append(expression.named_by(match) if match else expression)
                    is_literal.append(bool(literal))
        cases.append(Case(sentence.words, candidates))
    return cases, is_literal


def _own_match(expression: Expression, index: MatchIndex) -> Match | None:
    """The match of just these words: under the gold's headword, or else the most convincing."""
    same = [x for x in index.containing(expression) if x.members == expression.members]
    return min(same, key=lambda x: x.entry.headword != expression.headword, default=None)


def _read(example: Example, key: str) -> list[Expression]:
    return read_expressions(example.reference, key)


def _labelled(example: Example, key: str) -> list[Expression]:
    expressions = _read(example, key)
    if unknown := {expression.label for expression in expressions} - set(LABELS):
        raise ValueError(f"Spans in {key!r} must be labelled VID or LVC, not {sorted(unknown)}.")
    return expressions
