"""The one place where a Thinc layer gets its weights, updates them and saves them."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

import torch
from thinc.api import Model, Optimizer, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from torch import Tensor

from .storage import pack, unpack

# spaCy's default of 0.001 is meant for layers that start from nothing, and undoes trained ones.
FINE_TUNING_RATE = 0.00002

_UNINITIALIZED = (
    "The idiom model has no weights yet. Train it, or call nlp.initialize() with examples; "
    "for the bundled weights, leave out the `model` setting."
)

Restore = Callable[[Mapping[str, Any], Mapping[str, Tensor]], Any]


class WeightsShim(PyTorchShim):
    """Holds a `Network` or a `Head`.

    restore: Builds the weights' owner from its stored description and tensors.
    required: Settings of the config that the weights must have been made with.
    chosen: Settings of the config that any weights can take, and so win over stored ones.
    """

    def __init__(
        self, restore: Restore, required: Mapping[str, Any], chosen: Mapping[str, Any]
    ) -> None:
        super().__init__(None)
        self.weights: Any = None
        self.required = dict(required)
        self.chosen = dict(chosen)
        self._restore = restore
        self._arrived_trained = False

    def follow_weights(self) -> None:
        self.required, self.chosen = {}, {}

    def install(self, weights: Any) -> None:
        for name, wanted in self.required.items():
            if weights.settings[name] != wanted:
                raise ValueError(
                    f"The config sets {name} to {wanted!r}, but the weights were made with "
                    f"{weights.settings[name]!r}. That setting cannot change after initialising."
                )
        weights.settings.update(self.chosen)
        self.weights = weights.to(get_torch_default_device())
        self._arrived_trained = weights.trained

    def finish_update(self, optimizer: Optimizer) -> None:
        if self.weights is None:
            return
        for name, parameter in self.weights.named_parameters():
            if parameter.grad is not None:
                values: Any = torch2xp(parameter.data)
                gradient: Any = torch2xp(parameter.grad)
                values, _ = optimizer(
                    (self.id, name), values, gradient, lr_scale=self._rate_scale(optimizer)
                )
                # In place: rebinding chains each step's tensor to the last, and memory grows.
                parameter.data.copy_(xp2torch(values, device=parameter.device))
                # Not zeros, which would let momentum and decay move a layer that sat a batch out.
                parameter.grad = None
                self.weights.mark_updated()

    def copy(self) -> "WeightsShim":
        copied = copy.deepcopy(self)
        copied.id = PyTorchShim(None).id  # an optimizer keeps its state by this
        return copied

    def to_device(self, device_type: str, device_id: int) -> None:
        if self.weights is not None:
            self.weights.to(torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}"))

    def to_bytes(self) -> bytes:
        return b"" if self.weights is None else pack(self.weights.describe(), self.weights.tensors)

    def from_bytes(self, bytes_data: bytes) -> "WeightsShim":
        self.weights = None
        if bytes_data:
            self.install(self._restore(*unpack(bytes_data)))
        return self

    def _rate_scale(self, optimizer: Optimizer) -> float:
        """A schedule was chosen for the job, and is followed. A constant rate seldom was."""
        if not self._arrived_trained or "learn_rate" in optimizer.schedules:
            return 1.0
        return FINE_TUNING_RATE / max(optimizer.learn_rate, FINE_TUNING_RATE)


def shim_of(layer: Model[Any, Any]) -> WeightsShim:
    return next(shim for shim in layer.shims if isinstance(shim, WeightsShim))


def has_weights(layer: Model[Any, Any]) -> bool:
    return shim_of(layer).weights is not None


def get_weights(layer: Model[Any, Any]) -> Any:
    if not has_weights(layer):
        raise ValueError(_UNINITIALIZED)
    return shim_of(layer).weights


def install_weights(layer: Model[Any, Any], weights: Any) -> None:
    shim_of(layer).install(weights)
    if layer.has_dim("nO") is None:
        layer.set_dim("nO", weights.width)
