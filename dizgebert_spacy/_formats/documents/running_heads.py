"""The lines at a page's top and foot that are no part of its text."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from .page_lines import Line

_ROMAN = [
    tens + ones
    for tens in ("", "x", "xx", "xxx", "xl", "l")
    for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_PAGE_NUMBER = re.compile(
    rf"\W*(?:(?:sayfa|page|s\.)\W*)?(\d{{1,5}}|{'|'.join(_ROMAN[1:])})(?:\s*(?:/|of)\s*\d+)?\W*"
)
_NUMBER_AT_AN_END = re.compile(r"^\d{1,5}(?=\s)|(?<=\s)\d{1,5}$")
_OUTER_LINES = 3  # at the top of a page, and at its foot
_NEAR_PAGES = 2  # Left and right pages have different heads.


def running_heads(pages: Sequence[Sequence[Line]], spacing: float) -> tuple[set[Line], set[Line]]:
    """The heads and page numbers, and the lines that recur like them but may be text."""
    groups = [group for page in pages for group in _set_apart(page, spacing)]
    apart = [line for group in groups for line in group]
    usual = {page[0].page: median_low(x.height for x in page) for page in pages if page}
    repeated = _recurring(apart, lambda line: [re.sub(r"[\d\s]+", "", line.text)])
    advancing = _recurring(apart, lambda line: [x - line.page for x in _page_numbers(line)])

    def is_head(line: Line) -> bool:
        is_placed = line.is_in_margin or line in advancing
        if _PAGE_NUMBER.fullmatch(line.text.lower()):
            return is_placed or line.page in _page_numbers(line)
        return line in repeated and (is_placed or line.height < 0.95 * usual[line.page])

    heads = set(filter(is_head, apart))
    return heads, {x for group in groups if repeated.issuperset(group) for x in group} - heads


def _set_apart(page: Sequence[Line], spacing: float) -> Iterator[list[Line]]:
    """The first lines and the last, up to a gap."""
    ordered = sorted(page, key=lambda line: line.bottom)
    if len(page) <= _OUTER_LINES:
        yield [x for x in page if x.is_in_margin]
    for lines in (ordered[: _OUTER_LINES + 1], ordered[: -_OUTER_LINES - 2 : -1]):
        for count, (outer, inner) in enumerate(pairwise(lines), start=1):
            if abs(outer.bottom - inner.bottom) > 1.3 * spacing * outer.height:
                yield lines[:count]
                break


def _recurring(lines: Sequence[Line], keys: Callable[[Line], Iterable[Hashable]]) -> set[Line]:
    """Those that share a key with a line of a page nearby."""
    pages = defaultdict(set)
    for line in lines:
        for key in keys(line):
            pages[key].add(line.page)
    steps = [x for x in range(-_NEAR_PAGES, _NEAR_PAGES + 1) if x]
    return {x for x in lines for key in keys(x) for step in steps if x.page + step in pages[key]}


def _page_numbers(line: Line) -> list[int]:
    if found := _PAGE_NUMBER.fullmatch(line.text.lower()):
        return [int(found[1]) if found[1].isdigit() else _ROMAN.index(found[1])]
    return [int(x) for x in _NUMBER_AT_AN_END.findall(line.text)]
