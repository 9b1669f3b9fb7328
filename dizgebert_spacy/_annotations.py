"""How expressions are stored in a Doc.

A span's `id_` lists its members as offsets from its start ("0,2"), since the id is the one
free field that survives a default DocBin and `Doc.from_docs`. Where the tokens hold more than the
members, their own characters follow ("0,1:0-6,7-12"). Scores and glosses lie in `doc.user_data`,
under keys shaped like spaCy's own so that `Doc.from_docs` moves them along.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from spacy.tokens import Doc, Span, Token

from ._expression import Expression
from ._turkish.spelling import is_visible

DEFAULT_KEY = "idioms"
LITERAL_SUFFIX = "_literal"
UNKNOWN_SUFFIX = "_unknown"
NONE_SUFFIX = "_none"

_ID = re.compile(r"(\d+(?:,\d+)*)(?::(\d+-\d+(?:,\d+-\d+)*))?(?:@.*)?", re.ASCII | re.DOTALL)
_DETAILS = "idiom_details"
_TAGS = "idiom_tags"
_UNTAGGED = ("O", "o")


def write_expressions(doc: Doc, key: str, expressions: Iterable[Expression]) -> None:
    """Replace a span group. Members are token indices."""
    ordered = sorted(expressions, key=lambda expression: (expression.members, expression.label))
    doc.spans[key] = [_write_span(doc, key, expression) for expression in ordered]


def read_expressions(doc: Doc, key: str) -> list[Expression]:
    """The expressions of a span group, or none if the Doc lacks it."""
    return [read_span(span) for span in doc.spans.get(key, ())]


def read_span(span: Span) -> Expression:
    score, literal_prob, gloss = _details(span)
    gloss = (gloss[0], gloss[1]) if gloss else None
    own = _stored_extents(span)
    return Expression(members(span), span.label_, score, literal_prob, span.kb_id_, gloss, own)


def members(span: Span) -> tuple[int, ...]:
    """The token indices of an expression's words. A span without our id has no gaps."""
    _check_tokens(span)
    if offsets := _ID.fullmatch(span.id_):
        listed = tuple(span.start + int(offset) for offset in offsets[1].split(","))
        ascending = list(listed) == sorted(set(listed))
        if ascending and (listed[0], listed[-1]) == (span.start, span.end - 1):
            return listed
    return tuple(token.i for token in span if is_visible(token.text))


def segments(span: Span) -> list[Span]:
    doc = span.doc
    runs: list[list[int]] = []
    for member in members(span):
        if runs and not any(is_visible(token.text) for token in doc[runs[-1][1] : member]):
            runs[-1][1] = member + 1
        else:
            runs.append([member, member + 1])
    return [Span(doc, start, end, span.label) for start, end in runs]


def extents(span: Span) -> tuple[tuple[int, int], ...]:
    """Where the members' own characters lie in the text, without the markup around them."""
    pieces = segments(span)
    return _stored_extents(span) or tuple((piece.start_char, piece.end_char) for piece in pieces)


def piece_texts(span: Span) -> list[str]:
    """The members' own characters, a string for each unbroken piece."""
    text, origin, own = span.text, span.start_char, extents(span)
    return [
        " ".join(text[a - origin : b - origin] for a, b in own if x.start_char <= a < x.end_char)
        for x in segments(span)
    ]


def write_tags(doc: Doc, tags: Mapping[int, tuple[str, str]]) -> None:
    """Replace the tags of all tokens; those left out are outside any expression."""
    for key in [key for key in doc.user_data if isinstance(key, tuple) and key[1:2] == (_TAGS,)]:
        del doc.user_data[key]
    for index, pair in tags.items():
        _user_data(doc)["._.", _TAGS, doc[index].idx, None] = pair


def install_extensions(*, force: bool) -> None:
    """Without `force`, an extension that someone else has given one of our names stays."""
    extensions: list[tuple[Any, str, Any]] = [
        (Span, "gappy", _is_gappy),
        (Span, "segments", segments),
        (Span, "idiom_score", _idiom_score),
        (Span, "literal_prob", _literal_prob),
        (Span, "gloss", _gloss),
        (Token, _TAGS, _idiom_tags),
    ]
    for owner, name, getter in extensions:
        if force or not owner.has_extension(name):
            owner.set_extension(name, getter=getter, force=True)


def _check_tokens(span: Span) -> None:
    """Retokenizing leaves a group's spans with their old token indices and characters."""
    doc = span.doc
    if span.start < span.end and (
        span.end > len(doc)
        or span.start_char != doc[span.start].idx
        or span.end_char != doc[span.end - 1].idx + len(doc[span.end - 1])
    ):
        raise ValueError(
            "Tokens were merged or split after dizgebert_idiom ran, so its spans cover other "
            "words. Put pipes such as merge_entities before it, or tag the Doc again."
        )


def _stored_extents(span: Span) -> tuple[tuple[int, int], ...]:
    stored = _ID.fullmatch(span.id_)
    bounds = [x.split("-") for x in stored[2].split(",")] if stored and stored[2] else []
    return tuple((span.start_char + int(a), span.start_char + int(b)) for a, b in bounds)


def _write_span(doc: Doc, key: str, expression: Expression) -> Span:
    start = expression.members[0]
    span_id = ",".join(str(member - start) for member in expression.members)
    if expression.extents:
        origin = doc[start].idx
        span_id += ":" + ",".join(f"{a - origin}-{b - origin}" for a, b in expression.extents)
    # Two components may score the same words differently, so their spans need different ids.
    if (owner := key.removesuffix(LITERAL_SUFFIX)) != DEFAULT_KEY:
        span_id += f"@{owner}"
    end = expression.members[-1] + 1
    span = Span(doc, start, end, expression.label, kb_id=expression.headword, span_id=span_id)
    details = (expression.score, expression.literal_prob, expression.gloss)
    if details != (None, None, None) or _details_key(span) in doc.user_data:
        _user_data(doc).setdefault(_details_key(span), {})[_identity(span)] = details
    return span


def _user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy declares the keys as strings, though its own are tuples."""
    return doc.user_data


def _details_key(span: Span) -> tuple[str, str, int, int]:
    return ("._.", _DETAILS, span.start_char, span.end_char)


def _identity(span: Span) -> str:
    return f"{span.label_} {span.id_}"


def _details(span: Span) -> tuple[Any, Any, Any]:
    by_identity = _user_data(span.doc).get(_details_key(span), {})
    return by_identity.get(_identity(span), (None, None, None))


def _is_gappy(span: Span) -> bool:
    return len(segments(span)) > 1


def _idiom_score(span: Span) -> float | None:
    return _details(span)[0]


def _literal_prob(span: Span) -> float | None:
    return _details(span)[1]


def _gloss(span: Span) -> dict[str, str] | None:
    gloss = _details(span)[2]
    return {"tr": gloss[0], "en": gloss[1]} if gloss else None


def _idiom_tags(token: Token) -> tuple[str, ...]:
    return tuple(_user_data(token.doc).get(("._.", _TAGS, token.idx, None), _UNTAGGED))


# At import, so that spawned workers and programs that only read Docs have them too.
install_extensions(force=False)
