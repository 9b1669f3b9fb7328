"""Text files: a record a line, or a record a paragraph where the prose is hard-wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .limits import LONGEST_RECORD

SAMPLE_LINES = 400
SENTENCE_END = re.compile(r"[.!?…:][\"'”’»)\]*_]*\s*$")

_WIDEST_WRAP = 160
_FULL = 0.75  # of the width, which a wrapped line reaches with the next one's first word
_LONG_PARAGRAPH = 20_000
# Headings, list items, table rows and speakers' dashes.
_OPENER = re.compile(r"\s*(#+ |[-–—*•+] |\d{1,3}[.)] [A-ZÇĞİÖŞÜ]|\||```)")


def wrap_width(sample: Sequence[str]) -> int | None:
    """The width at which prose was wrapped, or None if each line looks like a text of its own.

    Wrapped prose has punctuation, and its lines run to one width and stop in mid-sentence.
    """
    lines = [line.rstrip() for line in sample]
    pairs = [(a, b) for a, b in pairwise(lines) if a and b and not _starts_anew(a, b)]
    if not pairs or not any(re.search(r"[.!?…](\s|$)", line) for line in lines):
        return None
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    broken = [b for a, b in pairs if not SENTENCE_END.search(a) and _is_full(a, b, width)]
    running_on = sum(line.lstrip("> \t")[:1].islower() for line in broken)
    has_capitals = any(line[:1].isupper() or re.search(r"[.!?] \w", line) for line in lines)
    is_wrapped = 2 * len(broken) >= len(pairs) and 2 * running_on >= len(broken)
    return width if is_wrapped and has_capitals and width <= _WIDEST_WRAP else None


def wrapped_paragraphs(lines: Iterable[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line. They need no blank line between them."""
    block: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, start=1):
        if block and (not line.strip() or _ends_paragraph(block[-1], line, width, size)):
            yield start, block
            block, size = [], 0
        if line.strip():
            start = start if block else number
            block.append(line.rstrip("\n"))
            size += len(line)
    if block:
        yield start, block


def _ends_paragraph(line: str, following: str, width: int, size: int) -> bool:
    if _starts_anew(line, following) or size + len(following) > LONGEST_RECORD:
        return True
    is_short = not _is_full(line, following, width)
    if SENTENCE_END.search(line):
        is_indented = following[0].isspace() and not line[0].isspace()
        return is_short or is_indented or size > _LONG_PARAGRAPH
    return 2 * len(line) < width and is_short and following.lstrip()[0].isupper()  # a title


def _starts_anew(line: str, following: str) -> bool:
    return bool(_OPENER.match(following)) or line.startswith("#")


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) >= _FULL * width
