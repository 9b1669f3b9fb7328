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
_FRONT_MATTER_OR_CODE = re.compile(r"\A---\n.*?^---$|^(```|~~~).*?^\1", re.DOTALL | re.MULTILINE)
_INNER_STOP = re.compile(r"[.!?…][\"'”’»)]* +[\"'“‘«(]*(\w)")
_LAST_STOP = re.compile(r"[.!?…:][^\w\s]*(\[?\d{1,3}\])?$")


def wrap_width(sample: Sequence[str]) -> int | None:
    """The width at which prose was wrapped, or None if each line looks like a text of its own.

    Wrapped prose is made of sentences, and its lines run to one width and stop in mid-sentence.
    """
    if is_double_spaced(sample):
        sample = [line for _, line in _single_spaced(enumerate(sample))]
    runs = list(_runs(sample))
    lengths = sorted(len(line) for run in runs for line in run[:-1])
    if not lengths:
        return None
    width = lengths[len(lengths) * 9 // 10]
    pairs = (pair for run in runs for pair in pairwise(_sentence_lines(run)))
    broken = [b for a, b in pairs if not SENTENCE_END.search(a) and _is_full(a, b, width)]
    running_on = sum(line.lstrip("> \t")[:1].islower() for line in broken)
    is_wrapped = 2 * len(broken) >= len(lengths) and 2 * running_on >= len(broken)
    return width if is_wrapped and width <= _WIDEST_WRAP else None


def is_double_spaced(sample: Sequence[str]) -> bool:
    return not any(a.strip() and b.strip() for a, b in pairwise(sample))


def wrapped_paragraphs(
    lines: Iterable[str], width: int, *, double_spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line. They need no blank line between them."""
    block: list[str] = []
    start = size = 0
    numbered = enumerate(lines, start=1)
    for number, line in _single_spaced(numbered) if double_spaced else numbered:
        if block and (not line.strip() or _ends_paragraph(block[-1], line, width, size)):
            yield start, block
            block, size = [], 0
        if line.strip():
            start = start if block else number
            block.append(line.rstrip("\n"))
            size += len(line)
    if block:
        yield start, block


def _single_spaced(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    previous = ""
    for number, line in lines:
        if line.strip() or not previous.strip():
            yield number, line
        previous = line


def _runs(sample: Sequence[str]) -> Iterator[list[str]]:
    """The stretches of lines that could be one paragraph."""
    text = _FRONT_MATTER_OR_CODE.sub("", "\n".join(line.rstrip() for line in sample))
    run: list[str] = []
    for line in text.split("\n"):
        has_words = any(map(str.isalnum, line))
        if run and (not has_words or _starts_anew(run[-1], line)):
            yield run
            run = []
        run += [line] * has_words
    if run:
        yield run


def _sentence_lines(run: list[str]) -> list[str]:
    """Those that are written as sentences. A stray full stop in a list does not make it prose."""
    stops = [(i, x) for i, line in enumerate(run) for x in _INNER_STOP.findall(line)]
    if _LAST_STOP.search(run[-1]) and (stops or not run[0].lstrip("> \t")[:1].islower()):
        return run
    # A page's or the sample's end may cut prose off in mid-sentence.
    capitals = [i for i, letter in stops if letter.isupper()]
    return run[: capitals[-1] + 2] if 2 * len(capitals) > len(stops) else []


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
