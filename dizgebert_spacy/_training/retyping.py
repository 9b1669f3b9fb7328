"""Gold Docs as careless writers type them. spaCy's own augmenters lose the ids that hold the gaps.

Damage that the normaliser undoes without loss, such as markup or a wrong decoding, teaches nothing.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY, read_expressions, write_expressions
from .._turkish.spelling import lower, to_ascii, upper

_SPOKEN = [
    (re.compile(r"(?<=[ıiuü]yo)r(?=$|[dlms])"), ""),
    (re.compile(r"(?<=\w\w)acağım$"), "ıcam"),
    (re.compile(r"(?<=\w\w)eceğim$"), "icem"),
    (re.compile(r"(?<=[dt][ıiuü])ğ"), ""),
]


def retype(doc: Doc) -> Doc:
    return random.choice(_STYLES)(doc)


def _respelling(*changes: Callable[[str], str]) -> Callable[[Doc], Doc]:
    def respell(doc: Doc) -> Doc:
        words = [token.text for token in doc]
        for change in changes:
            words = list(map(change, words))
        return _rebuilt(doc, [[word] for word in words])

    return respell


def _spoken(word: str) -> str:
    for pattern, spoken in _SPOKEN:
        word = pattern.sub(spoken, word)
    return word


def _without_marks(doc: Doc) -> Doc:
    return _rebuilt(doc, [[] if token.is_punct else [lower(token.text)] for token in doc])


def _with_pause(doc: Doc) -> Doc:
    """An ellipsis inside an expression, or else after any word."""
    inside = [x.members[0] for x in read_expressions(doc, DEFAULT_KEY)]
    paused = random.choice(inside or range(len(doc) + 1))
    return _rebuilt(doc, [[token.text, *["..."] * (token.i == paused)] for token in doc])


def _rebuilt(doc: Doc, replacements: Sequence[list[str]]) -> Doc:
    """Each token becomes its replacements, of which the first takes its place in the spans."""
    words: list[str] = []
    spaces: list[bool] = []
    places = {}
    for token, own in zip(doc, replacements, strict=True):
        if own:
            places[token.i] = len(words)
            words += own
            spaces += [False] * (len(own) - 1) + [bool(token.whitespace_)]
        elif spaces:
            spaces[-1] = True
    retyped = Doc(doc.vocab, words=words, spaces=spaces)
    same_offsets = [x.idx for x in retyped] == [x.idx for x in doc]
    for key in doc.spans:
        moved = [
            replace(
                x,
                members=tuple(places[i] for i in x.members if i in places),
                extents=x.extents if same_offsets else (),
            )
            for x in read_expressions(doc, key)
        ]
        write_expressions(retyped, key, [x for x in moved if x.members])
    return retyped


# Typing without Turkish letters is the commonest habit.
_STYLES = [
    _respelling(lower, to_ascii),
    _respelling(to_ascii),
    _respelling(lower, _spoken, to_ascii),
    _respelling(upper, to_ascii),
    _respelling(lower, _spoken),
    _respelling(upper),
    _without_marks,
    _with_pause,
]
