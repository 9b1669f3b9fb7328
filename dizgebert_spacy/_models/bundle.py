"""The weights that ship in the package: int8 safetensors, with the word table stored once."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
from thinc.api import Model
from torch import Tensor

from .body import build_body
from .encoder import build_word_encoder, set_network
from .heads import Head, describe_head, restore_head, set_head
from .judge import build_judge
from .network import Network
from .pieces import PieceTokenizer
from .storage import FORMAT_VERSION
from .tagger import build_tagger, get_bodies

BUNDLE_PATH = Path(__file__).parent.parent / "data" / "model"
BUNDLED = "dizgebert_bundled"

_WORD_TABLE = "embeddings.word_embeddings."
_HEAD = "head."


class Stage(NamedTuple):
    network: Network
    head: Head


def build_bundled() -> Model[Any, Any]:
    """The bundled model. It owns its encoders, and keeps its weights when initialised."""
    encoder = build_word_encoder("")
    model = build_tagger(build_body(encoder), judge=build_judge(build_word_encoder("")))
    model.name = BUNDLED
    fill_from_bundle(model, encoder)
    return model


def fill_from_bundle(tagger: Model[Any, Any], encoder: Model[Any, Any]) -> None:
    """Put the bundled weights into a tagger, and into the encoder that its body reads."""
    first, second = read_bundle(BUNDLE_PATH)
    judge = tagger.get_ref("judge")
    set_network(encoder, first.network)
    set_head(get_bodies(tagger)[0], first.head)
    set_network(judge.get_ref("encoder"), second.network)
    set_head(judge, second.head)


def read_bundle(folder: Path) -> list[Stage]:
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    definition = (folder / "tokenizer.json").read_text(encoding="utf-8")
    tokenizer = PieceTokenizer(definition, normalize=manifest["normalize"])
    word_table = safetensors.torch.load_file(folder / "words.safetensors")
    stages = []
    for name, stage in manifest["stages"].items():
        head, layers = _split(safetensors.torch.load_file(folder / f"{name}.safetensors"), _HEAD)
        network = Network(stage["config"], tokenizer, layers | word_table, stage["identity"])
        head = {key.removeprefix(_HEAD): tensor for key, tensor in head.items()}
        stages.append(Stage(network, restore_head(stage["head"], head)))
    return stages


def write_bundle(folder: Path, first: Stage, second: Stage) -> None:
    tokenizer = first.network.tokenizer
    word_table, _ = _split(first.network.tensors, _WORD_TABLE)
    if not all(second.network.tensors[name].equal(x) for name, x in word_table.items()):
        raise ValueError("Both stages of a bundle must start from the same encoder.")
    folder.mkdir(parents=True, exist_ok=True)
    _save(word_table, folder / "words.safetensors")
    stages = {}
    for name, (network, head) in {"stage1": first, "stage2": second}.items():
        _, layers = _split(network.tensors, _WORD_TABLE)
        _save(layers | head.state_dict(prefix=_HEAD), folder / f"{name}.safetensors")
        stages[name] = {
            "config": network.config,
            "identity": network.identity,
            "head": describe_head(head),
        }
    manifest = {"format": FORMAT_VERSION, "normalize": tokenizer.normalize, "stages": stages}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    (folder / "tokenizer.json").write_text(tokenizer.definition, encoding="utf-8")


def _save(tensors: dict[str, Tensor], path: Path) -> None:
    path.write_bytes(safetensors.torch.save({name: x.cpu() for name, x in tensors.items()}))


def _split(tensors: dict[str, Tensor], prefix: str) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    inside = {name: x for name, x in tensors.items() if name.startswith(prefix)}
    return inside, {name: x for name, x in tensors.items() if name not in inside}
