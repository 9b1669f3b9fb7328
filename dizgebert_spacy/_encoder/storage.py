"""The stored form of networks and heads. Each carries its own architecture."""

from collections.abc import Mapping
from typing import Any

import safetensors.torch
import srsly
from torch import Tensor

FORMAT_VERSION = 2


def pack(description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> bytes:
    weights = safetensors.torch.save({name: x.cpu().contiguous() for name, x in tensors.items()})
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, **description, "weights": weights})


def unpack(data: bytes) -> tuple[dict[str, Any], dict[str, Tensor]]:
    description: Any = srsly.msgpack_loads(data)
    check_format(description.pop("format"))
    tensors = safetensors.torch.load(description.pop("weights"))
    return description, tensors


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"This pipeline is stored in format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade dizgebert_spacy."
        )
