"""Which row speaks of which occurrence, where a sentence or its expression comes again."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import PureWindowsPath

from ..._expression import Expression
from ..._formats.corrections import Correction
from .locating import Occurrence, letters

Rows = tuple[Correction, ...]  # of one place
Nearness = tuple[int, int]  # the parts of the path that agree, and minus the lines between
Pair = tuple[Correction, Occurrence]


class Twins:
    """The rows of one sentence and expression, which a corpus may have thousands of times."""

    def __init__(self, expression: str) -> None:
        self.expression = expression
        self._by_place: dict[tuple[str, int | None], list[Correction]] = defaultdict(list)

    def add(self, row: Correction) -> None:
        self.expression = min(self.expression, row.expression)  # whatever the rows' order
        self._by_place[row.file, row.line].append(row._replace(where="", file="", line=None))

    def pairs(
        self, file: str, line: int, by_stretch: list[list[Occurrence]]
    ) -> Iterator[tuple[Correction, Occurrence, Nearness]]:
        occurrences = [x for own in by_stretch for x in own]
        places = self._nearest(file, line) if occurrences else []
        taken = set()
        for rows, nearness in places:
            for row, occurrence in _by_start(rows, occurrences):
                taken.add(occurrence.words.members)
                yield row, occurrence, nearness
        for rows, nearness in places:
            for own in filter(None, by_stretch):
                for row, occurrence in _in_order([x for x in rows if x.start is None], own, taken):
                    yield row, occurrence, nearness

    def _nearest(self, file: str, line: int) -> list[tuple[Rows, Nearness]]:
        """The rows of the likest path and the nearest line, and those that name no place."""
        nowhere = [(tuple(self._by_place.get(("", None), ())), (0, 0))]
        ending = next((x for x in _endings(file) if x in self._by_ending), None)
        if ending is None:
            return nowhere
        lines, by_line, everywhere = self._by_ending[ending]
        if not ending and line not in by_line:
            return nowhere + [(rows, (0, -1)) for rows in everywhere]
        after = bisect_left(lines, line)
        gap = min((abs(x - line) for x in lines[max(after - 1, 0) : after + 1]), default=0)
        near = (rows for x in {line - gap, line + gap, None} for rows in by_line.get(x, ()))
        return nowhere + [(rows, (len(ending), -gap)) for rows in near]

    @cached_property
    def _by_ending(
        self,
    ) -> dict[tuple[str, ...], tuple[list[int], dict[int | None, set[Rows]], set[Rows]]]:
        """For each ending of a path: its lines in order, the rows of each, and those of all."""
        found: dict[tuple[str, ...], dict[int | None, set[Rows]]] = defaultdict(dict)
        for (file, line), rows in self._by_place.items():
            for ending in _endings(file) if file or line is not None else ():
                found[ending].setdefault(line, set()).add(tuple(rows))
        return {
            ending: (sorted(x for x in own if x is not None), own, set().union(*own.values()))
            for ending, own in found.items()
        }


def has_score(row: Correction, mark: Expression) -> bool:
    """A score stays with its mark when the text moves. The table has four decimals."""
    return row.score is not None and mark.score is not None and abs(row.score - mark.score) < 1e-4


@lru_cache(maxsize=1000)
def _endings(file: str) -> list[tuple[str, ...]]:
    """The longest first. It begins with a root, so that `a.txt` tells itself from `old/a.txt`."""
    parts = ("/", *map(letters, PureWindowsPath(file).parts)) if file else ()
    return [parts[i:] for i in range(len(parts) + 1)]


def _by_start(rows: Rows, occurrences: list[Occurrence]) -> Iterator[Pair]:
    """`start` counts from the record's beginning, so only its order survives an insertion."""
    by_start = defaultdict(list)
    for row in rows:
        if row.start is not None:
            by_start[row.start].append(row)
    starts = sorted(by_start)
    free = {x.start: x for x in occurrences}
    marked = [x for x in occurrences if x.is_marked]
    if len(starts) == len(occurrences):
        chosen = dict(zip(starts, occurrences, strict=True))
    elif len(starts) == len(marked) and not free.keys() >= by_start.keys():
        chosen = dict(zip(starts, marked, strict=True))
    else:  # Rows or occurrences have been deleted.
        chosen = {x: free.pop(x) for x in starts if x in free}
        for start in starts:
            if start not in chosen and free:
                chosen[start] = free.pop(_likest(by_start[start], start, free))
    return ((row, occurrence) for start, occurrence in chosen.items() for row in by_start[start])


def _likest(rows: list[Correction], start: int, free: dict[int, Occurrence]) -> int:
    scored = [at for at, x in free.items() if any(has_score(row, x.words) for row in rows)]
    return min(scored or free, key=lambda at: abs(at - start))


def _in_order(
    rows: list[Correction], occurrences: list[Occurrence], taken: set[tuple[int, ...]]
) -> Iterator[Pair]:
    """Rows without a start go first to the words that have no row yet. `none` needs a mark."""
    if len(rows) < len(occurrences):
        if all(row.use == "none" for row in rows):
            occurrences = [x for x in occurrences if x.is_marked] or occurrences
        likeliest = sorted(occurrences, key=lambda x: (x.words.members in taken, not x.is_marked))
        occurrences = sorted(likeliest[: len(rows)], key=lambda x: x.start)
    return ((row, occurrences[i % len(occurrences)]) for i, row in enumerate(rows))
