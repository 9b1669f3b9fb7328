"""A sentence's candidates: what the tags propose, joined with what the lexicon matches."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._expression import Expression
from .._lexicon.index import MatchIndex
from .._lexicon.matcher import Match


def tag_candidates(proposals: Iterable[Expression], matches: Sequence[Match]) -> list[Expression]:
    """The proposals as they are, which the lexicon only names; and a user's entries."""
    index = MatchIndex(matches)
    named = [x.named_by(match) if (match := index.closest(x)) else x for x in proposals]
    own = [match for match in matches if match.entry.from_user]
    return [_labelled(x) if x.match and x.match.entry.from_user else x for x in named] + [
        match.as_expression(0.0) for match in _unproposed(own, named)
    ]


def joint_candidates(
    proposals: Iterable[Expression], matches: Sequence[Match], scores: Sequence[float] | None
) -> list[Expression]:
    """Every match, and each proposal that is more than a match.

    scores: Each match's probability. Without them a match is as good as its proposal.
    """
    index = MatchIndex(matches)
    if scores is not None:
        proposals = [x for x in proposals if not index.containing(x)]
    named = [
        _labelled(x.named_by(match)) if (match := index.closest(x)) else x
        for x in _completed(proposals, index)
    ]
    if scores is None:
        return named + [match.as_expression(0.0) for match in _unproposed(matches, named)]
    return named + list(map(Match.as_expression, matches, scores))


def _completed(proposals: Iterable[Expression], index: MatchIndex) -> list[Expression]:
    """Mend proposals that are only part of an entry, and drop those left with one word."""
    completed: dict[tuple[int, ...], Expression] = {}
    for proposal in proposals:
        match = index.closest(proposal)
        if match and set(proposal.members) < set(match.members) and not match.loose_words:
            proposal = replace(proposal, members=match.members)
        if len(proposal.members) > 1:
            completed.setdefault(proposal.members, proposal)
    return list(completed.values())


def _unproposed(matches: Iterable[Match], proposals: Sequence[Expression]) -> list[Match]:
    proposed = {(member, x.headword) for x in proposals for member in x.members}
    same_words = {proposal.members for proposal in proposals}
    return [
        match
        for match in matches
        if match.members not in same_words
        and not any((member, match.entry.headword) in proposed for member in match.members)
    ]


def _labelled(expression: Expression) -> Expression:
    """One headword is never both VID and LVC."""
    return (
        replace(expression, label=expression.match.entry.label) if expression.match else expression
    )
