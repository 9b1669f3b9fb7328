"""From lines on pages to paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from ..plain_text import SENTENCE_END
from .page_lines import Line

_BULLET = re.compile(r"([•▪◦‣–—-]|[^\W\d]\))\s")
# Before a small letter, a number with a full stop is an ordinal.
_MARKER = re.compile(r"(\(?\d{1,3}|\([^\W\d])\)\s|\d{1,3}\.\s(?![a-zçğıöşü])")
_PUNCTUATION = re.compile(r"[^\W\d]{2}[.!?…]")
_HYPHENATED = re.compile(r"\xad$|[^\W\d][-‐]$|['’][-‐]$")
_WORD_BREAK = re.compile(r"\xad\n|(?<=[^\W\d]|['’])[-‐]\n(?=['’]?[a-zçğıöşüâîû]|[A-ZÇĞİÖŞÜ]{2})")
_WIDE = 35  # characters
_NEAR_LINES = 3  # that show where a column's edge is
_INTERRUPTIONS = 8  # footnotes and captions that may stand inside a paragraph
_LONG_PARAGRAPH = 300  # lines


def line_spacing(pages: Sequence[Sequence[Line]]) -> float:
    """In line heights, where a sentence runs on."""
    steps = [
        (a.bottom - b.bottom) / a.height
        for page in pages
        for a, b in pairwise(page)
        if a.bottom > b.bottom and _runs_on(a, b)
    ]
    return min(median_low(steps), 2.5) if steps else 1.2


def paragraphs(
    lines: Sequence[Line], asides: set[Line], spacing: float
) -> Iterator[tuple[int, str]]:
    """Each with the page on which it starts. The text flows around the `asides`."""
    flows = defaultdict(list)
    for line in lines:
        flows[line.page if line in asides else None].append(line)
    order = {line: index for index, line in enumerate(lines)}
    found = (x for flow in flows.values() for x in _gathered(flow, spacing))
    for paragraph in sorted(found, key=lambda x: order[x[0]]):
        yield paragraph[0].page, _joined(paragraph)


def _gathered(lines: Sequence[Line], spacing: float) -> list[list[Line]]:
    found: list[list[Line]] = []
    endings: list[list[Line]] = []  # each block's last paragraph
    for block in _blocks(lines, spacing):
        if _is_list(block):
            parts = [[x] for x in block]
            found += parts
        else:
            parts = list(_split(block))
            if resumed := _resumed(endings[-_INTERRUPTIONS:], block[0]):
                resumed += parts[0]
                parts[0] = resumed
            found += parts[1:] if resumed else parts
        endings.append(parts[-1])
    return found


def _resumed(earlier: Sequence[list[Line]], line: Line) -> list[Line] | None:
    """Within a column, a paragraph goes on only past lines of another size."""
    is_new_column = bool(earlier) and _is_new_column(earlier[-1][-1], line)
    for paragraph in reversed(earlier):
        if _is_same_size(paragraph[-1], line):
            if _resumes(paragraph, line, is_next=paragraph is earlier[-1]):
                return paragraph
            if not is_new_column and not _is_new_column(paragraph[-1], line):
                break
    return None


def _blocks(lines: Sequence[Line], spacing: float) -> list[list[Line]]:
    """Runs of lines that stand one under another, up to a gap or a sentence's short last line."""
    blocks = [[x] for x in lines[:1]]
    for last, line in pairwise(lines):
        height = last.height if _is_same_size(last, line) else max(last.height, line.height)
        is_close = last.bottom - line.bottom <= 1.25 * spacing * height
        is_under = is_close and not _is_new_column(last, line)
        edge = max(x.right for x in (*blocks[-1][-_NEAR_LINES:], line))
        has_ended = SENTENCE_END.search(last.text) and _stops_short(last, line, edge)
        if has_ended or not (is_under and (_is_same_size(last, line) or _runs_on(last, line))):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _is_list(block: Sequence[Line]) -> bool:
    """A list's longest item would pass for the column's edge, so a list is told as a whole."""
    if len(block) < 3 or any(_PUNCTUATION.search(x.text) or _is_hyphenated(x) for x in block):
        return False
    edge = max(x.right for x in block)
    if any(_runs_on(a, b) and not _stops_short(a, b, edge) for a, b in pairwise(block)):
        return False
    short = sum(_stops_short(a, b, edge) for a, b in pairwise(block))
    is_narrow = all(len(x.text) < _WIDE for x in block)
    return not any(_is_item(x) for x in block) and (is_narrow or 2 * short >= len(block) - 1)


def _split(block: Sequence[Line]) -> Iterator[list[Line]]:
    paragraph = [block[0]]
    for index, line in enumerate(block[1:], start=1):
        if not _follows(paragraph, block[index : index + _NEAR_LINES]):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _follows(paragraph: list[Line], coming: Sequence[Line]) -> bool:
    last, line = paragraph[-1], coming[0]
    if _opens_item(paragraph, line):
        return False
    if SENTENCE_END.search(last.text):
        is_indented = line.left > last.left + last.height / 2
        return not (is_indented or len(paragraph) > _LONG_PARAGRAPH)
    # Beside a picture a column is narrower, so the lines above and below must both be longer.
    above = paragraph[-_NEAR_LINES - 1 : -1] or coming
    edge = min(max(x.right for x in near) for near in (above, coming))
    return _is_hyphenated(last) or not _stops_short(last, line, edge)


def _resumes(paragraph: list[Line], line: Line, is_next: bool) -> bool:
    """After a gap, a note, or the end of a column or a page."""
    last = paragraph[-1]
    if SENTENCE_END.search(last.text) or _opens_item(paragraph, line):
        return False
    edge = max(x.right for x in paragraph[-_NEAR_LINES:] if x.left < last.right or x is last)
    is_full = (len(paragraph) > 1 or len(last.text) >= _WIDE) and not _stops_short(last, line, edge)
    is_turn = is_next and _is_new_column(last, line)
    if line.text[0].islower():
        return is_full or is_turn or _is_hyphenated(last)
    return is_full and is_turn


def _is_new_column(last: Line, line: Line) -> bool:
    return line.page != last.page or line.bottom > last.bottom + last.height


def _opens_item(paragraph: list[Line], line: Line) -> bool:
    """In mid-sentence, `2. Dünya Savaşı` is no item."""
    last = paragraph[-1]
    is_prose = len(last.text) >= _WIDE and not SENTENCE_END.search(last.text)
    may_be_item = not is_prose or _is_item(paragraph[0])
    return bool(_BULLET.match(line.text) or (may_be_item and _MARKER.match(line.text)))


def _is_item(line: Line) -> bool:
    return bool(_BULLET.match(line.text) or _MARKER.match(line.text))


def _stops_short(last: Line, line: Line, edge: float) -> bool:
    """The next word would have fitted."""
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    return last.right + next_word + 2 * last.height < edge


def _runs_on(last: Line, line: Line) -> bool:
    is_unfinished = len(last.text) >= _WIDE and not SENTENCE_END.search(last.text)
    return is_unfinished and line.text[0].islower() and not _is_item(line)


def _is_hyphenated(line: Line) -> bool:
    return bool(_HYPHENATED.search(line.text[-2:]))


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.height - other.height) < 0.12 * one.height


def _joined(lines: Sequence[Line]) -> str:
    text = _WORD_BREAK.sub("", "\n".join(line.text for line in lines))
    return text.replace("\n", " ").replace("\xad", "")
