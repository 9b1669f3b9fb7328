"""The component's model: the bodies of stage 1, and the judge of stage 2."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model

from .body import BodyInput
from .heads import LAYERS, TAGS

_DEFAULT_TAG_WEIGHTS = [[1.0, 2.0, 2.0, 2.0, 2.0], [1.0, 3.0, 3.0, 3.0, 3.0]]


def build_tagger(
    first: Model[Any, Any],
    judge: Model[Any, Any] | None = None,
    extra_bodies: dict[str, Model[Any, Any]] | None = None,
    tag_weights: list[list[float]] | None = None,
) -> Model[BodyInput, list[Any]]:
    """A model that starts fresh, and gives each body's tag scores.

    first: The first body, whose `tok2vec` is the one that `nlp.replace_listeners` replaces.
    judge: Stage 2, or None for a pipeline without one.
    extra_bodies: Further bodies of an ensemble. They vote in the order of their names.
    tag_weights: Each tag's weight in the loss, for layer 1 and for layer 2.
    """
    tag_weights = tag_weights or _DEFAULT_TAG_WEIGHTS
    if [len(layer) for layer in tag_weights] != [TAGS] * LAYERS:
        raise ValueError(f"tag_weights needs {LAYERS} lists of {TAGS} numbers.")
    extras = [body for _, body in sorted((extra_bodies or {}).items())]
    return Model(
        "dizgebert_tagger",
        _forward,
        init=_init,
        layers=[first, *extras, *([judge] if judge is not None else [])],
        refs={"tok2vec": first.get_ref("tok2vec"), "judge": judge},
        attrs={"tag_weights": tag_weights},
    )


def get_bodies(tagger: Model[Any, Any]) -> list[Model[Any, Any]]:
    return [layer for layer in tagger.layers if layer is not get_judge(tagger)]


def get_judge(tagger: Model[Any, Any]) -> Model[Any, Any] | None:
    return tagger.maybe_get_ref("judge")


def _init(model: Model[Any, Any], X: Sequence[Doc], Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize(X=X)


def _forward(
    model: Model[Any, Any], batch: BodyInput, is_train: bool
) -> tuple[list[Any], Callable[[list[Any]], list[Any]]]:
    results = [body(batch, is_train) for body in get_bodies(model)]

    def backprop(d_scores_by_body: list[Any]) -> list[Any]:
        for (_, backprop_body), d_scores in zip(results, d_scores_by_body, strict=True):
            backprop_body(d_scores)
        return []

    return [scores for scores, _ in results], backprop
