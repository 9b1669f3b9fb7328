"""The small networks on top of the encoders. With `hidden_width` 0 they are the reference's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from thinc.api import (
    ArgsKwargs,
    Model,
    PyTorchWrapper_v3,
    get_torch_default_device,
    torch2xp,
    xp2torch,
)
from torch import Tensor, nn
from torch.nn import functional

from .encoder import UNINITIALIZED
from .storage import pack, unpack

LAYERS = 2
TAGS = 5
# Features start from nothing while the encoder is pretrained, and Thinc has one learning
# rate for both. Multiplying an input multiplies the speed at which its weights take effect.
_FEATURE_GAIN = 10.0


class Head(nn.Module):
    """`settings` holds the constructor's arguments, and is stored with the weights."""

    settings: dict[str, Any]
    output: nn.Linear

    def _add_layers(self, inputs: int, outputs: int) -> None:
        hidden_width, feature_width = self.settings["hidden_width"], self.settings["feature_width"]
        self.dropout = nn.Dropout(self.settings["dropout"])
        self.output = nn.Linear(hidden_width or inputs, outputs)
        if hidden_width:
            self.hidden = nn.Linear(inputs, hidden_width)
        if feature_width:
            self.features = nn.Linear(feature_width, hidden_width + outputs, bias=False)
            nn.init.zeros_(self.features.weight)

    def shift(self, output: int, amount: float, *, feature: int | None = None) -> None:
        """Add to one score: always, or where a feature is set."""
        with torch.no_grad():
            if feature is None:
                self.output.bias[output] += amount
            else:
                row = self.settings["hidden_width"] + output
                self.features.weight[row, feature] += amount / _FEATURE_GAIN

    def _finish(self, hidden: Tensor, features: Tensor) -> Tensor:
        """Features feed the hidden layer and, directly, the output."""
        if not self.settings["feature_width"]:
            return self.output(functional.gelu(hidden))
        shift = self.features(features * _FEATURE_GAIN)
        width = hidden.shape[1]
        return self.output(functional.gelu(hidden + shift[:, :width])) + shift[:, width:]


class TagHead(Head):
    """Scores both BIO layers for each word.

    A word also sees the mean of its lexicon match, so that far-apart members decide alike.
    """

    def __init__(
        self, width: int, hidden_width: int, feature_width: int, dropout: float, encoder: str = ""
    ) -> None:
        super().__init__()
        self.settings = {
            "width": width,
            "hidden_width": hidden_width,
            "feature_width": feature_width,
            "dropout": dropout,
            "encoder": encoder,
        }
        self._add_layers(width, LAYERS * TAGS)
        if feature_width:
            self.match = nn.Linear(hidden_width, hidden_width, bias=False)

    def forward(self, vectors: Tensor, features: Tensor, groups: Tensor) -> Tensor:
        vectors = self.dropout(vectors)
        if not self.settings["hidden_width"]:
            return self.output(vectors).view(-1, LAYERS, TAGS)
        hidden = self.hidden(vectors)
        if self.settings["feature_width"]:
            sizes = torch.bincount(groups, minlength=len(groups))[groups, None]
            totals = torch.zeros_like(hidden).index_add(0, groups, hidden)[groups]
            hidden = hidden + self.match(totals / sizes * (sizes > 1))
        return self._finish(hidden, features).view(-1, LAYERS, TAGS)


class JudgeHead(Head):
    """Scores each candidate as literal (column 0) or figurative (column 1)."""

    def __init__(
        self,
        width: int,
        hidden_width: int,
        feature_width: int,
        dropout: float,
        context: int | None,
        marked: bool,
    ) -> None:
        super().__init__()
        self.settings = {
            "width": width,
            "hidden_width": hidden_width,
            "feature_width": feature_width,
            "dropout": dropout,
            "context": context,
            "marked": marked,
        }
        self._add_layers(2 * width if hidden_width else width, 2)

    def forward(self, vectors: Tensor, features: Tensor, *bags: Tensor) -> Tensor:
        """`bags` are the members' rows in `vectors` with each candidate's offset among those
        rows, and then the same for the contexts."""
        members, contexts = bags[:2], bags[2:]
        if not self.settings["hidden_width"]:
            rows, starts = members
            half = vectors.shape[1] // 2
            first, last = rows[starts], rows[starts.roll(-1) - 1]
            ends = torch.cat([vectors[first, :half], vectors[last, half:]], dim=1)
            return self.output(self.dropout(ends))
        means = [functional.embedding_bag(x[0], vectors, x[1]) for x in (members, contexts)]
        return self._finish(self.hidden(self.dropout(torch.cat(means, dim=1))), features)


_KINDS: dict[str, type[Head]] = {"tags": TagHead, "judge": JudgeHead}


def describe_head(head: Head) -> dict[str, Any]:
    kind = next(kind for kind, cls in _KINDS.items() if isinstance(head, cls))
    return {"kind": kind, "settings": head.settings}


def restore_head(description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> Head:
    head = _KINDS[description["kind"]](**description["settings"])
    head.load_state_dict(tensors)
    return head


def build_head_layer() -> Model[Any, Any]:
    """A Thinc layer whose head arrives later, by initialising or loading."""
    no_head: Any = None
    return PyTorchWrapper_v3(
        no_head, _convert_inputs, serialize_model=_to_bytes, deserialize_model=_from_bytes
    )


def has_head(owner: Model[Any, Any]) -> bool:
    return owner.get_ref("head").shims[0]._model is not None


def get_head(owner: Model[Any, Any]) -> Head:
    if not has_head(owner):
        raise ValueError(UNINITIALIZED)
    return owner.get_ref("head").shims[0]._model


def set_head(owner: Model[Any, Any], head: Head) -> None:
    owner.get_ref("head").shims[0]._model = head.to(get_torch_default_device())


def _convert_inputs(
    layer: Model[Any, Any], arrays: Sequence[Any], is_train: bool
) -> tuple[ArgsKwargs, Callable[[ArgsKwargs], Any]]:
    """Only the first array, the word vectors, has a gradient."""
    device = get_torch_default_device()
    tensors = [xp2torch(x, is_train and i == 0, device) for i, x in enumerate(arrays)]
    return ArgsKwargs(tuple(tensors), {}), lambda gradients: torch2xp(gradients.args[0])


def _to_bytes(head: Head | None) -> bytes:
    return b"" if head is None else pack(describe_head(head), head.state_dict())


def _from_bytes(_: Head | None, data: bytes, device: torch.device) -> Head | None:
    return restore_head(*unpack(data)).to(device) if data else None
