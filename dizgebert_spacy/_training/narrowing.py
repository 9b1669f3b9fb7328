"""Make a BERT encoder's feed-forward layers narrower, for speed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer

from .._encoder.network import Network


def narrow_encoder(
    source: Path, sentences: Sequence[Sequence[str]], output: Path, *, layers: int, width: int
) -> None:
    """Keep the lowest layers, and in each the units whose output varies most over `sentences`."""
    network = Network.from_pretrained(str(source), layers=layers, normalize=True)
    module: Any = network.module
    activations: dict[Any, list[Tensor]] = {x.intermediate: [] for x in module.encoder.layer}
    for layer in activations:
        layer.register_forward_hook(lambda x, _, y: activations[x].append(y.flatten(end_dim=1)))
    network(sentences)
    with torch.no_grad():
        for layer in module.encoder.layer:
            _narrow(layer, torch.cat(activations[layer.intermediate]), width)
    module.config.intermediate_size = min(width, module.config.intermediate_size)
    module.save_pretrained(output)
    AutoTokenizer.from_pretrained(source).save_pretrained(output)


def _narrow(layer: Any, activations: Tensor, width: int) -> None:
    """The kept units take over, by least squares, what they can of the others' work."""
    expand, contract = layer.intermediate.dense, layer.output.dense
    importance = activations.std(dim=0) * contract.weight.norm(dim=0)
    kept = importance.argsort(descending=True)[:width]
    inputs = torch.nn.functional.pad(activations[:, kept], (0, 1), value=1.0).double()
    targets = contract(activations).double()
    ridge = torch.eye(inputs.shape[1], dtype=torch.float64)
    solution = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ targets).float()
    expand.weight.data, expand.bias.data = expand.weight[kept], expand.bias[kept]
    contract.weight.data, contract.bias.data = solution[:-1].T.contiguous(), solution[-1].clone()
