"""Expressions between a sentence's words, which the stages count, and a Doc's tokens."""

from collections.abc import Iterable
from dataclasses import replace

from ._expression import Expression
from ._turkish.sentences import Sentence
from ._turkish.spelling import is_visible


def on_tokens(expression: Expression, sentence: Sentence) -> Expression:
    """Markup between two adjacent words goes with their tokens, so that it makes no gap."""
    doc = sentence.doc
    tokens: set[int] = set()
    extents: list[tuple[int, int]] = []
    whole_tokens = True
    for piece in expression.pieces:
        words = sentence.places[piece.start : piece.stop]
        span = doc[words[0].first_token : words[-1].last_token + 1]
        tokens.update(token.i for token in span if is_visible(token.text))
        text, own = span.text, [(words[0].start, words[0].end)]
        for word in words[1:]:
            between = text[own[-1][1] - span.start_char : word.start - span.start_char]
            own.append((word.start if is_visible(between) else own.pop()[0], word.end))
        whole_tokens = whole_tokens and own == [(span.start_char, span.end_char)]
        extents += own
    return replace(
        expression, members=tuple(sorted(tokens)), extents=() if whole_tokens else tuple(extents)
    )


def on_words(expressions: Iterable[Expression], sentence: Sentence) -> list[Expression]:
    """The expressions that lie wholly in a sentence."""
    first, last = sentence.places[0].first_token, sentence.places[-1].last_token
    placed = []
    for expression in expressions:
        if first <= expression.members[0] and expression.members[-1] <= last:
            members = covered_words(expression, sentence)
            placed += [replace(expression, members=members, extents=())] if members else []
    return placed


def covered_words(expression: Expression, sentence: Sentence) -> tuple[int, ...]:
    """A mark that only shares a member's token, like the full stop of `bul.`, is left out."""
    words = dict(enumerate(sentence.places))
    if expression.extents:
        return tuple(
            i
            for i, word in words.items()
            if any(word.start < end and start < word.end for start, end in expression.extents)
        )
    covered = [i for i, word in words.items() if word.first_token in expression.members]
    lettered = {words[i].first_token for i in covered if words[i].text[0].isalnum()}
    return tuple(
        i for i in covered if words[i].text[0].isalnum() or words[i].first_token not in lettered
    )
