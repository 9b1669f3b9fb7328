"""Make a BERT encoder's feed-forward layers narrower, for speed."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer

from .._encoder.network import Network
from .._encoder.quantization import dequantize


def narrow_encoder(
    source: Path, sentences: Sequence[Sequence[str]], output: Path, *, layers: int, width: int
) -> None:
    """Keep the lowest layers of a Hugging Face encoder, narrowed."""
    network = Network.from_pretrained(str(source), layers=layers, normalize=True)
    module: Any = narrowed(network, sentences, width).module
    module.save_pretrained(output)
    AutoTokenizer.from_pretrained(source).save_pretrained(output)


@torch.no_grad()
def narrowed(network: Network, sentences: Sequence[Sequence[str]], width: int) -> Network:
    """A copy with the `width` units of each layer that matter most over `sentences`."""
    wide = Network(network.config, network.tokenizer, dequantize(network.tensors))
    module: Any = wide.module
    activations: dict[Any, list[Tensor]] = {x.intermediate: [] for x in module.encoder.layer}
    for layer in activations:
        layer.register_forward_hook(lambda x, _, y: activations[x].append(y.flatten(end_dim=1)))
    wide(sentences)
    for layer in module.encoder.layer:
        _narrow(layer, torch.cat(activations.pop(layer.intermediate)), width)
    config = network.config | {"intermediate_size": min(width, module.config.intermediate_size)}
    return Network(config, network.tokenizer, copy.deepcopy(module.state_dict()))


def _narrow(layer: Any, activations: Tensor, width: int) -> None:
    """The kept units take over, by least squares, what they can of the others' work."""
    expand, contract = layer.intermediate.dense, layer.output.dense
    kept = _most_telling(activations, contract.weight, width)
    weight, bias = least_squares(activations[:, kept], contract(activations))
    expand.weight.data, expand.bias.data = expand.weight[kept], expand.bias[kept]
    contract.weight.data, contract.bias.data = weight, bias


def _most_telling(activations: Tensor, weight: Tensor, count: int) -> list[int]:
    """Each next unit is the one that explains most of the output still unexplained."""
    covariance = activations.T.cov().double()
    with_output = covariance @ weight.T.double()
    kept: list[int] = []
    for _ in range(min(count, len(covariance))):
        variance = covariance.diagonal() + 1e-6
        gains = with_output.square().sum(dim=1) / variance
        gains[kept] = -1
        kept.append(best := int(gains.argmax()))
        shares = covariance[best] / variance[best]
        with_output -= shares.outer(with_output[best])
        covariance -= shares.outer(covariance[best])
    return kept


def least_squares(inputs: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """The weight and bias of the linear layer that best maps the rows of one to the other."""
    inputs = torch.nn.functional.pad(inputs, (0, 1), value=1.0).double()
    ridge = torch.eye(inputs.shape[1], dtype=torch.float64)
    solution = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ targets.double()).float()
    return solution[:-1].T.contiguous(), solution[-1].clone()
