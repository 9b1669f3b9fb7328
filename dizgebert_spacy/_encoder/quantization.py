"""Weights as int8, and matrix products on them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

SCALE_SUFFIX = ".scale"

# Without VNNI, x86 adds pairs of products in 16 bits. Weights within ±63 cannot overflow
# that sum, so every processor computes the same integers.
_LINEAR_LIMIT = 63
_INT8_LIMIT = 127
_ZERO_POINT = 128
# The half turns a cast's truncation into rounding.
_ROUNDING_ZERO = _ZERO_POINT + 0.5
# oneDNN compiles and keeps a kernel for each shape, so it is given only a few.
ROW_STEP = 32


def quantize(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Store the word embeddings and the layers' matrices as int8, with a scale a row."""
    stored = {}
    for name, tensor in tensors.items():
        is_table = name.endswith("word_embeddings.weight")
        if is_table or (name.startswith("encoder.") and tensor.ndim == 2):
            limit = _INT8_LIMIT if is_table else _LINEAR_LIMIT
            scale = tensor.abs().amax(dim=1).clamp_min(1e-12) / limit
            stored[name] = (tensor / scale[:, None]).round().to(torch.int8)
            stored[name + SCALE_SUFFIX] = scale
        else:
            stored[name] = tensor
    return stored


def dequantize(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: tensor * stored[name + SCALE_SUFFIX][:, None]
        if tensor.dtype == torch.int8
        else tensor
        for name, tensor in stored.items()
        if not name.endswith(SCALE_SUFFIX)
    }


def has_int8_kernels(device: torch.device) -> bool:
    return (
        device.type == "cpu"
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    )


class Int8Linear(NamedTuple):
    """A linear layer that rounds each row of its input by that row's own scale.

    A scale shared by the batch would make a sentence's result depend on its neighbours.
    Without int8 kernels the same integers are multiplied as floats, which is exact.
    """

    weight: Tensor
    scale: Tensor
    bias: Tensor
    zero_points: Tensor | None

    @classmethod
    def build(cls, weight: Tensor, scale: Tensor, bias: Tensor, *, kernels: bool) -> "Int8Linear":
        if not kernels:
            return cls(weight.float().T, scale, bias, None)
        packed = torch.ops.onednn.qlinear_prepack(weight, None)
        return cls(packed, scale, bias, torch.zeros(len(scale), dtype=torch.long))

    def __call__(self, rows: Tensor) -> Tensor:
        """Give it a multiple of `ROW_STEP` rows."""
        scaled = rows.abs()
        row_scale = scaled.amax(dim=1, keepdim=True).clamp_min_(1e-12).div_(_INT8_LIMIT)
        torch.mul(rows, row_scale.reciprocal(), out=scaled).add_(_ROUNDING_ZERO)
        if self.zero_points is None:
            product = (scaled.floor_().sub_(_ZERO_POINT) @ self.weight).mul_(self.scale)
        else:
            levels = torch.from_numpy(scaled.numpy().astype(np.uint8))  # five times torch's speed
            product = torch.ops.onednn.qlinear_pointwise(
                levels, 1.0, _ZERO_POINT, self.weight, self.scale, self.zero_points,
                None, 1.0, 0, torch.float32, "none", [], "",
            )  # fmt: skip
        return torch.addcmul(self.bias, product, row_scale, out=product)
