"""A network as a Thinc layer that one stage owns: words in, word vectors out."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from thinc.api import Model, Optimizer, PyTorchShim, torch2xp, xp2torch
from thinc.types import Floats2d

from .network import Network
from .pieces import PieceTokenizer
from .storage import pack, unpack

UNINITIALIZED = (
    "The idiom model has no weights yet. Train it, or call nlp.initialize() with examples; "
    "for the bundled weights, leave out the `model` setting."
)
WORD_ENCODER = "dizgebert_word_encoder"


class NetworkShim(PyTorchShim):
    """Lets Thinc save a network and update its weights."""

    def __init__(self) -> None:
        super().__init__(None)
        self.network: Network | None = None

    def loaded(self, *, train: bool = False) -> Network:
        if self.network is None:
            raise ValueError(UNINITIALIZED)
        if train:
            self._model = self.network.module
        return self.network

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._model is not None:
            super().finish_update(optimizer)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_model": None}

    def to_bytes(self) -> bytes:
        if (network := self.network) is None:
            return b""
        description = {
            "config": json.dumps(network.config),
            "tokenizer": network.tokenizer.definition,
            "normalize": network.tokenizer.normalize,
            "identity": network.identity,
        }
        return pack(description, network.tensors)

    def from_bytes(self, bytes_data: bytes) -> "NetworkShim":
        self._model = self.network = None
        if bytes_data:
            stored, tensors = unpack(bytes_data)
            tokenizer = PieceTokenizer(stored["tokenizer"], normalize=stored["normalize"])
            self.network = Network(
                json.loads(stored["config"]), tokenizer, tensors, stored["identity"]
            )
        return self


def build_word_encoder(
    name: str, layers: int | None = None, normalize: bool = True, frozen_layers: int = 0
) -> Model[Sequence[Sequence[str]], Floats2d]:
    """An encoder that belongs to one body or to stage 2, pooling first and last pieces.

    name: A Hugging Face model name or folder, read when the pipeline is initialised.
    layers: How many of its lowest layers to keep, or None for all.
    normalize: Show it lower case with Turkish letters restored, rather than the raw words.
    frozen_layers: How many of its lowest layers training leaves as they are.
    """
    model = build_network_layer(WORD_ENCODER, _forward, name, layers, normalize)
    model.attrs["frozen_layers"] = frozen_layers
    return model


def build_network_layer(
    layer_name: str, forward: Callable[..., Any], name: str, layers: int | None, normalize: bool
) -> Model[Any, Any]:
    load = partial(Network.from_pretrained, name, layers=layers, normalize=normalize)
    return Model(layer_name, forward, init=partial(_init, load), shims=[NetworkShim()])


def network_shim(model: Model[Any, Any]) -> NetworkShim:
    return next(shim for shim in model.shims if isinstance(shim, NetworkShim))


def set_network(model: Model[Any, Any], network: Network) -> None:
    shim = network_shim(model)
    shim.network, shim._model = network, None
    if model.has_dim("nO") is None:
        model.set_dim("nO", network.width)


def _init(
    load: Callable[[], Network], model: Model[Any, Any], X: Any = None, Y: Any = None
) -> None:
    if network_shim(model).network is None:
        set_network(model, load())


def _forward(
    model: Model[Any, Any], sentences: Sequence[Sequence[str]], is_train: bool
) -> tuple[Any, Callable[[Floats2d], Any]]:
    network = network_shim(model).loaded(train=is_train)
    if is_train and model.attrs["frozen_layers"]:
        network.freeze(model.attrs["frozen_layers"])
    vectors = network(sentences, train=is_train).first_and_last()

    def backprop(d_vectors: Floats2d) -> list[Any]:
        vectors.backward(xp2torch(d_vectors, device=vectors.device))
        return []

    return torch2xp(vectors.detach()), backprop
