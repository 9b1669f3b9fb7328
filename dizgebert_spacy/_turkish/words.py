"""A Doc's words as they were meant. Nothing here changes the Doc."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, repeat
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from .damage import repair_encoding, repair_letters
from .draft import Draft, stretches
from .frequency import count
from .keyboard import likeliest_spelling, plainly_typed
from .layout import join_broken_words, remove_markup
from .morphology import CACHED_WORDS, LONGEST_WORD
from .pieces import pieces
from .run_together import Parts
from .spelling import is_visible, lookup_form, to_ascii, with_case_of
from .typing_habits import mend

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Text in which this finds nothing needs no repair.
_SUSPECT = re.compile(
    r"""[^a-zA-ZçğıöşüÇĞİÖŞÜâîû0-9\s.,;:!?"'’‘“”()%/…–—-]"""
    r"|['’‘]['’‘]|-(?<=\w-)\s|\d(?:(?<=[a-zçğıöşü]\d)|(?<=[a-zçğıöşü.,][.(]\d))"
)


class Word(NamedTuple):
    """A word or a mark. One token may hold several, and one may run over several tokens."""

    text: str
    start: int  # its own characters in `doc.text`, without the markup around it
    end: int
    first_token: int
    last_token: int


class Normalised(NamedTuple):
    text: str  # the Doc's
    words: list[Word]
    guessed: set[int]  # the words that were given Turkish letters
    sentence_starts: list[bool | None]  # for each token


def words_as_typed(doc: "Doc") -> list[Word]:
    """The visible tokens, as they stand."""
    return [
        Word(token.text, token.idx, token.idx + len(token), token.i, token.i)
        for token in doc
        if is_visible(token.text)
    ]


def normalise(doc: "Doc") -> Normalised:
    """The words in standard spelling, without markup. Clean text gives its visible tokens."""
    # Reading columns is several times quicker than making a Token of each.
    rows = doc.to_array(["ORTH", "SPACY", "SENT_START"]).T.tolist()
    tokens: list[str] = list(map(doc.vocab.strings.__getitem__, rows[0]))
    spaced = [token + " " if space else token for token, space in zip(tokens, rows[1], strict=True)]
    offsets = list(accumulate(map(len, spaced), initial=0))
    text = "".join(spaced)
    starts = [flag == 1 if flag else None for flag in rows[2]]
    draft = Draft(text)
    if _SUSPECT.search(text):
        for repair in (repair_encoding, remove_markup, repair_letters, join_broken_words):
            repair(draft)
    opening = [True, *map(_opens_after, tokens)]
    is_short = max(map(len, tokens), default=0) <= LONGEST_WORD
    if is_short and not draft.changed and all(map(_is_right, tokens, opening)):
        ends, numbers = map(add, offsets, map(len, tokens)), range(len(tokens))
        fields = zip(tokens, offsets, ends, numbers, numbers, strict=False)
        return Normalised(text, list(map(tuple.__new__, repeat(Word), fields)), set(), starts)
    return Normalised(text, *_mended(draft, tokens, offsets), starts)


def _mended(draft: Draft, tokens: list[str], offsets: list[int]) -> tuple[list[Word], set[int]]:
    def placed(word: str, start: int, end: int) -> Word:
        start, end = draft.starts[start], draft.ends[end - 1]
        first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1) - 1
        return Word(word, start, end, first, last)

    words: list[Word] = []
    typed: list[str] = []
    guessed: set[int] = set()
    opens = True
    for start, stretch, token in stretches(draft, tokens, offsets):
        if token is not None and len(stretch) <= LONGEST_WORD and _is_right(stretch, opens):
            offset = offsets[token]
            words.append(Word(stretch, offset, offset + len(stretch), token, token))
            typed.append(stretch)
            opens = _opens_after(stretch)
            continue
        for left, right in pieces(stretch, repaired=token is None):
            piece, done = stretch[left:right], 0
            for meant, end in _parts(piece, opens) or ((piece, len(piece)),):
                word = placed(meant, start + left + done, start + left + end)
                if words and word.start < words[-1].end:  # both from one ligature or entity
                    last = words[-1]
                    words[-1] = Word(last.text + meant, last.start, word.end, last[3], word[4])
                else:
                    if meant != piece[done:end] and to_ascii(meant) == to_ascii(piece[done:end]):
                        guessed.add(len(words))
                    words.append(word)
                    typed.append(piece[done:end])
                done = end
            opens = _opens_after(piece)
        opens = opens or "\n" in stretch
    if guessed:
        _respell_known_words(words, typed, guessed)
    return words, guessed


def _opens_after(word: str) -> bool:
    """Whether a capital after this word may be the sentence's, and so no sign of a name."""
    return word != "," and not word[-1].isalpha()


@lru_cache(maxsize=CACHED_WORDS)
def _is_right(token: str, opens: bool) -> bool:
    if token.isalpha() and (count(token) or (not opens and token.istitle())):
        return True
    is_whole = token.isalpha() or list(pieces(token, repaired=False)) == [(0, len(token))]
    return is_whole and not _parts(token, opens)


def _parts(typed: str, opens: bool) -> Parts:
    if not typed.isalpha():
        bare = typed.rstrip(".,;:!?…")  # as a Doc split at spaces has them
        parts = _parts(bare, opens) if bare.isalpha() else ()
        return (*parts, (typed[len(bare) :], len(typed))) if parts else ()
    word = lookup_form(typed)
    if len(word) != len(typed) or len(word) > LONGEST_WORD or not word.isalpha():
        return ()
    if typed.isupper():
        parts = mend(word, capitalised=len(word) < 5)
    elif typed[1:].islower() and (opens or typed[0].islower()):
        parts = mend(word, capitalised=typed[0].isupper())
    else:
        return ()
    starts = [0, *(end for _, end in parts)]
    return tuple(
        (with_case_of(typed[start:], meant), end)
        for start, (meant, end) in zip(starts, parts, strict=False)
    )


def _respell_known_words(words: list[Word], typed: list[str], guessed: set[int]) -> None:
    for i in plainly_typed(typed, guessed) - guessed:
        word = words[i]
        may_be_name = word.text.istitle() and i > 0 and not _opens_after(typed[i - 1])
        meant = likeliest_spelling(word.text, may_be_name=may_be_name)
        if meant != word.text and word.text == typed[i]:
            words[i] = word._replace(text=meant)
            guessed.add(i)
