"""Stage 2: how likely it is that a candidate is meant literally."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, to_numpy

from .._lexicon.features import MATCH_WIDTH, match_features
from .._lexicon.matcher import Match
from .._turkish.sentences import Sentence
from .encoder import network_shim
from .heads import JudgeHead, build_head_layer, get_head, set_head
from .pieces import in_parts

_MARKER = "*"
# Even a judge that reads whole sentences reads no further than this from its candidate.
_FARTHEST_CONTEXT = 256


class Candidate(NamedTuple):
    sentence: Sentence
    members: tuple[int, ...]  # positions in the sentence
    match: Match | None


def build_judge(
    encoder: Model[Any, Any],
    hidden_width: int = 128,
    context: int | None = 8,
    marked: bool = True,
    dropout: float = 0.1,
    literal_weight: float = 1.0,
) -> Model[Sequence[Candidate], Any]:
    """Scores of shape (candidates, 2), literal first.

    encoder: A `WordEncoder`; stage 2 shares no layers with stage 1.
    hidden_width: The head's hidden layer; 0 gives the reference's linear head.
    context: How many words it reads on each side of a candidate; None for the sentence.
    marked: Whether the encoder is shown which words are the candidate's.
    literal_weight: The weight of a literal use in the loss; a figurative one has 1.
    """
    feature_width = MATCH_WIDTH if hidden_width else 0
    new_head = partial(
        JudgeHead,
        hidden_width=hidden_width,
        feature_width=feature_width,
        dropout=dropout,
        context=context,
        marked=marked,
    )
    head = build_head_layer()
    return Model(
        "dizgebert_judge",
        _forward,
        init=partial(_init, new_head),
        layers=[encoder, head],
        refs={"encoder": encoder, "head": head},
        attrs={"literal_weight": literal_weight},
    )


def literal_probabilities(judge: Model[Any, Any], candidates: Sequence[Candidate]) -> list[float]:
    context = get_head(judge).settings["context"]
    batches = in_parts(candidates, lambda candidate: len(_stretch(candidate, context)))
    return [
        probability
        for batch in batches
        for probability in to_numpy(judge.ops.softmax(judge.predict(batch)))[:, 0].tolist()
    ]


def update_judge(
    judge: Model[Any, Any], candidates: Sequence[Candidate], is_literal: Sequence[bool]
) -> float:
    """Backpropagate the cross-entropy of a batch, and return it."""
    scores, backprop = judge.begin_update(candidates)
    probabilities = to_numpy(judge.ops.softmax(scores))
    truths = np.array([[literal, not literal] for literal in is_literal], dtype=np.float32)
    weights = np.where(truths[:, :1], judge.attrs["literal_weight"], 1) / len(candidates)
    backprop(judge.ops.asarray2f((probabilities - truths) * weights))
    return float(-(weights * truths * np.log(probabilities + 1e-9)).sum())


def _init(
    new_head: Callable[[int], JudgeHead], model: Model[Any, Any], X: Any = None, Y: Any = None
) -> None:
    network = network_shim(model.get_ref("encoder").initialize()).loaded()
    set_head(model, new_head(2 * network.width))


def _stretch(candidate: Candidate, context: int | None) -> range:
    reach = _FARTHEST_CONTEXT if context is None else context
    members = candidate.members
    return range(max(0, members[0] - reach), min(len(candidate.sentence), members[-1] + 1 + reach))


def _shown(candidate: Candidate, context: int | None, marked: bool) -> tuple[list[str], list[int]]:
    """The words that the encoder reads, and the members' positions among them."""
    words: list[str] = []
    members = []
    for position in _stretch(candidate, context):
        is_member = position in candidate.members
        if marked and is_member and position - 1 not in candidate.members:
            words.append(_MARKER)
        if is_member:
            members.append(len(words))
        words.append(candidate.sentence.words[position])
        if marked and is_member and position + 1 not in candidate.members:
            words.append(_MARKER)
    return words, members


def _forward(
    model: Model[Any, Any], candidates: Sequence[Candidate], is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    settings = get_head(model).settings
    first_rows: dict[tuple[str, ...], int] = {}  # candidates that read the same share a pass
    row_count = 0
    members, contexts = [], []
    for candidate in candidates:
        words, positions = _shown(candidate, settings["context"], settings["marked"])
        first_row = first_rows.setdefault(tuple(words), row_count)
        row_count = max(row_count, first_row + len(words))
        members.append([first_row + position for position in positions])
        contexts.append(range(first_row, first_row + len(words)))
    features = np.array(
        [match_features(x.match) if x.match else [False] * MATCH_WIDTH for x in candidates],
        dtype=np.float32,
    )
    vectors, backprop_vectors = model.get_ref("encoder")(list(first_rows), is_train)
    inputs = (vectors, features, *_bags(members), *_bags(contexts))
    scores, backprop_head = model.get_ref("head")(inputs, is_train)
    return scores, lambda d_scores: backprop_vectors(backprop_head(d_scores))


def _bags(rows: Sequence[Sequence[int]]) -> tuple[Any, Any]:
    sizes = np.array([len(bag) for bag in rows])
    return np.array(list(chain.from_iterable(rows))), sizes.cumsum() - sizes
