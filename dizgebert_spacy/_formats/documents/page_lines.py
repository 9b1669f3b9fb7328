"""A PDF page's lines of text, with where they stand."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

# PDFium joins a word that was hyphenated over two lines, and leaves one of these for the hyphen.
_FRAGMENT = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
# After anything else, raised digits are a footnote's mark.
_TAKES_EXPONENT = re.compile(r"((?<![^\W\d])([cdkm]?m|[a-z])|\b10|[⁰¹²³⁴-⁹])$")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARGIN = 60  # points
_SAMPLE = 16  # characters that measure a line


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    bottom: float  # from the page's foot
    height: float
    is_in_margin: bool


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return max(self.top - self.bottom, 1)


def page_lines(page: Any, number: int) -> Iterator[Line]:
    text = page.get_textpage()
    _, foot, _, head = page.get_bbox()
    # One character for each index, which `get_text_range` does not promise.
    codes = (raw.FPDFText_GetUnicode(text, i) for i in range(text.count_chars()))
    characters = "".join(chr(x) if 0 < x < 0x110000 else " " for x in codes)
    for indices in _visual_lines(text, characters):
        inked = [i for i in indices if not characters[i].isspace()]
        sample = [_box(text, i) for i in inked[:: len(inked) // _SAMPLE + 1]]
        # Above the median, since words in a smaller font are commoner than in a larger one.
        usual = sorted(sample, key=lambda box: box.height)[len(sample) * 2 // 3]
        content = ""
        for i in indices:
            if not (characters[i] in "0123456789,*" and _is_raised(_box(text, i), usual)):
                content += characters[i]
            elif _TAKES_EXPONENT.search(content[-4:]):
                content += characters[i].translate(_SUPERSCRIPTS)
        words = re.sub("[\x02\ufffe]", "\xad", " ".join(content.split()))
        whole = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        left, right = _box(text, inked[0]).left, _box(text, inked[-1]).right
        is_in_margin = not foot + _MARGIN < usual.bottom + usual.height / 2 < head - _MARGIN
        yield Line(whole, number, left, right, usual.bottom, usual.height, is_in_margin)


def _visual_lines(text: Any, characters: str) -> list[list[int]]:
    """Each line's indices. PDFium also breaks a line where the baseline shifts."""
    lines: list[list[int]] = []
    end = None
    for found in _FRAGMENT.finditer(characters):
        if content := found[0].strip():
            first = found.start() + found[0].index(content)
            start = _box(text, first)
            if end is None or not _is_beside(end, start):
                lines.append([])
            elif start.left - end.right > 0.1 * end.height:
                lines[-1].append(found.start() - 1)  # The break stands for a space.
            lines[-1] += range(*found.span())
            end = _box(text, first + len(content) - 1)
    return lines


def _box(text: Any, index: int) -> _Box:
    return _Box(*text.get_charbox(index, loose=True))


def _is_beside(one: _Box, other: _Box) -> bool:
    height = min(one.height, other.height)
    overlap = min(one.top, other.top) - max(one.bottom, other.bottom)
    return overlap > 0.4 * height and -0.5 * height < other.left - one.right < height


def _is_raised(box: _Box, usual: _Box) -> bool:
    """As a footnote's mark is."""
    return box.height < 0.9 * usual.height and box.bottom > usual.bottom + 0.2 * usual.height
