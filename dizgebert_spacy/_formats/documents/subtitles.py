"""Subtitles as sentences, which may run over several cues."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..block import Block
from .cues import read_cues

_SPEAKER = re.compile(r"(?:^|(?<=[.!?…]\s))\s*[-–—]+(?!\d)\s*", re.MULTILINE)
_FINAL = r"[.!?…♪\])][\"'”’»]*"
_ENDS = re.compile(_FINAL + "$")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])\s+(?=[\"“]?[A-ZÇĞİÖŞÜ])")
_ABBREVIATION = re.compile(r"\b(Dr|Prof|Doç|Av|Sn|Bn|Mr|Mrs|Ms|St|No|Hz|Alb|Yzb|[A-Z]|\d+)\.$")
_DOTS = ".… "
# The longest pause, in milliseconds, before a cue that goes on in lower case, or with a capital.
_PAUSE, _PAUSE_BEFORE_CAPITAL = 10_000, 1_500
_LONG_SENTENCE = 600  # Automatic captions have no full stops.


class _Piece(NamedTuple):
    text: str
    cue: int
    start: int
    pause: int
    is_new_speaker: bool


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    """A sentence's `line` is the number of its first cue."""
    first, text = None, ""
    for piece in _pieces(path, encoding):
        if first and _continues(text, piece):
            text = f"{text.rstrip(_DOTS) if text.endswith(('..', '…')) else text} "
            text += piece.text.lstrip(_DOTS)
            continue
        if first:
            yield _block(text, first)
        first, text = piece, piece.text
    if first:
        yield _block(text, first)


def _pieces(path: Path, encoding: str | None) -> Iterator[_Piece]:
    end = 0
    for cue in read_cues(path, encoding):
        for turn, words in enumerate(_SPEAKER.split("\n".join(cue.lines))):
            sentences = filter(None, _BETWEEN_SENTENCES.split(" ".join(words.split())))
            for index, sentence in enumerate(sentences):
                is_new_speaker = turn > 0 and not index
                yield _Piece(sentence, cue.number, cue.start, cue.start - end, is_new_speaker)
                end = cue.end


def _continues(text: str, piece: _Piece) -> bool:
    runs_on = piece.text[0].islower() or piece.text.startswith(("..", "…"))
    if (piece.is_new_speaker and not runs_on) or len(text) > _LONG_SENTENCE:
        return False
    if piece.pause > (_PAUSE if runs_on else _PAUSE_BEFORE_CAPITAL):
        return False
    if text.endswith(("..", "…")):
        return runs_on
    return not _ENDS.search(text) or bool(_ABBREVIATION.search(text[-8:]))


def _block(text: str, first: _Piece) -> Block:
    minutes, milliseconds = divmod(max(first.start, 0), 60_000)
    time = f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
    return Block(text, first.cue, {"time": time})
