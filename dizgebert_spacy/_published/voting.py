"""How the published system merges the proposals of several bodies."""

from collections import defaultdict
from collections.abc import Sequence

from .._expression import Expression
from .._stage1.proposals import Proposals
from .._stage1.scheme import Piece


def vote(bodies: Sequence[Proposals]) -> list[Expression]:
    """Bodies vote on an expression's first piece, and the earliest voter supplies the rest.

    More votes win an overlap, then the longer piece; one vote is enough.
    """
    votes: dict[Piece, list[Expression]] = defaultdict(list)
    for body in bodies:
        for first_piece, expression in body.expressions:
            votes[first_piece].append(expression)
    accepted = []
    taken: set[int] = set()
    for piece in sorted(votes, key=lambda piece: (-len(votes[piece]), piece.start - piece.end)):
        if taken.isdisjoint(range(piece.start, piece.end)):
            taken.update(range(piece.start, piece.end))
            accepted.append(votes[piece][0])
    return accepted
