"""A Doc's words as they were meant. Nothing here changes the Doc."""

from typing import TYPE_CHECKING, NamedTuple

from .spelling import is_visible

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Word(NamedTuple):
    """A word or a mark. One token may hold several, and one may run over several tokens."""

    text: str
    start: int  # its own characters in `doc.text`, without the markup around it
    end: int
    first_token: int
    last_token: int


def words_as_typed(doc: "Doc") -> list[Word]:
    """The visible tokens, as they stand."""
    return [
        Word(token.text, token.idx, token.idx + len(token), token.i, token.i)
        for token in doc
        if is_visible(token.text)
    ]


def words_as_meant(doc: "Doc") -> list[Word]:
    return words_as_typed(doc)
