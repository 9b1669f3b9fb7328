"""BERT inference on int8 weights, without padding."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .quantization import ROW_STEP, SCALE_SUFFIX, Int8Linear

_WORD_TABLE = "embeddings.word_embeddings.weight"


class _Layer(NamedTuple):
    query_key_value: Int8Linear
    attention_output: Int8Linear
    expand: Int8Linear
    contract: Int8Linear
    name: str


def is_supported(config: Mapping[str, Any]) -> bool:
    return (
        config["model_type"] in ("bert", "electra", "xlm-roberta")
        and config["hidden_act"] == "gelu"
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
    )


class Int8Bert:
    def __init__(
        self, config: Mapping[str, Any], tensors: Mapping[str, Tensor], *, kernels: bool
    ) -> None:
        self._tensors = tensors
        self._heads = config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]
        is_roberta = config["model_type"] == "xlm-roberta"
        self._first_place = config["pad_token_id"] + 1 if is_roberta else 0

        def linear(*names: str) -> Int8Linear:
            weight, scale, bias = (
                torch.cat([tensors[f"{name}.{part}"] for name in names])
                for part in ("weight", "weight" + SCALE_SUFFIX, "bias")
            )
            return Int8Linear.build(weight, scale, bias, kernels=kernels)

        self._layers = [
            _Layer(
                linear(*(f"{name}.attention.self.{x}" for x in ("query", "key", "value"))),
                linear(f"{name}.attention.output.dense"),
                linear(f"{name}.intermediate.dense"),
                linear(f"{name}.output.dense"),
                name,
            )
            for name in (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"]))
        ]

    @torch.no_grad()
    def __call__(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        """The last layer's states for all pieces, one sequence after another."""
        pieces = sum(map(len, sequences))
        if spare := -pieces % ROW_STEP:
            sequences = [*sequences, *[[0]] * spare]
        states = self._embed(sequences)
        shapes = [(len(list(same)), length) for length, same in groupby(map(len, sequences))]
        for layer in self._layers:
            attended = layer.attention_output(self._attend(layer.query_key_value(states), shapes))
            states = self._normalize(attended.add_(states), f"{layer.name}.attention.output")
            change = layer.contract(functional.gelu(layer.expand(states)))
            states = self._normalize(change.add_(states), f"{layer.name}.output")
        return states[:pieces]

    def _embed(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        tensors = self._tensors
        device = tensors[_WORD_TABLE].device
        ids, places = (
            torch.from_numpy(np.fromiter(chain.from_iterable(x), np.int64)).to(device)
            for x in (sequences, map(range, map(len, sequences)))
        )
        states = tensors[_WORD_TABLE].index_select(0, ids).float()
        states *= tensors[_WORD_TABLE + SCALE_SUFFIX].index_select(0, ids)[:, None]
        states += tensors["embeddings.token_type_embeddings.weight"][0]
        states += tensors["embeddings.position_embeddings.weight"].index_select(
            0, places + self._first_place
        )
        return self._normalize(states, "embeddings")

    def _attend(self, projections: Tensor, shapes: list[tuple[int, int]]) -> Tensor:
        """Attend within each run of equally long sequences, which needs no mask."""
        outputs = []
        runs = projections.split([count * length for count, length in shapes])
        for run, (count, length) in zip(runs, shapes, strict=True):
            query, key, value = run.view(count, length, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            attended = functional.scaled_dot_product_attention(query, key, value)
            outputs.append(attended.transpose(1, 2).reshape(count * length, -1))
        return torch.cat(outputs)

    def _normalize(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self._tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self._epsilon)
