"""The component's model: the bodies of stage 1, and the judge of stage 2."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Model

from .._encoder.weights import WeightsShim
from .._expression import Expression
from .._stage1.body import Batch, Scores
from .._stage1.proposals import Proposals
from .._stage1.scheme import LAYERS, TAGS

_DEFAULT_TAG_WEIGHTS = [[1.0, 2.0, 2.0, 2.0, 2.0], [1.0, 3.0, 3.0, 3.0, 3.0]]

Merge = Callable[[Sequence[Proposals]], list[Expression]]


class Ensemble(NamedTuple):
    """Further bodies, and the rule that merges the proposals of all."""

    bodies: Sequence[Model[Any, Any]]
    merge: Merge


class Recipe(NamedTuple):
    """What the config decides. Thinc cannot serialise this, so loading never overwrites it."""

    tag_weights: list[list[float]]
    merge: Merge


def build_model(
    first: Model[Any, Any],
    judge: Model[Any, Any] | None = None,
    ensemble: Ensemble | None = None,
    tag_weights: list[list[float]] | None = None,
) -> Model[Batch, list[list[Scores]]]:
    """Gives each body's scores for each sentence.

    first: The first body, whose `tok2vec` is the one that `nlp.replace_listeners` replaces.
    judge: Stage 2, or None for a pipeline without one.
    tag_weights: Each tag's weight in the loss, for layer 1 and for layer 2.
    """
    tag_weights = tag_weights or _DEFAULT_TAG_WEIGHTS
    if [len(layer) for layer in tag_weights] != [TAGS] * LAYERS:
        raise ValueError(f"tag_weights needs {LAYERS} lists of {TAGS} numbers.")
    others, merge = ensemble or Ensemble([], _of_one_body)
    return Model(
        "dizgebert_tagger",
        _forward,
        init=_init,
        layers=[first, *others, *([judge] if judge is not None else [])],
        refs={"tok2vec": first.get_ref("tok2vec"), "judge": judge},
        attrs={"recipe": Recipe(tag_weights, merge)},
    )


def get_bodies(model: Model[Any, Any]) -> list[Model[Any, Any]]:
    return [layer for layer in model.layers if layer is not get_judge(model)]


def get_judge(model: Model[Any, Any]) -> Model[Any, Any] | None:
    return model.maybe_get_ref("judge")


def weight_shims(model: Model[Any, Any]) -> Iterator[WeightsShim]:
    return (x for layer in model.walk() for x in layer.shims if isinstance(x, WeightsShim))


def _of_one_body(bodies: Sequence[Proposals]) -> list[Expression]:
    return [expression for _, expression in bodies[0].expressions]


def _init(model: Model[Any, Any], X: Sequence[Doc], Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize(X=X)


def _forward(
    model: Model[Any, Any], batch: Batch, is_train: bool
) -> tuple[list[list[Scores]], Callable[[list[list[Scores]]], list[Any]]]:
    results = [body(batch, is_train) for body in get_bodies(model)]

    def backprop(d_scores_by_body: list[list[Scores]]) -> list[Any]:
        for (_, backprop_body), d_scores in zip(results, d_scores_by_body, strict=True):
            backprop_body(d_scores)
        return []

    return [scores for scores, _ in results], backprop
