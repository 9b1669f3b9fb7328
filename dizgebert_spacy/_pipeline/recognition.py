"""Both stages, from Docs to expressions. Nothing here changes a Doc or the model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model

from .._expression import Expression
from .._lexicon.matcher import Match, Matcher
from .._placing import on_tokens
from .._stage1.body import Batch, Scores
from .._stage1.candidates import joint_candidates, tag_candidates
from .._stage1.proposals import Proposals, propose
from .._stage1.scheme import FIRST_TAGS, SECOND_TAGS, Tags
from .._stage2.judge import Case
from .._turkish.sentences import Sentence, split_sentences
from .._workarounds import collector_paused
from .model import Merge, get_bodies, get_judge
from .selection import literal_prior, literal_probability, select, sigmoid
from .settings import Selection, Stage2Settings

# A second piece farther than this from any first piece is a stray tag.
_MOST_GAP = 8


@dataclass
class Analysis:
    """One Doc's results, by token index. Tokens outside any piece have no tags here."""

    figurative: list[Expression] = field(default_factory=list)
    literal: list[Expression] = field(default_factory=list)
    tags_by_body: list[dict[int, tuple[str, str]]] = field(default_factory=list)
    scores: list[Sequence[Scores]] = field(default_factory=list)  # by sentence, then by body


def make_batch(docs: Sequence[Doc], matcher: Matcher, selection: Selection) -> Batch:
    sentences = [x for doc in docs for x in split_sentences(doc, as_typed=selection.tags_alone)]
    return Batch(docs, sentences, [matcher(sentence.words) for sentence in sentences])


@collector_paused()
def recognize(
    model: Model[Any, Any],
    matcher: Matcher,
    docs: Sequence[Doc],
    selection: Selection,
    stage2: Stage2Settings,
) -> list[Analysis]:
    distinct = {id(doc): doc for doc in docs}
    analyses = {key: Analysis(tags_by_body=[{} for _ in get_bodies(model)]) for key in distinct}
    batch = make_batch(list(distinct.values()), matcher, selection)
    scores_by_sentence = zip(*model.predict(batch), strict=True) if batch.sentences else ()
    most_gap = None if selection.tags_alone else _MOST_GAP
    cases = []
    for sentence, matches, scores in zip(*batch[1:], scores_by_sentence, strict=True):
        bodies = [propose(x.tags, most_gap=most_gap) for x in scores]
        candidates = _candidates(bodies, model.attrs["recipe"].merge, matches, scores, selection)
        cases.append(Case(sentence.words, select(candidates, selection)))
        analysis = analyses[id(sentence.doc)]
        analysis.scores.append(scores)
        for named, body in zip(analysis.tags_by_body, bodies, strict=True):
            named.update(_named_tags(sentence, body.tags))
    judged = _judged(get_judge(model), cases, selection, stage2)
    for sentence, expressions in zip(batch.sentences, judged, strict=True):
        analysis = analyses[id(sentence.doc)]
        for expression in expressions:
            is_literal = (expression.literal_prob or 0) > stage2.threshold
            group = analysis.literal if is_literal else analysis.figurative
            group.append(on_tokens(expression, sentence))
    return [analyses[id(doc)] for doc in docs]


def _candidates(
    bodies: Sequence[Proposals],
    merge: Merge,
    matches: Sequence[Match],
    scores: Sequence[Scores],
    selection: Selection,
) -> list[Expression]:
    if selection.tags_alone:
        return tag_candidates(merge(bodies), matches)
    log_odds = [x.matches.tolist() for x in scores if x.matches is not None]
    mean = [sigmoid(sum(own) / len(own)) for own in zip(*log_odds, strict=True)]
    return joint_candidates(merge(bodies), matches, mean if log_odds else None)


def _judged(
    judge: Model[Any, Any] | None,
    cases: Sequence[Case],
    selection: Selection,
    stage2: Stage2Settings,
) -> list[Sequence[Expression]]:
    """An idiom without a literal reading costs no pass of the judge."""
    if judge is None or not stage2.enabled:
        return [case.candidates for case in cases]

    def is_doubtful(candidate: Expression) -> bool:
        return stage2.judges(candidate) and literal_prior(candidate, selection) != 0

    doubtful = [Case(words, list(filter(is_doubtful, found))) for words, found in cases]
    verdicts = iter(judge.predict(doubtful).tolist())

    def with_verdict(candidate: Expression) -> Expression:
        if is_doubtful(candidate):
            probability = literal_probability(candidate, next(verdicts), selection)
            return replace(candidate, literal_prob=probability)
        return replace(candidate, literal_prob=0.0) if stage2.judges(candidate) else candidate

    return [list(map(with_verdict, case.candidates)) for case in cases]


def _named_tags(sentence: Sentence, tags: Tags) -> dict[int, tuple[str, str]]:
    """A token of several words has the tags of the first one that has any."""
    pairs = zip(reversed(sentence.places), reversed(tags.tolist()), strict=True)
    return {
        word.first_token: (FIRST_TAGS[first], SECOND_TAGS[second])
        for word, (first, second) in pairs
        if first or second
    }
