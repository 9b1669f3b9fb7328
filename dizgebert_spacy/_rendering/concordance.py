"""A use in its sentence, as one line of a concordance."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .._turkish.spelling import normalize
from .passages import Run, Use

_CONTEXT = 100  # characters


class Line(NamedTuple):
    before: str
    pieces: list[str]  # members at even positions, what stands between them at odd ones
    after: str

    @property
    def text(self) -> str:
        return "".join([self.before, *self.pieces, self.after])

    @property
    def form(self) -> str:
        """The members, in lower case."""
        return " ".join(normalize(word) for piece in self.pieces[::2] for word in piece.split())


def concordance_lines(runs: list[Run]) -> Iterator[tuple[Use, Line]]:
    places = defaultdict(list)
    for index, run in enumerate(runs):
        for use in run.uses:
            places[use].append(index)
    for use, indices in places.items():
        first, end = indices[0], indices[-1] + 1
        pieces = [runs[first].text]
        for previous, index in pairwise(indices):
            pieces += [_text(runs[previous + 1 : index]), runs[index].text]
        # No run is empty, so this many of them always fill the context.
        before = _text(runs[max(0, first - _CONTEXT - 1) : first])
        after = _text(runs[end : end + _CONTEXT + 1])
        yield use, Line(_ending(before), [_beginning(x) for x in pieces], _beginning(after))


def _text(runs: list[Run]) -> str:
    return "".join(run.text for run in runs)


def _beginning(text: str) -> str:
    return text if len(text) <= _CONTEXT else text[:_CONTEXT].rsplit(" ", 1)[0] + " …"


def _ending(text: str) -> str:
    return text if len(text) <= _CONTEXT else "… " + text[-_CONTEXT:].split(" ", 1)[-1]
