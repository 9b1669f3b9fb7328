"""A text under repair that knows where each of its characters came from."""

import re
from collections.abc import Callable, Sequence

Repair = Callable[[re.Match[str]], str]


class Draft:
    def __init__(self, text: str) -> None:
        self.text = text
        self.changed = False
        self.starts: Sequence[int] = range(len(text))
        self.ends: Sequence[int] = range(1, len(text) + 1)

    def replace(self, pattern: re.Pattern[str], repair: Repair | str) -> None:
        """Like `re.sub`. A replacement of another length stands for all that it replaces."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for found in pattern.finditer(self.text):
            new = repair if isinstance(repair, str) else repair(found)
            if new == found[0]:
                continue
            start, end = found.span()
            kept = end if len(new) == end - start else start
            pieces += [self.text[done:start], new]
            starts += self.starts[done:kept]
            ends += self.ends[done:kept]
            if kept == start:
                starts += [self.starts[start]] * len(new)
                ends += [self.ends[end - 1]] * len(new)
            done = end
        if pieces:
            starts += self.starts[done:]
            ends += self.ends[done:]
            self.text = "".join(pieces) + self.text[done:]
            self.starts, self.ends, self.changed = starts, ends, True
