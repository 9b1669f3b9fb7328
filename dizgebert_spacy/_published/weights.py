"""A checkpoint's tensors, checked against the layout that its settings call for."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from .._encoder.network import WINDOW_PIECES
from .settings import Settings

_UNITS_PER_ATTENTION_HEAD = 64
_LAYER_NUMBER = re.compile(r"\.encoder\.layer\.(\d+)\.")
_NAMES_SHOWN = 3

_Shapes = Mapping[str, tuple[int, ...]]


class Part(NamedTuple):
    """A body or stage 2: `ElectraModel` tensors, and a linear layer with rows in our order."""

    encoder: dict[str, Tensor]
    head: dict[str, Tensor]


class Weights(NamedTuple):
    encoder_config: dict[str, Any]
    bodies: list[Part]
    stage2: Part | None


class _PartLayout(NamedTuple):
    encoder: str
    heads: dict[str, list[int]]  # each head's name, and the order in which to take its rows


def read_weights(path: Path, settings: Settings) -> Weights:
    try:
        tensors = safetensors.torch.load_file(path)
    except SafetensorError as error:
        raise ValueError(
            f"{path} is cut short or is not a safetensors file ({error}). Download it again; "
            "a git clone needs `git lfs pull`."
        ) from error
    layouts = _layouts(settings)
    shapes = {name: tuple(tensor.shape) for name, tensor in tensors.items()}
    try:
        config = _encoder_config(shapes)
        _check_shapes(shapes, _expected_shapes(config, layouts))
        _check_values(tensors)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    parts = [_take(tensors, layout) for layout in layouts]
    return Weights(config, parts[: len(settings.bodies)], parts[-1] if settings.stage2 else None)


def _layouts(settings: Settings) -> list[_PartLayout]:
    first_rows, second_rows = settings.tag_rows
    suffixes = ["" if body == "a" else f"_{body}" for body in settings.bodies]
    layouts = [
        _PartLayout(f"encoder{x}", {f"tag_head{x}": first_rows, f"tag_head2{x}": second_rows})
        for x in suffixes
    ]
    if settings.stage2:
        layouts.append(_PartLayout("stage2_encoder", {"stage2_head": [0, 1]}))
    return layouts


def _encoder_config(shapes: _Shapes) -> dict[str, Any]:
    """The dimensions that most tensors agree on, so that an error names the odd one out."""

    def size(ending: str) -> int:
        sizes = [x[0] for name, x in shapes.items() if name.endswith(ending) and x and x[0]]
        if not sizes:
            raise ValueError(f"missing tensors: none has a name that ends in {ending}.")
        return mode(sizes)

    width = size("output.LayerNorm.weight")
    if width % _UNITS_PER_ATTENTION_HEAD:
        raise ValueError(f"the hidden size {width} is no multiple of {_UNITS_PER_ATTENTION_HEAD}.")
    positions = size("position_embeddings.weight")
    if positions < WINDOW_PIECES + 2:
        raise ValueError(f"the encoder has {positions} positions and needs {WINDOW_PIECES + 2}.")
    return {
        "model_type": "electra",
        "vocab_size": size("word_embeddings.weight"),
        "embedding_size": size("embeddings.LayerNorm.weight"),
        "hidden_size": width,
        "num_hidden_layers": len({x for name in shapes for x in _LAYER_NUMBER.findall(name)}),
        "num_attention_heads": width // _UNITS_PER_ATTENTION_HEAD,
        "intermediate_size": size("intermediate.dense.bias"),
        "max_position_embeddings": positions,
        "type_vocab_size": size("token_type_embeddings.weight"),
    }


def _expected_shapes(config: dict[str, Any], layouts: list[_PartLayout]) -> _Shapes:
    from transformers import AutoConfig, AutoModel

    with torch.device("meta"):
        encoder = AutoModel.from_config(AutoConfig.for_model(**config)).state_dict()
    shapes: dict[str, tuple[int, ...]] = {}
    for layout in layouts:
        shapes |= {f"{layout.encoder}.{name}": tuple(x.shape) for name, x in encoder.items()}
        for head, rows in layout.heads.items():
            shapes[f"{head}.weight"] = (len(rows), 2 * config["hidden_size"])
            shapes[f"{head}.bias"] = (len(rows),)
    return shapes


def _check_shapes(found: _Shapes, expected: _Shapes) -> None:
    faults = {
        "missing tensors": expected.keys() - found.keys(),
        "extra tensors that config.json does not call for": found.keys() - expected.keys(),
        "wrong shapes": [
            f"{name} is {list(shape)} instead of {list(expected[name])}"
            for name, shape in found.items()
            if shape != expected.get(name, shape)
        ],
    }
    if listed := [f"{fault}: {_some(names)}" for fault, names in faults.items() if names]:
        raise ValueError("; ".join(listed) + ".")


def _check_values(tensors: Mapping[str, Tensor]) -> None:
    if names := [
        name
        for name, tensor in tensors.items()
        if not (tensor.is_floating_point() and tensor.float().isfinite().all())
    ]:
        raise ValueError(f"tensors that are not all finite floats: {_some(names)}.")


def _some(names: Collection[str]) -> str:
    shown = ", ".join(sorted(names)[:_NAMES_SHOWN])
    return shown if len(names) <= _NAMES_SHOWN else f"{shown} and {len(names) - _NAMES_SHOWN} more"


def _take(tensors: Mapping[str, Tensor], layout: _PartLayout) -> Part:
    prefix = f"{layout.encoder}."
    encoder = {
        name.removeprefix(prefix): tensor.float()
        for name, tensor in tensors.items()
        if name.startswith(prefix)
    }
    head = {
        kind: torch.cat([tensors[f"{x}.{kind}"].float()[rows] for x, rows in layout.heads.items()])
        for kind in ("weight", "bias")
    }
    return Part(encoder, head)
