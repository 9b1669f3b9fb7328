"""A sentence's matches, looked up by the words of an expression."""

from collections import defaultdict
from collections.abc import Sequence

from .._expression import Expression
from .matcher import Match


class MatchIndex:
    def __init__(self, matches: Sequence[Match]) -> None:
        self._by_member: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            for member in match.members:
                self._by_member[member].append(match)

    def containing(self, expression: Expression) -> list[Match]:
        """The matches that have all of an expression's words."""
        own = set(expression.members)
        return [x for x in self._by_member.get(expression.members[0], ()) if own <= set(x.members)]

    def closest(self, expression: Expression) -> Match | None:
        """The match that best agrees with an expression's words, if one shares two or all."""
        own = set(expression.members)
        near = [
            match
            for member in expression.members
            for match in self._by_member.get(member, ())
            if len(own.intersection(match.members)) >= min(2, len(own))
        ]
        return min(
            near,
            key=lambda match: (-len(own.intersection(match.members)), match.rank),
            default=None,
        )
