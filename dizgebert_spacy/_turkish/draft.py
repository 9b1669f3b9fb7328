"""A text under repair that knows where each of its characters came from."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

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


def stretches(
    draft: Draft, tokens: list[str], offsets: list[int]
) -> Iterator[tuple[int, str, int | None]]:
    """Each untouched token with its number, and each run of repaired ones with None."""
    if not draft.changed:
        yield from zip(offsets, tokens, range(len(tokens)), strict=False)
        return
    text = draft.text
    run: int | None = None
    cuts = [bisect_left(draft.starts, offset) for offset in offsets]
    for i, token in enumerate(tokens):
        start, end = cuts[i], cuts[i + 1]
        last = start + len(token) - 1
        intact = (
            last < end
            and text.startswith(token, start)
            and (draft.starts[start], draft.ends[last]) == (offsets[i], offsets[i] + len(token))
        )
        # A repair may have made one word of this token and its neighbour.
        joins_last = run is not None and text[max(start - 1, 0) : start + 1].isalnum()
        joins_next = last + 1 == end and text[last : last + 2].isalpha() and end < len(text)
        if intact and not joins_last and not (joins_next and text[end] != tokens[i + 1][0]):
            if run is not None:
                yield run, text[run:start], None
            run = None
            yield start, token, i
        elif run is None:
            run = start
    if run is not None:
        yield run, text[run:], None
