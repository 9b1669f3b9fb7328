import os
import subprocess
import sys

import pytest
import torch

from dizgebert_spacy._encoder.quantization import has_int8_kernels

# The largest weights against the largest inputs, where 16-bit sums would saturate.
PROGRAM = """
import torch
from dizgebert_spacy._encoder.quantization import Int8Linear, quantize

signs = torch.tensor([1.0, -1.0]).repeat(8)[:, None].expand(16, 1536)
weight, scale = quantize({"encoder.weight": signs}).values()
fast, exact = (
    Int8Linear.build(weight.contiguous(), scale, torch.zeros(16), kernels=x)(signs.contiguous())
    for x in (True, False)
)
assert torch.equal(fast, exact) and round(fast[0, 0].item()) == 1536
"""


@pytest.mark.skipif(not has_int8_kernels(torch.device("cpu")), reason="this CPU multiplies floats")
@pytest.mark.parametrize("instructions", ["SSE41", "AVX2"])
def test_int8_products_cannot_overflow_without_vnni(instructions):
    env = {**os.environ, "ONEDNN_MAX_CPU_ISA": instructions}
    assert subprocess.run([sys.executable, "-c", PROGRAM], env=env).returncode == 0
