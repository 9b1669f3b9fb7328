"""A transformer encoder with its tokenizer: sentences of words in, piece states out."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from thinc.api import get_torch_default_device
from torch import Tensor

from .._workarounds import HeapTrimmer, keep_forks_to_one_thread
from . import int8_bert
from .pieces import PieceTokenizer
from .quantization import dequantize, has_int8_kernels, quantize
from .windows import windows

WINDOW_PIECES = 126
# The most pieces in one forward pass, padding included. Small passes stay in a CPU's cache, so a
# narrow encoder's may be longer.
CPU_PIECE_BUDGET = 384
_NARROW = 192
GPU_PIECE_BUDGET = 16_384

_trim_heap = HeapTrimmer()

keep_forks_to_one_thread()


class PieceStates(NamedTuple):
    states: Tensor  # (pieces of all words, width)
    pieces: list[tuple[int, ...]]  # for each word

    def first_and_last(self) -> Tensor:
        """Each word's first piece beside its last: (words, 2 * width)."""
        counts = np.fromiter(map(len, self.pieces), dtype=np.int64, count=len(self.pieces))
        ends = counts.cumsum()
        rows = torch.from_numpy(np.stack([ends - counts, ends - 1], axis=1))
        picked = self.states.index_select(0, rows.ravel().to(self.states.device))
        return picked.view(len(rows), 2 * self.states.shape[1])


@dataclass(eq=False)
class Network:
    """Runs int8 weights with our own forward pass, and float weights with Hugging Face's."""

    config: dict[str, Any]
    tokenizer: PieceTokenizer
    stored: Mapping[str, Tensor]
    # Heads remember this, since they are valid over no other encoder.
    identity: str = field(default_factory=lambda: uuid.uuid4().hex)
    # Whether it was trained for this task, rather than only pretrained.
    trained: bool = True
    # Fixed here, since Thinc's choice of device holds for one thread alone.
    device: torch.device = field(default_factory=lambda: get_torch_default_device())
    # While set, training reads it as inference does, and leaves it as it is.
    is_frozen: bool = field(default=False, init=False)
    _module: Any = field(default=None, init=False)
    _int8: int8_bert.Int8Bert | None = field(default=None, init=False)

    @classmethod
    def from_pretrained(cls, name: str, *, layers: int | None, normalize: bool) -> "Network":
        """Load a Hugging Face encoder by name or path, keeping its lowest `layers` layers."""
        from transformers import AutoModel, AutoTokenizer

        module = AutoModel.from_pretrained(name, dtype=torch.float32)
        if layers is not None:
            if not 0 < layers <= module.config.num_hidden_layers:
                raise ValueError(
                    f"{name} has {module.config.num_hidden_layers} layers, not {layers}."
                )
            module.encoder.layer = module.encoder.layer[:layers]
            module.config.num_hidden_layers = layers
        module.pooler = None
        definition = AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
        config = module.config.to_diff_dict()
        tokenizer = PieceTokenizer(definition, normalize=normalize)
        return cls(config, tokenizer, module.state_dict(), trained=False)

    @classmethod
    def restore(cls, description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> "Network":
        tokenizer = PieceTokenizer(description["tokenizer"], normalize=description["normalize"])
        config, trained = json.loads(description["config"]), description.get("trained", True)
        return cls(config, tokenizer, tensors, description["identity"], trained)

    def describe(self) -> dict[str, Any]:
        return {
            "config": json.dumps(self.config),
            "tokenizer": self.tokenizer.definition,
            "normalize": self.tokenizer.normalize,
            "identity": self.identity,
            "trained": self.trained,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.config, self.tokenizer, self.tensors, self.identity, self.trained)

    @property
    def width(self) -> int:
        return self.config["hidden_size"]

    @property
    def settings(self) -> dict[str, Any]:
        return {"layers": self.config["num_hidden_layers"], "normalize": self.tokenizer.normalize}

    @property
    def tensors(self) -> dict[str, Tensor]:
        current = self.stored or self._module.state_dict()
        return {name: tensor.cpu() for name, tensor in current.items()}

    @property
    def module(self) -> torch.nn.Module:
        """The trainable float model. It holds the weights from the first update on."""
        if self._module is None:
            from transformers import AutoConfig, AutoModel

            with torch.device("meta"):
                module = AutoModel.from_config(AutoConfig.for_model(**self.config))
            module.pooler = None
            module.load_state_dict(dequantize(self.stored), assign=True)
            _fill_position_buffers(module.embeddings)
            # Words that training never meets stay comparable with those that it does.
            module.embeddings.word_embeddings.requires_grad_(False)
            self._module = module.to(self.device)
        return self._module

    def named_parameters(self) -> Iterator[tuple[str, torch.nn.Parameter]]:
        return iter(()) if self._module is None else self._module.named_parameters()

    def mark_updated(self) -> None:
        self.stored, self._int8, self.trained = {}, None, True

    def to(self, device: torch.device) -> "Network":
        self.device, self._int8 = device, None
        if self._module is not None:
            self._module.to(device)
        return self

    def freeze(self, layers: int) -> None:
        module: Any = self.module
        module.embeddings.requires_grad_(False)
        module.encoder.layer[:layers].requires_grad_(False)

    def quantized(self) -> "Network":
        return replace(self, stored=quantize(dequantize(self.tensors)))

    def __call__(self, sentences: Sequence[Sequence[str]], *, train: bool = False) -> PieceStates:
        train = train and not self.is_frozen
        if not train:
            _trim_heap()
        pieces = [self.tokenizer(words) for words in sentences]
        sequences, kept = [], []
        for sentence in pieces:
            ids = list(chain.from_iterable(sentence))
            for window in windows(len(ids), WINDOW_PIECES):
                sequences.append(
                    [self.tokenizer.start_id, *ids[window.read], self.tokenizer.end_id]
                )
                kept.append(slice(window.kept.start + 1, window.kept.stop + 1))
        starts = [0, *accumulate(part.stop - part.start for part in kept)]
        # Filled in place, so that a long Doc's states are never held twice.
        states = torch.empty(starts[-1], self.width, device=self.device)
        for batch in _batches(np.array([len(ids) for ids in sequences]), self._piece_budget):
            outputs = self._forward([sequences[i] for i in batch], train=train)
            rows = np.concatenate([np.arange(starts[i], starts[i + 1]) for i in batch])
            own = torch.cat([x[kept[i]] for i, x in zip(batch, outputs, strict=True)])
            states.index_copy_(0, torch.from_numpy(rows).to(self.device), own)
        return PieceStates(states, list(chain.from_iterable(pieces)))

    @property
    def _piece_budget(self) -> int:
        if self.device.type != "cpu":
            return GPU_PIECE_BUDGET
        return CPU_PIECE_BUDGET * (2 if self.width <= _NARROW else 1)

    def _forward(self, sequences: list[list[int]], *, train: bool) -> Sequence[Tensor]:
        lengths = [len(ids) for ids in sequences]
        if not train and (int8 := self._int8_model()):
            return int8(sequences).split(lengths)
        module: Any = self.module
        if module.training != train:
            module.train(train)
        padding = module.config.pad_token_id or 0
        ids = torch.tensor([ids + [padding] * (max(lengths) - len(ids)) for ids in sequences])
        mask = (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).to(module.device)
        # Training is nearly twice as fast in bfloat16 where a CPU has the instructions.
        halved = train and torch.cpu.get_capabilities().get("avx512_bf16", False)
        with torch.set_grad_enabled(train), torch.autocast("cpu", enabled=halved):
            states = module(ids.to(module.device), attention_mask=mask.long()).last_hidden_state
            return states[mask].float().split(lengths)

    def _int8_model(self) -> int8_bert.Int8Bert | None:
        if (
            self._int8 is None
            and any(tensor.dtype == torch.int8 for tensor in self.stored.values())
            and int8_bert.is_supported(self.config)
        ):
            tensors = {name: tensor.to(self.device) for name, tensor in self.stored.items()}
            kernels = has_int8_kernels(self.device)
            self._int8 = int8_bert.Int8Bert(self.config, tensors, kernels=kernels)
        return self._int8


def _fill_position_buffers(embeddings: torch.nn.Module) -> None:
    """Make the two buffers that a state dict leaves out."""
    for name, buffer in list(embeddings.named_buffers(recurse=False)):
        positions = torch.arange(buffer.shape[-1])[None]
        filled = positions if name == "position_ids" else torch.zeros_like(positions)
        embeddings.register_buffer(name, filled, persistent=False)


def _batches(lengths: NDArray[np.int64], budget: int) -> Iterator[list[int]]:
    """Group sequences of like length, each group within the piece budget."""
    batch: list[int] = []
    for i in lengths.argsort(kind="stable").tolist():
        if batch and (len(batch) + 1) * lengths[i] > budget:
            yield batch
            batch = []
        batch.append(i)
    yield batch
