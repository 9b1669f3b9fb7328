"""Words to word pieces, and long sequences to windows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from tokenizers import Tokenizer

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD, respellings
from .._turkish.spelling import normalize

_WORDS_AT_ONCE = 2048
_FINAL_STOP = re.compile(r"(?<=[^\W\d])\.$")
_Item = TypeVar("_Item")


class Window(NamedTuple):
    """Items `start:end` are read, and those in `keep_start:keep_end` are answered for."""

    start: int
    end: int
    keep_start: int
    keep_end: int

    @property
    def read(self) -> slice:
        return slice(self.start, self.end)

    @property
    def kept(self) -> slice:
        """The kept items, counted from the window's start."""
        return slice(self.keep_start - self.start, self.keep_end - self.start)


def windows(length: int, size: int) -> Iterator[Window]:
    """Cover a sequence so that each item is kept once, with context on both sides."""
    margin = size // 6
    kept = 0
    while kept < length:
        start = max(0, min(kept - margin, length - size))
        end = min(length, start + size)
        keep_end = length if end == length else end - margin
        yield Window(start, end, kept, keep_end)
        kept = keep_end


def in_parts(items: Iterable[_Item], count_words: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    """Group items in order. Memory stays flat because only one group has vectors at a time."""
    part: list[_Item] = []
    words = 0
    for item in items:
        part.append(item)
        words += count_words(item)
        if words >= _WORDS_AT_ONCE:
            yield part
            part, words = [], 0
    if part:
        yield part


class PieceTokenizer:
    """Gives every word at least one piece.

    With `normalize`, the encoder reads lower case, and unknown words get their Turkish
    letters back, so that results do not depend on how a text was typed.
    """

    def __init__(self, definition: str, *, normalize: bool) -> None:
        self.definition = definition
        self.normalize = normalize
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        empty = self._tokenizer.encode("").ids
        self.start_id, self.end_id = empty[0], empty[-1]
        # A text that spells out "[SEP]" is still text.
        self._tokenizer.encode_special_tokens = True
        self._unknown = tuple(self._pieces("\U0010fffd") or self._pieces("?"))
        self._space = self._tokenizer.token_to_id("▁")
        self._cached_split = lru_cache(maxsize=CACHED_WORDS)(self._split)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.definition, self.normalize)

    def __call__(self, words: Sequence[str]) -> list[tuple[int, ...]]:
        return [
            self._cached_split(word) if len(word) <= LONGEST_WORD else self._split(word)
            for word in words
        ]

    def strings(self, ids: Sequence[int]) -> list[str]:
        return [self._tokenizer.id_to_token(piece) or "" for piece in ids]

    def _split(self, word: str) -> tuple[int, ...]:
        if not self.normalize:
            return tuple(self._pieces(word)) or self._unknown
        # spaCy leaves the full stop on `bul.`, whose last piece must be the word's own.
        word = _FINAL_STOP.sub("", normalize(word))
        # Vocabularies number their pieces by frequency, so this picks the commonest spelling.
        pieces = min(
            map(self._pieces, respellings(word) or (word,)), key=lambda ids: (len(ids), sum(ids))
        )
        # In running text a mark follows its word without a space, and so without that piece.
        if len(pieces) > 1 and pieces[0] == self._space and not word[0].isalnum():
            del pieces[0]
        return tuple(pieces) or self._unknown

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word, add_special_tokens=False).ids


def _restore(definition: str, normalize: bool) -> PieceTokenizer:
    return PieceTokenizer(definition, normalize=normalize)
