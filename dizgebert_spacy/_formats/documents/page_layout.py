"""From lines on pages to paragraphs, without running heads and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ..plain_text import SENTENCE_END

_PAGE_NUMBER = re.compile(r"\W*(sayfa|page|s\.)?\W*(\d+|[ivxl]+)(\s*(/|of)\s*\d+)?\W*", re.I)
_BULLET = re.compile(r"[•▪◦‣–—-]\s")
_MARGIN_LINES = 3  # at the top of a page, and at its foot
_NEAR_PAGES = 2  # Left and right pages have different heads.
_INTERRUPTIONS = 8  # footnotes and captions that may stand inside a paragraph
_LONG_PARAGRAPH = 300  # lines


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    bottom: float  # from the page's foot
    height: float


def paragraphs(pages: Sequence[Sequence[Line]]) -> Iterator[tuple[int, str]]:
    """Each with the page on which it starts."""
    steps = [
        (a.bottom - b.bottom) / a.height
        for page in pages
        for a, b in pairwise(page)
        if a.bottom > b.bottom and b.text[0].islower()
    ]
    spacing = min(median_low(steps), 2.5) if steps else 1.2
    furniture = _furniture(pages, spacing)
    found: list[list[Line]] = []
    current: list[Line] = []
    for line in (x for page in pages for x in page if x not in furniture):
        if not (current and _follows(current, line, spacing)):
            earlier = reversed(found[-_INTERRUPTIONS:])
            current = next((x for x in earlier if _resumes(x[-1], line)), [])
            found += [] if current else [current]
        current.append(line)
    for lines in found:
        yield lines[0].page, _joined(lines)


def _furniture(pages: Sequence[Sequence[Line]], spacing: float) -> set[Line]:
    """Lines in a margin that are a number, or that a page nearby has too."""
    margins = [line for page in pages for line in _in_margins(page, spacing)]
    pages_by_text = defaultdict(set)
    for line in margins:
        pages_by_text[_without_digits(line)].add(line.page)

    def is_repeated(line: Line) -> bool:
        near = range(line.page - _NEAR_PAGES, line.page + _NEAR_PAGES + 1)
        return len(pages_by_text[_without_digits(line)].intersection(near)) > 1

    return {x for x in margins if is_repeated(x) or _PAGE_NUMBER.fullmatch(x.text)}


def _in_margins(page: Sequence[Line], spacing: float) -> Iterator[Line]:
    """The first lines and the last, if a gap sets them apart. A sentence counts as text."""
    ordered = sorted(page, key=lambda line: line.bottom)
    usual = median_low(line.height for line in page) if page else 0
    for lines in (ordered[: _MARGIN_LINES + 1], ordered[: -_MARGIN_LINES - 2 : -1]):
        for count, (outer, inner) in enumerate(pairwise(lines), start=1):
            if abs(outer.bottom - inner.bottom) > 1.3 * spacing * outer.height:
                yield from (
                    x
                    for x in lines[:count]
                    if x.height < 0.95 * usual or not SENTENCE_END.search(x.text)
                )
                break


def _without_digits(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _follows(paragraph: list[Line], line: Line, spacing: float) -> bool:
    last = paragraph[-1]
    if not _is_same_size(last, line) or _BULLET.match(line.text):
        return False
    has_ended = bool(SENTENCE_END.search(last.text))
    if line.page != last.page or line.bottom > last.bottom + last.height:  # or a new column
        return not has_ended and (
            len(paragraph) > 1 or len(last.text) > 40 or line.text[0].islower()
        )
    if last.bottom - line.bottom > 1.25 * spacing * last.height:
        return False
    edge = max(x.right for x in (*paragraph[-3:], line))
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_short = last.right + next_word + 2 * last.height < edge
    if has_ended:
        is_indented = line.left > last.left + last.height / 2
        return not (is_short or is_indented or len(paragraph) > _LONG_PARAGRAPH)
    is_title = len(paragraph) == 1 and is_short and not line.text[0].islower()
    return not is_title


def _resumes(last: Line, line: Line) -> bool:
    is_unfinished = not SENTENCE_END.search(last.text)
    return is_unfinished and line.text[0].islower() and _is_same_size(last, line)


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.height - other.height) < 0.12 * one.height


def _joined(lines: Sequence[Line]) -> str:
    text = "\n".join(line.text for line in lines)
    text = re.sub(r"\xad\n|(?<=[^\W\d])-\n(?=[a-zçğıöşü])", "", text)
    return text.replace("\n", " ").replace("\xad", "")
