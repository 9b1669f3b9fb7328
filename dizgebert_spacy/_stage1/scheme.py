"""Expressions as two layers of BIO tags.

Layer 1 holds unbroken expressions and the first piece of gappy ones; layer 2 holds second
pieces. Both layers number their tags alike.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._expression import LABELS, Expression

FIRST_TAGS = ("O", "B-VID", "I-VID", "B-LVC", "I-LVC")
SECOND_TAGS = ("o", "b-VID", "i-VID", "b-LVC", "i-LVC")
LAYERS = 2
TAGS = len(FIRST_TAGS)
OUTSIDE = 0
UNKNOWN = -1

Tags = NDArray[np.int64]  # (words, 2 layers)


class Piece(NamedTuple):
    start: int
    end: int
    label: str


class Encoding(NamedTuple):
    tags: Tags
    inexpressible: list[Expression]


def encode(expressions: Iterable[Expression], length: int) -> Encoding:
    """Tag the expressions that decode to themselves, and mark the words of the rest unknown."""
    tags = np.full((length, 2), OUTSIDE, dtype=np.int64)
    expressed: set[tuple[tuple[int, ...], str]] = set()
    inexpressible = []
    for expression in sorted(expressions, key=lambda e: (e.gappy, e.members, e.label)):
        trial = tags.copy()
        for layer, piece in enumerate(expression.pieces[:2]):
            begin = _begin_tag(expression.label)
            trial[piece.start : piece.stop, layer] = begin + 1
            trial[piece.start, layer] = begin
        wanted = expressed | {(expression.members, expression.label)}
        if {(found.members, found.label) for found in decode(trial)} == wanted:
            tags, expressed = trial, wanted
        else:
            inexpressible.append(expression)
    mask(tags, (member for expression in inexpressible for member in expression.members))
    return Encoding(tags, inexpressible)


def mask(tags: Tags, positions: Iterable[int]) -> None:
    """Mark words as unknown, unless a known expression claims them."""
    for position in positions:
        if not tags[position].any():
            tags[position] = UNKNOWN


def decode(tags: Tags, *, most_gap: int | None = None) -> list[Expression]:
    return [Expression(members_of(x), x[0].label) for x in pair_pieces(tags, most_gap=most_gap)]


def pair_pieces(tags: Tags, *, most_gap: int | None = None) -> list[tuple[Piece, ...]]:
    """Let each layer-2 piece claim the nearest free layer-1 piece of its label.

    Pairs come first, each with its earlier piece first, then the unclaimed layer-1 pieces.
    """
    first_layer, second_layer = tags.T.tolist()
    free = list(_pieces(first_layer))
    pairs: list[tuple[Piece, ...]] = []
    for second in _pieces(second_layer):
        distances = [(_distance(x, second), x) for x in free if x.label == second.label]
        if not distances:
            continue
        distance, first = min(distances)
        if most_gap is None or distance <= most_gap:
            free.remove(first)
            pairs.append((first, second) if first.start <= second.start else (second, first))
    return pairs + [(piece,) for piece in free]


def members_of(pieces: Sequence[Piece]) -> tuple[int, ...]:
    return tuple(sorted({member for piece in pieces for member in range(piece.start, piece.end)}))


def _distance(first: Piece, second: Piece) -> int:
    return min(abs(second.start - first.end), abs(first.start - second.end))


def _begin_tag(label: str) -> int:
    return 1 + 2 * LABELS.index(label)


def _pieces(tags: list[int]) -> Iterator[Piece]:
    for start, tag in enumerate(tags if any(tags) else ()):
        if tag > OUTSIDE and tag % 2:
            end = start + 1
            while end < len(tags) and tags[end] == tag + 1:
                end += 1
            yield Piece(start, end, LABELS[tag // 2])
