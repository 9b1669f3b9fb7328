"""Join the tagger's proposals with the lexicon's matches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._expression import Expression
from .matcher import Match, without_overlaps


class MatchIndex:
    """A sentence's matches, looked up by word."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._by_member: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            for member in match.members:
                self._by_member[member].append(match)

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


def complete(proposals: Iterable[Expression], index: MatchIndex) -> list[Expression]:
    """Mend proposals that are only part of an entry, and drop those left with one word.

    This is also how an expression of three pieces, which the tags cannot hold, is found.
    """
    completed: dict[tuple[int, ...], Expression] = {}
    for proposal in proposals:
        match = index.closest(proposal)
        if match and set(proposal.members) < set(match.members) and not match.loose_words:
            proposal = replace(proposal, members=match.members)
        if len(proposal.members) > 1:
            completed.setdefault(proposal.members, proposal)
    return list(completed.values())


def link(expression: Expression, index: MatchIndex) -> Expression:
    """Add the headword and gloss. A user's entry also decides the label."""
    match = index.closest(expression)
    if match is None:
        return expression
    entry = match.entry
    label = entry.label if entry.from_user else expression.label
    return replace(expression, label=label, headword=entry.headword, gloss=entry.gloss)


def user_candidates(proposals: Sequence[Expression], matches: Sequence[Match]) -> list[Expression]:
    """Matches of a user's entries that the tagger did not propose."""
    own = [match for match in matches if match.entry.from_user]
    if not own:
        return []
    proposed = {
        (member, proposal.headword) for proposal in proposals for member in proposal.members
    }
    same_words = {proposal.members for proposal in proposals}
    return [
        match.as_expression(score=0.0)
        for match in without_overlaps(own)
        if match.members not in same_words
        and not any((member, match.entry.headword) in proposed for member in match.members)
    ]
