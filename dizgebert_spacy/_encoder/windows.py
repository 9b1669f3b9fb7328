"""Long input in bounded parts."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

_WORDS_AT_ONCE = 2048
_Item = TypeVar("_Item")


class Window(NamedTuple):
    """Items `start:end` are read, and those in `keep_start:keep_end` are answered for."""

    start: int
    end: int
    keep_start: int
    keep_end: int

    @property
    def read(self) -> slice:
        return slice(self.start, self.end)

    @property
    def kept(self) -> slice:
        """The kept items, counted from the window's start."""
        return slice(self.keep_start - self.start, self.keep_end - self.start)


def windows(length: int, size: int) -> Iterator[Window]:
    """Cover a sequence so that each item is kept once, with context on both sides."""
    margin = size // 6
    kept = 0
    while kept < length:
        start = max(0, min(kept - margin, length - size))
        end = min(length, start + size)
        keep_end = length if end == length else end - margin
        yield Window(start, end, kept, keep_end)
        kept = keep_end


def in_parts(items: Iterable[_Item], count_words: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    """Group items in order. Memory stays flat because only one group has vectors at a time."""
    part: list[_Item] = []
    words = 0
    for item in items:
        part.append(item)
        words += count_words(item)
        if words >= _WORDS_AT_ONCE:
            yield part
            part, words = [], 0
    if part:
        yield part
