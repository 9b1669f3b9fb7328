"""A network as a Thinc layer that one stage owns: words in, word vectors out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from .network import Network
from .weights import WeightsShim, get_weights, has_weights, install_weights

WORD_ENCODER = "dizgebert_word_encoder"


def build_word_encoder(
    name: str, layers: int | None = None, normalize: bool = True, frozen_layers: int = 0
) -> Model[Sequence[Sequence[str]], Floats2d]:
    """An encoder that belongs to one body or to stage 2, pooling first and last pieces.

    name: A Hugging Face model name or folder, read when the pipeline is initialised.
    layers: How many of its lowest layers to keep, or None for all.
    normalize: Show it lower case with Turkish letters restored, rather than the raw words.
    frozen_layers: How many of its lowest layers training leaves as they are.
    """
    forward = partial(_forward, frozen_layers)
    return build_network_layer(WORD_ENCODER, forward, name, layers, normalize)


def build_network_layer(
    layer_name: str, forward: Callable[..., Any], name: str, layers: int | None, normalize: bool
) -> Model[Any, Any]:
    load = partial(Network.from_pretrained, name, layers=layers, normalize=normalize)
    required = {"normalize": normalize} | ({} if layers is None else {"layers": layers})
    return Model(
        layer_name,
        forward,
        init=partial(_init, load),
        shims=[WeightsShim(Network.restore, required, {})],
        # Listeners ask a pipe's model for its width. An owned encoder's may change on loading.
        dims={} if layer_name == WORD_ENCODER else {"nO": None},
    )


def _init(
    load: Callable[[], Network], model: Model[Any, Any], X: Any = None, Y: Any = None
) -> None:
    if not has_weights(model):
        install_weights(model, load())


def _forward(
    frozen_layers: int, model: Model[Any, Any], sentences: Sequence[Sequence[str]], is_train: bool
) -> tuple[Any, Callable[[Floats2d], Any]]:
    network = get_weights(model)
    if is_train and frozen_layers and not network.is_frozen:
        network.freeze(frozen_layers)
    vectors = network(sentences, train=is_train).first_and_last()

    def backprop(d_vectors: Floats2d) -> list[Any]:
        if vectors.requires_grad:
            vectors.backward(xp2torch(d_vectors, device=vectors.device))
        return []

    return torch2xp(vectors.detach()), backprop
