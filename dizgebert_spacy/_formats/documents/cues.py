"""A subtitle file's cues in the order of time, with each spoken line once."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pysubs2

from ..decoding import name_of, read_whole
from ..errors import InputError

_LONGEST_FILE = 20_000_000  # characters
_LONGEST_LINE = 100_000  # ASS keeps a drawing on one. pysubs2 takes quadratic time over it.
_TAG = re.compile(r"</?[A-Za-z\d][^<>]{0,200}>")
_TIMING = re.compile(r"^[\d:., ]+-->", re.MULTILINE)
_LETTER = re.compile(r"[^\W\d]")
_ROLLING_PAUSE = 100  # milliseconds


class Cue(NamedTuple):
    number: int
    start: int
    end: int
    lines: tuple[str, ...]


def read_cues(path: Path, encoding: str | None) -> list[Cue]:
    source = read_whole(path, encoding, _LONGEST_FILE)
    if not source.strip():
        return []
    if max(map(len, source.split("\n"))) > _LONGEST_LINE:
        cause = f"a line is longer than the limit of {_LONGEST_LINE:,} characters"
        raise InputError(name_of(path), None, cause)
    try:
        events = pysubs2.SSAFile.from_string(_with_times_escaped(source))
    except (pysubs2.exceptions.Pysubs2Error, ValueError, LookupError) as error:
        raise InputError(
            name_of(path), None, "these are not SRT, WebVTT or ASS subtitles"
        ) from error
    cues = []
    for number, event in enumerate(events, start=1):
        # After a blank line WebVTT has notes and the next cue's name, which pysubs2 keeps.
        text = event.plaintext.partition("\n\n")[0] if events.format == "vtt" else event.plaintext
        lines = (" ".join(x.split()) for x in html.unescape(_TAG.sub("", text)).split("\n"))
        if (spoken := tuple(filter(None, lines))) and not (event.is_comment or event.is_drawing):
            cues.append(Cue(number, event.start, event.end, spoken))
    return _unrolled(list(_without_layers(sorted(cues, key=lambda cue: cue.start))))


def _with_times_escaped(source: str) -> str:
    """In SRT and WebVTT, pysubs2 takes any line with two times in it for a cue's start."""
    if not _TIMING.search(source):
        return source
    return "\n".join(
        re.sub(r"(?<=\d):(?=\d)", "&#58;", x) if "-->" not in x and _LETTER.search(x) else x
        for x in source.split("\n")
    )


def _without_layers(cues: list[Cue]) -> Iterator[Cue]:
    """A shadow or an outline is the same text, shown at the same time."""
    shown: dict[tuple[str, ...], Cue] = {}
    for cue in cues:
        other = shown.get(cue.lines)
        if not other or (cue.start > other.start and cue.end > other.end):
            shown[cue.lines] = cue
            yield cue


def _unrolled(cues: list[Cue]) -> list[Cue]:
    """In rolling captions most cues start with the last lines of the one before."""
    kept = [0, *(_lines_kept(a, b) for a, b in pairwise(cues))][: len(cues)]
    rolled = list(zip(cues, kept, strict=True))
    repeats = sum(map(bool, kept))
    if repeats < max(2, len(cues) / 3) or not any(0 < n < len(x.lines) for x, n in rolled):
        return cues
    return [cue._replace(lines=cue.lines[count:]) for cue, count in rolled]


def _lines_kept(last: Cue, cue: Cue) -> int:
    if cue.start - last.end > _ROLLING_PAUSE:
        return 0
    # Of several lines the last is new, even if it says the same.
    most = min(max(len(cue.lines) - 1, 1), 3)
    return next((n for n in range(most, 0, -1) if last.lines[-n:] == cue.lines[:n]), 0)
