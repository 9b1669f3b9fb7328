"""A small network on top of an encoder, as a Thinc layer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self, cast

import numpy as np
import srsly
import torch
from thinc.api import Model, to_numpy, torch2xp, xp2torch
from torch import Tensor, nn
from torch.nn import functional

from .weights import WeightsShim, get_weights

# Features start from nothing while the encoder is pretrained, and Thinc has one learning
# rate for both. Multiplying an input multiplies the speed at which its weights take effect.
FEATURE_GAIN = 10.0


class Head(nn.Module):
    """Its `forward` takes word vectors and further arrays, and gives a tuple of scores.

    settings: What the subclass is built from. They are stored with the weights.
    """

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__()
        self.settings = dict(settings)
        self.trained = False

    @classmethod
    def restore(cls, description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> Self:
        # Without memory of its own a layer draws no random numbers, which are the user's.
        with torch.device("meta"):
            head = cls(description["settings"])
        try:
            head.load_state_dict(tensors, assign=True)
        except RuntimeError:
            raise ValueError(
                f"The config describes another kind of head than the weights', {head.settings}."
            ) from None
        head.trained = description.get("trained", True)
        return head

    def describe(self) -> dict[str, Any]:
        return {"settings": self.settings, "trained": self.trained}

    @property
    def tensors(self) -> dict[str, Tensor]:
        return self.state_dict()

    def mark_updated(self) -> None:
        self.trained = True


class FeatureHead(Head):
    """One hidden layer. Features feed it and, directly, the output."""

    def __init__(self, settings: Mapping[str, Any], inputs: int, outputs: int) -> None:
        super().__init__(settings)
        hidden_width, feature_width = settings["hidden_width"], settings["feature_width"]
        self.output = nn.Linear(hidden_width, outputs)
        self.hidden = nn.Linear(inputs, hidden_width)
        if feature_width:
            self.features = nn.Linear(feature_width, hidden_width + outputs, bias=False)
            nn.init.zeros_(self.features.weight)

    def finish(self, hidden: Tensor, features: Tensor) -> Tensor:
        if not self.settings["feature_width"]:
            return self.output(functional.gelu(hidden))
        shift = self.features(features * FEATURE_GAIN)
        width = hidden.shape[1]
        return self.output(functional.gelu(hidden + shift[:, :width])) + shift[:, width:]


class HeadShim(WeightsShim):
    """Stored as Thinc stores a PyTorch layer."""

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"config": {}, "state": super().to_bytes()})

    def from_bytes(self, bytes_data: bytes) -> "HeadShim":
        stored: Any = srsly.msgpack_loads(bytes_data)
        super().from_bytes(stored["state"])
        return self


def build_head_layer(
    kind: type[Head], required: Mapping[str, Any], chosen: Mapping[str, Any]
) -> Model[Any, Any]:
    """From word vectors and further arrays to NumPy scores. Initialise it with the vectors."""
    return Model(
        "dizgebert_head",
        _forward,
        init=partial(_init, kind),
        shims=[HeadShim(kind.restore, required, chosen)],
        attrs={"dropout_rate": 0.0},
    )


def get_head(owner: Model[Any, Any]) -> Any:
    return get_weights(owner.get_ref("head"))


def binary_loss(log_odds: Any, is_true: Any, weights: Any) -> tuple[float, Any]:
    """The weighted cross-entropy of NumPy scores, and its gradient."""
    loss = weights * np.logaddexp(0, np.where(is_true, -log_odds, log_odds))
    return float(loss.sum()), weights * (np.exp(-np.logaddexp(0, -log_odds)) - is_true)


def _init(kind: type[Head], layer: Any, X: Any, Y: Any = None) -> None:
    shim = layer.shims[0]
    shim.install(kind({"width": X.shape[1], **shim.required, **shim.chosen}))


def _forward(
    layer: Model[Any, Any], arrays: Sequence[Any], is_train: bool
) -> tuple[list[Any], Callable[[Sequence[Any]], Any]]:
    head = get_weights(layer).train(is_train)
    device = next(head.parameters()).device
    vectors, *others = (xp2torch(array, device=device) for array in arrays)
    rate = max(head.settings["dropout"], layer.attrs.get("dropout_rate", 0.0))
    with torch.set_grad_enabled(is_train):
        scores = head(functional.dropout(vectors.requires_grad_(is_train), rate, is_train), *others)

    def backprop(d_scores: Sequence[Any]) -> Any:
        torch.autograd.backward(scores, [xp2torch(x, device=device) for x in d_scores])
        return torch2xp(cast(Tensor, vectors.grad))

    return [to_numpy(torch2xp(x.detach())) for x in scores], backprop
