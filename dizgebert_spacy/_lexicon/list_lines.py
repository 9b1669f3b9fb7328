"""The lines of an idiom list, parted into marker, wording and meaning."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .keys import INFINITIVES, words_of
from .notation import BRACKET, CASE_SUFFIX, is_aside

_MARKER = re.compile(
    rf"""(?: (?: \(?\d{{1,5}}(?:\.\d{{1,3}})*\s?[.)\]:\-–]+ | \d{{1,5}}(?:\.\d{{1,3}})+\s
            | \(?(?:[^\W\d_]|[IVXL]{{2,6}}|[ivx]{{2,4}})(?:\)|\.(?!\.)|[-–](?!\w)|\t) | \d{{1,5}}\t
            | (?!{CASE_SUFFIX})[^\w\s(\['"“.…]+ ) \s* ){{1,3}}""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d{1,5}(?=[\s.)\]:\-–])")
_BEFORE_MEANING = re.compile(r"\s*(?::|\t|\s-+|-+\s|[–—=→])[\s>]*")
# Idioms hold these marks too, so they part a line only after a verb and where nothing else does.
_AFTER_VERB = re.compile(
    r"(?<=m[ae]k)(?:\s?(?:[-;…]|\.+)|,(?=[^,;]*m[ae]k(?:[,;.]|$)))\s*(?=[^\W\d_])", re.I
)
_LAST_BRACKET = re.compile(r" \(([^()]*)\)$")


class ListLine(NamedTuple):
    wording: str  # still with its brackets and slashes
    meaning: str
    has_marker: bool  # a number or a bullet
    is_bracket_meaning: bool = False


def split_lines(texts: Sequence[str], have_meanings: Sequence[bool]) -> list[ListLine]:
    """What one line leaves open is settled by the others."""
    numbers = {int(found[0]) for text in texts if (found := _NUMBER.match(text))}
    lines = [
        split_line(_with_dotted_number(text, numbers), has_meaning=has_meaning)
        for text, has_meaning in zip(texts, have_meanings, strict=True)
    ]
    asides = ["" if has else _aside(x) for x, has in zip(lines, have_meanings, strict=True)]
    # One word in brackets is an alternative, except in a list that puts its meanings there.
    is_habit = sum(" " in aside for aside in asides) >= max(2, len(lines) / 3)
    return [
        ListLine(_LAST_BRACKET.sub("", line.wording), aside, line.has_marker, True)
        if " " in aside or (aside and is_habit)
        else line
        for line, aside in zip(lines, asides, strict=True)
    ]


def split_line(line: str, *, has_meaning: bool = False) -> ListLine:
    """has_meaning: Another cell of the row gives it."""
    line = line.strip()
    marker = _MARKER.match(line)
    line = line[marker.end() :] if marker else line
    outside = BRACKET.sub(lambda found: "_" * len(found[0]), line)
    cut = _BEFORE_MEANING.search(outside)
    if not (cut or has_meaning):
        after_words = re.match(r"\S+\s+\S", outside)
        cut = _AFTER_VERB.search(outside, after_words.end()) if after_words else None
    wording, meaning = (line[: cut.start()], line[cut.end() :]) if cut else (line, "")
    return ListLine(wording.strip(' *_"“”«»').rstrip(".;,"), meaning.strip(), bool(marker))


def is_marker(cell: str) -> bool:
    marker = _MARKER.match(text := cell.strip() + "\t")
    return not any(map(str.isalpha, text[marker.end() :] if marker else text))


def _with_dotted_number(text: str, numbers: set[int]) -> str:
    """A bare number belongs to the wording (40 dereden su getirmek) unless it counts the lines."""
    if found := re.match(r"(\d{1,5}) (\S+) (\S)", text):
        number, starts_sentence = int(found[1]), found[2].istitle() and found[3].islower()
        if number == 1 or starts_sentence or {number - 1, number + 1} & numbers:
            return text if _MARKER.match(text) else text.replace(" ", ". ", 1)
    return text


def _aside(line: ListLine) -> str:
    """The last bracket, if it follows a whole expression and may be its meaning."""
    found = None if line.meaning else _LAST_BRACKET.search(line.wording)
    words = words_of(line.wording[: found.start()]) if found else []
    if not found or len(words) < 2 or not is_aside(found[1], words):
        return ""
    completes_it = found[1].endswith(INFINITIVES) and not words[-1].endswith(INFINITIVES)
    return "" if completes_it else found[1].strip()
