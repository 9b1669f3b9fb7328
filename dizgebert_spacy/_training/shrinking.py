"""A narrow copy of a trained stage 1, fitted layer by layer, as a student's starting point."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from .._encoder.network import WINDOW_PIECES, Network
from .._pipeline.bundle import Stage
from .._stage1.head import TagHead
from .narrowing import least_squares

_Trace = dict[str, tuple[Tensor, Tensor]]  # each module's input and output, a row a piece


def main_axes(states: Tensor, count: int) -> Tensor:
    """The directions in which the rows vary most, as columns."""
    return torch.linalg.eigh(states.T.cov())[1].flip(1)[:, :count].contiguous()


@torch.no_grad()
def shrink(teacher: Stage, sentences: Sequence[Sequence[str]], width: int, layers: int) -> Stage:
    """Keep the lowest layers, their states' main axes, and the heads and units that add most."""
    tokenizer = teacher.network.tokenizer
    pieces = ([*chain.from_iterable(tokenizer(words))][:WINDOW_PIECES] for words in sentences)
    run = partial(_trace, [[tokenizer.start_id, *ids, tokenizer.end_id] for ids in pieces])
    wide: Any = teacher.network.module.eval()
    heads = wide.config.num_attention_heads * width // wide.config.hidden_size
    shape = {"hidden_size": width, "intermediate_size": 2 * width, "num_attention_heads": heads}
    config = teacher.network.config | shape | {"num_hidden_layers": layers}
    narrow: Any = BertModel(BertConfig(**config), add_pooling_layer=False).eval()

    taught = run(wide)
    normalized = [y for name, (_, y) in taught.items() if name.endswith("LayerNorm")]
    axes = main_axes(torch.cat([(x - x.mean(dim=0)) / x.std() for x in normalized]), width)
    gain = wide.embeddings.LayerNorm.weight
    for name, table in narrow.embeddings.named_children():
        if isinstance(table, nn.Embedding):
            rows = wide.embeddings.get_submodule(name).weight
            table.weight.copy_((rows - rows.mean(dim=1, keepdim=True)) * gain @ axes)
    _fit_layers(narrow, wide, taught, axes, run)

    own, wanted = (
        trace[f"encoder.layer.{len(x.encoder.layer) - 1}.output.LayerNorm"][1]
        for trace, x in ((run(narrow), narrow), (taught, wide))
    )
    head = _head_over(teacher.head, *least_squares(own, wanted))
    return Stage(Network(config, tokenizer, narrow.state_dict()), head)


def _fit_layers(
    narrow: Any, wide: Any, taught: _Trace, axes: Tensor, run: Callable[[Any], _Trace]
) -> None:
    """Each part is fitted on the fitted parts below it, and so makes up for their errors."""

    def fit(name: str, target: Tensor) -> None:
        layer = narrow.get_submodule(name)
        layer.weight.data, layer.bias.data = least_squares(run(narrow)[name][0], target)

    def fit_norm(name: str) -> Tensor:
        norm, target = narrow.get_submodule(name), taught[name][1] @ axes
        target -= target.mean(dim=0)
        plain = run(narrow)[name][1]
        norm.weight.data = (plain * target).mean(dim=0) / plain.var(dim=0)
        norm.bias.data = -plain.mean(dim=0) * norm.weight
        return plain * norm.weight + norm.bias

    def fit_output(name: str, states: Tensor) -> Tensor:
        target = taught[f"{name}.LayerNorm"][1] @ axes
        fit(f"{name}.dense", target - target.mean(dim=0) - states)
        return fit_norm(f"{name}.LayerNorm")

    def strongest(name: str, count: int, size: int) -> Tensor:
        """The inputs, in groups of `size`, that move a layer's output most."""
        effect = taught[name][0].std(dim=0) * wide.get_submodule(name).weight.norm(dim=0)
        groups = effect.view(-1, size).norm(dim=1).argsort(descending=True)[: count // size]
        return (groups[:, None] * size + torch.arange(size)).ravel()

    width = axes.shape[1]
    head_width = width // narrow.config.num_attention_heads
    states = fit_norm("embeddings.LayerNorm")
    for layer in (f"encoder.layer.{n}" for n in range(len(narrow.encoder.layer))):
        kept = strongest(f"{layer}.attention.output.dense", width, head_width)
        for name in (f"{layer}.attention.self.{x}" for x in ("query", "key", "value")):
            fit(name, taught[name][1][:, kept])
        states = fit_output(f"{layer}.attention.output", states)
        kept = strongest(f"{layer}.output.dense", narrow.config.intermediate_size, 1)
        fit(f"{layer}.intermediate.dense", taught[f"{layer}.intermediate.dense"][1][:, kept])
        states = fit_output(f"{layer}.output", states)


def _trace(sequences: Sequence[list[int]], module: Any) -> _Trace:
    seen: dict[str, list[tuple[Tensor, Tensor]]] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        seen.setdefault(name, []).append((inputs[0][0], output[0]))

    hooks = [
        layer.register_forward_hook(partial(note, name))
        for name, layer in module.named_modules()
        if isinstance(layer, nn.Linear | nn.LayerNorm)
    ]
    for ids in sequences:
        module(torch.tensor([ids]))
    for hook in hooks:
        hook.remove()
    return {
        name: (torch.cat([x for x, _ in pairs]), torch.cat([y for _, y in pairs]))
        for name, pairs in seen.items()
    }


def _head_over(head: Any, widening: Tensor, offset: Tensor) -> TagHead:
    """The same head for narrow states, given the map from those to the wide ones."""
    widening, offset = torch.block_diag(widening, widening), offset.repeat(2)  # two pieces a word
    tensors = {name: tensor.clone() for name, tensor in head.state_dict().items()}
    for name in ("hidden", "scorer.first", "scorer.last"):
        tensors[f"{name}.bias"] += tensors[f"{name}.weight"] @ offset
        tensors[f"{name}.weight"] = tensors[f"{name}.weight"] @ widening
    return TagHead.restore({"settings": head.settings | {"width": widening.shape[1]}}, tensors)
