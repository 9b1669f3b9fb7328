"""Both stages, from Docs to expressions. Nothing here changes a Doc or the model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from .._expression import LABELS, Expression
from .._lexicon.linking import MatchIndex, complete, link, user_candidates
from .._lexicon.matcher import Match, Matcher
from .._models.body import BodyInput
from .._models.heads import get_head
from .._models.judge import Candidate, literal_probabilities
from .._models.tagger import get_bodies, get_judge
from .._tagging.proposals import propose
from .._tagging.scheme import FIRST_TAGS, SECOND_TAGS, Tags
from .._turkish.sentences import Sentence, split_sentences

# A second piece farther than this from any first piece is a stray tag.
_MOST_GAP = 8


@dataclass(frozen=True)
class Stage2Settings:
    enabled: bool
    threshold: float
    labels: tuple[str, ...]
    gappy: bool

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise ValueError(f"stage2_thresh must be between 0 and 1, not {self.threshold}.")
        if unknown := set(self.labels) - set(LABELS):
            raise ValueError(f"stage2_labels may hold VID and LVC, not {sorted(unknown)}.")

    def judges(self, expression: Expression) -> bool:
        return expression.label in self.labels and (self.gappy or not expression.gappy)


@dataclass
class Analysis:
    """One Doc's results, by token index. Tokens outside any piece have no tags here."""

    figurative: list[Expression] = field(default_factory=list)
    literal: list[Expression] = field(default_factory=list)
    tags_by_body: list[dict[int, tuple[str, str]]] = field(default_factory=list)


def recognize(
    model: Model[Any, Any], matcher: Matcher, docs: Sequence[Doc], stage2: Stage2Settings
) -> list[Analysis]:
    bodies = get_bodies(model)
    head = get_head(bodies[0]).settings
    analyses = {id(doc): Analysis(tags_by_body=[{} for _ in bodies]) for doc in docs}
    distinct_docs = list({id(doc): doc for doc in docs}.values())
    sentences = [sentence for doc in distinct_docs for sentence in split_sentences(doc)]
    batch = BodyInput(distinct_docs, sentences, [matcher(x.words) for x in sentences])
    judge = get_judge(model) if stage2.enabled else None
    doubtful: list[tuple[Expression, Candidate]] = []
    for sentence, matches, scores in zip(
        sentences, batch.matches, _scores(model, batch), strict=True
    ):
        analysis = analyses[id(sentence.doc)]
        proposals, tags_by_body = propose(
            scores, most_gap=_MOST_GAP if head["hidden_width"] else None
        )
        for named, tags in zip(analysis.tags_by_body, tags_by_body, strict=True):
            named.update(_named_tags(sentence, tags))
        for expression, match in _candidates(proposals, matches, head):
            in_doc = expression.renumbered(sentence.positions)
            if judge is not None and stage2.judges(expression):
                doubtful.append((in_doc, Candidate(sentence, expression.members, match)))
            else:
                analysis.figurative.append(in_doc)
    if judge is not None:
        probabilities = literal_probabilities(judge, [candidate for _, candidate in doubtful])
        for (expression, candidate), probability in zip(doubtful, probabilities, strict=True):
            analysis = analyses[id(candidate.sentence.doc)]
            group = analysis.literal if probability > stage2.threshold else analysis.figurative
            group.append(replace(expression, literal_prob=probability))
    return [analyses[id(doc)] for doc in docs]


def _scores(model: Model[Any, Any], batch: BodyInput) -> Iterator[list[Any]]:
    """For each sentence, each body's scores."""
    scores_by_body = [to_numpy(x) for x in model.predict(batch)] if batch.sentences else []
    start = 0
    for sentence in batch.sentences:
        yield [scores[start : start + len(sentence)] for scores in scores_by_body]
        start += len(sentence)


def _candidates(
    proposals: list[Expression], matches: Sequence[Match], head: dict[str, Any]
) -> list[tuple[Expression, Match | None]]:
    index = MatchIndex(matches)
    if head["hidden_width"]:
        proposals = complete(proposals, index if head["feature_width"] else MatchIndex(()))
    linked = [link(proposal, index) for proposal in proposals]
    return [(x, index.closest(x)) for x in linked + user_candidates(linked, matches)]


def _named_tags(sentence: Sentence, tags: Tags) -> dict[int, tuple[str, str]]:
    return {
        position: (FIRST_TAGS[first], SECOND_TAGS[second])
        for position, (first, second) in zip(sentence.positions, tags.tolist(), strict=True)
        if first or second
    }
