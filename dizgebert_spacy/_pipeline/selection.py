"""The one place where scored candidates become a sentence's result."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from .._expression import Expression
from .settings import Selection

# Of two likely candidates the longer is meant: geri adım atmak, not adım atmak.
_WORTH_OF_A_WORD = 0.25
# The prior that leaves the judge's verdict as it is, and that of an idiom without one.
_NEUTRAL_PRIOR = 0.2
_SUREST = 1 - 1e-7


def select(candidates: Iterable[Expression], selection: Selection) -> list[Expression]:
    """Calibrate stage 1's scores, drop the unlikely, and settle overlaps.

    Stage 2 has no say in this, so that switching it off only moves the literal uses back.
    """
    scored = _sharing_scores([_calibrated(candidate, selection) for candidate in candidates])
    kept: list[Expression] = []
    by_member: dict[int, list[Expression]] = defaultdict(list)
    for candidate in sorted((x for x in scored if _is_likely(x, selection)), key=_precedence):
        rivals = (rival for member in candidate.members for rival in by_member[member])
        if all(_may_overlap(candidate, rival) for rival in rivals):
            kept.append(candidate)
            for member in candidate.members:
                by_member[member].append(candidate)
    # They take part until here, so that no look-alike entry takes their words instead.
    return [candidate for candidate in kept if _listed_use(candidate) != "never"]


def literal_prior(candidate: Expression, selection: Selection) -> float | None:
    if _listed_use(candidate) == "always":
        return 0
    listed = None if selection.tags_alone else candidate.match
    return listed.entry.literal_prior if listed else None


def literal_probability(candidate: Expression, log_odds: float, selection: Selection) -> float:
    """The judge's verdict, given how often the entry is literal in running text."""
    prior = literal_prior(candidate, selection) or _NEUTRAL_PRIOR
    shift = selection.prior_weight * (_logit(prior) - _logit(_NEUTRAL_PRIOR))
    return sigmoid(log_odds + selection.literal_bias + shift)


def sigmoid(log_odds: float) -> float:
    return 0.5 * (1 + math.tanh(log_odds / 2))


def _calibrated(candidate: Expression, selection: Selection) -> Expression:
    bias = selection.tag_bias
    if not candidate.from_tags:
        bias = selection.match_bias + selection.gap_bias * candidate.gappy
    if not (bias and candidate.score):
        return candidate
    return candidate.with_score(sigmoid(_logit(candidate.score) + bias))


def _sharing_scores(candidates: Sequence[Expression]) -> list[Expression]:
    """In `hem yardım hem de teşekkür etti`, the first is as sure as the one beside the verb."""
    by_verb: dict[int, float] = defaultdict(float)
    for candidate in candidates:
        if not candidate.gappy:
            verb = candidate.members[-1]
            by_verb[verb] = max(by_verb[verb], candidate.score or 0)
    return [
        x.with_score(max(x.score or 0, by_verb[x.members[-1]]))
        if x.match and x.match.shares_verb and not x.match.loose_words
        else x
        for x in candidates
    ]


def _is_likely(candidate: Expression, selection: Selection) -> bool:
    least = selection.min_tag_score if candidate.from_tags else selection.min_match_score
    return (candidate.score or 0) >= least or _is_vouched_for(candidate)


def _is_vouched_for(candidate: Expression) -> bool:
    """A user's entry takes effect without training, wherever stage 1 has no good reason to doubt
    it: where it was not scored, or stands as it is listed."""
    match = candidate.match
    if not (match and match.entry.from_user):
        return False
    if match.entry.use:
        return match.entry.use == "always"
    return not candidate.score or not (match.loose_words or match.inverted or match.gap > 2)


def _listed_use(candidate: Expression) -> str:
    return candidate.match.entry.use if candidate.match else ""


def _precedence(candidate: Expression) -> tuple[bool, bool, float]:
    """Ties keep the candidates' order, in which the most convincing match comes first."""
    worth = (candidate.score or 0) + _WORTH_OF_A_WORD * len(candidate.members)
    return _listed_use(candidate) != "always", not _is_vouched_for(candidate), -worth


def _may_overlap(one: Expression, other: Expression) -> bool:
    if one.from_tags and other.from_tags:
        return True  # the two layers have room for both
    shared = set(one.members) & set(other.members)
    coordinated = any(x.match and x.match.shares_verb for x in (one, other))
    return coordinated and shared == {one.members[-1]} == {other.members[-1]}


def _logit(probability: float) -> float:
    probability = min(probability, _SUREST)
    return math.log(probability / (1 - probability))
