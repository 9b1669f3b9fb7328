"""How likely it is that a candidate is meant literally."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model

from .._encoder.head import Head, binary_loss, build_head_layer, get_head
from .._encoder.weights import has_weights
from .._encoder.windows import in_parts
from .._expression import Expression
from .._lexicon.features import MATCH_WIDTH, match_features
from .head import JudgeHead

_MARKER = "*"
# Even a judge that reads whole sentences reads no further than this from its candidate.
_FARTHEST_CONTEXT = 256


class Case(NamedTuple):
    """A sentence with all its candidates."""

    words: Sequence[str]
    candidates: Sequence[Expression]


class _Excerpt(NamedTuple):
    words: tuple[str, ...]  # what the encoder reads
    members: list[int]
    features: list[bool]


def build_judge(
    encoder: Model[Any, Any],
    *,
    hidden_width: int = 128,
    context: int | None = 8,
    marked: bool = True,
    dropout: float = 0.1,
    literal_weight: float = 1.0,
    head: type[Head] = JudgeHead,
) -> Model[Sequence[Case], NDArray[np.float32]]:
    """The log-odds of a literal use, for each candidate of each case.

    encoder: A `WordEncoder`; stage 2 shares no layers with stage 1.
    hidden_width: The head's hidden layer.
    context: How many words it reads on each side of a candidate; None for the sentence.
    marked: Whether the encoder is shown which words are the candidate's.
    literal_weight: The weight of a literal use in the loss; a figurative one has 1.
    """
    if context is not None and context < 0:
        raise ValueError(f"context must be 0 or more, or null, not {context}.")
    required = {"hidden_width": hidden_width, "feature_width": MATCH_WIDTH if hidden_width else 0}
    chosen = {"dropout": dropout, "context": context, "marked": marked}
    layer = build_head_layer(head, required, chosen | {"literal_weight": literal_weight})
    return Model(
        "dizgebert_judge",
        _forward,
        init=_init,
        layers=[encoder, layer],
        refs={"encoder": encoder, "head": layer},
    )


def literal_loss(
    judge: Model[Any, Any], log_odds: NDArray[np.float32], is_literal: Sequence[bool]
) -> tuple[float, NDArray[np.float32]]:
    """The mean cross-entropy, and its gradient."""
    literal = np.array(is_literal, dtype=bool)
    weights = np.where(literal, get_head(judge).settings.get("literal_weight", 1), 1) / len(literal)
    return binary_loss(log_odds, literal, weights.astype(np.float32))


def excerpt_words(judge: Model[Any, Any], cases: Sequence[Case]) -> list[tuple[str, ...]]:
    """What the encoder reads for each candidate."""
    settings = get_head(judge).settings
    return [x.words for x in _excerpts(cases, settings["context"], settings["marked"])]


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    encoder, head = model.layers
    if not has_weights(head):
        head.initialize(X=encoder.initialize().predict([[_MARKER]]))


def _forward(
    model: Model[Any, Any], cases: Sequence[Case], is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    settings = get_head(model).settings
    excerpts = _excerpts(cases, settings["context"], settings["marked"])
    if is_train:
        return _score(model, list(excerpts), is_train=True)
    parts = in_parts(excerpts, lambda excerpt: len(excerpt.words))
    log_odds = [_score(model, part, is_train=False)[0] for part in parts]
    return np.concatenate([np.empty(0, "f"), *log_odds]), lambda d_log_odds: []


def _excerpts(cases: Sequence[Case], context: int | None, marked: bool) -> Iterator[_Excerpt]:
    reach = _FARTHEST_CONTEXT if context is None else context
    for sentence, candidates in cases:
        for candidate in candidates:
            own, words, members = candidate.members, [], []
            for i in range(max(0, own[0] - reach), min(len(sentence), own[-1] + 1 + reach)):
                if marked and i in own and i - 1 not in own:
                    words.append(_MARKER)
                if i in own:
                    members.append(len(words))
                words.append(sentence[i])
                if marked and i in own and i + 1 not in own:
                    words.append(_MARKER)
            features = match_features(candidate.match) if candidate.match else [False] * MATCH_WIDTH
            yield _Excerpt(tuple(words), members, features)


def _score(
    model: Model[Any, Any], excerpts: Sequence[_Excerpt], *, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    first_rows: dict[tuple[str, ...], int] = {}  # candidates that read the same share a pass
    row_count = 0
    members, contexts = [], []
    for excerpt in excerpts:
        first_row = first_rows.setdefault(excerpt.words, row_count)
        row_count = max(row_count, first_row + len(excerpt.words))
        members.append([first_row + position for position in excerpt.members])
        contexts.append(range(first_row, first_row + len(excerpt.words)))
    features = np.array([excerpt.features for excerpt in excerpts], dtype=np.float32)
    vectors, backprop_vectors = model.get_ref("encoder")(list(first_rows), is_train)
    inputs = (vectors, features, *_bags(members), *_bags(contexts))
    [scores], backprop_head = model.get_ref("head")(inputs, is_train)

    def backprop(d_log_odds: NDArray[np.float32]) -> Any:
        return backprop_vectors(backprop_head([np.stack([d_log_odds, -d_log_odds], axis=1)]))

    return scores[:, 0] - scores[:, 1], backprop


def _bags(rows: Sequence[Sequence[int]]) -> tuple[Any, Any]:
    sizes = np.array([len(bag) for bag in rows])
    return np.array(list(chain.from_iterable(rows))), sizes.cumsum() - sizes
