"""Words to word pieces."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tokenizers import Tokenizer

from .._turkish.morphology import CACHED_WORDS, LONGEST_WORD, respellings
from .._turkish.spelling import normalize

_FINAL_STOP = re.compile(r"(?<=[^\W\d])\.$")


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
