"""The weights that ship in the package, as int8 safetensors."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
from spacy.util import load_config
from thinc.api import Model
from torch import Tensor

from .._encoder.head import Head, get_head
from .._encoder.network import Network
from .._encoder.owned import build_word_encoder
from .._encoder.pieces import PieceTokenizer
from .._encoder.storage import FORMAT_VERSION
from .._encoder.weights import get_weights, install_weights
from .._stage1.body import build_body
from .._stage1.head import TagHead
from .._stage2.head import JudgeHead
from .._stage2.judge import build_judge
from .model import build_model, get_bodies, get_judge, weight_shims

BUNDLE_PATH = Path(__file__).parent.parent / "data" / "model"
BUNDLED = "dizgebert_bundled"

_WORD_TABLE = "embeddings.word_embeddings."
_HEAD = "head."
_HEADS: dict[str, type[Head]] = {"stage1": TagHead, "stage2": JudgeHead}


class Stage(NamedTuple):
    network: Network
    head: Head

    @classmethod
    def of(cls, encoder: Model[Any, Any], owner: Model[Any, Any]) -> "Stage":
        return cls(get_weights(encoder), get_head(owner))

    def install(self, encoder: Model[Any, Any], owner: Model[Any, Any]) -> None:
        install_weights(encoder, self.network)
        install_weights(owner.get_ref("head"), self.head)


def build_bundled() -> Model[Any, Any]:
    """The bundled model, which owns its encoders."""
    encoder = build_word_encoder("")
    model = build_model(build_body(encoder), judge=build_judge(build_word_encoder("")))
    model.name = BUNDLED
    # Its config names no architecture, so that of the weights holds: these, or saved ones.
    for shim in weight_shims(model):
        shim.follow_weights()
    fill_from_bundle(model, encoder)
    return model


def bundled_selection() -> dict[str, Any]:
    component = load_config(BUNDLE_PATH / "config.cfg")["components"]["dizgebert_idiom"]
    return dict(component["selection"])


def fill_from_bundle(model: Model[Any, Any], encoder: Model[Any, Any]) -> None:
    """Put the bundled weights into a model, and into the encoder that its body reads."""
    first, second = read_bundle(BUNDLE_PATH)
    first.install(encoder, get_bodies(model)[0])
    if (judge := get_judge(model)) is not None:
        second.install(judge.get_ref("encoder"), judge)


def read_bundle(folder: Path) -> list[Stage]:
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    definition = (folder / "tokenizer.json").read_text(encoding="utf-8")
    tokenizer = PieceTokenizer(definition, normalize=manifest["normalize"])
    stages = []
    for name, stage in manifest["stages"].items():
        word_table = safetensors.torch.load_file(folder / f"{name}-words.safetensors")
        head, layers = _split(safetensors.torch.load_file(folder / f"{name}.safetensors"), _HEAD)
        network = Network(stage["config"], tokenizer, layers | word_table, stage["identity"])
        head = {key.removeprefix(_HEAD): tensor for key, tensor in head.items()}
        stages.append(Stage(network, _HEADS[name].restore(stage["head"], head)))
    return stages


def write_bundle(folder: Path, first: Stage, second: Stage) -> None:
    tokenizer = first.network.tokenizer
    if second.network.tokenizer.definition != tokenizer.definition:
        raise ValueError("Both stages of a bundle must start from the same encoder.")
    folder.mkdir(parents=True, exist_ok=True)
    stages = {}
    for name, (network, head) in {"stage1": first, "stage2": second}.items():
        # A file of its own, since most training leaves it as it is, and git then stores it once.
        word_table, layers = _split(network.tensors, _WORD_TABLE)
        _save(word_table, folder / f"{name}-words.safetensors")
        _save(layers | head.state_dict(prefix=_HEAD), folder / f"{name}.safetensors")
        stages[name] = {
            "config": network.config,
            "identity": network.identity,
            "head": head.describe(),
        }
    manifest = {"format": FORMAT_VERSION, "normalize": tokenizer.normalize, "stages": stages}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    (folder / "tokenizer.json").write_text(tokenizer.definition, encoding="utf-8")


def _save(tensors: dict[str, Tensor], path: Path) -> None:
    path.write_bytes(safetensors.torch.save({name: x.cpu() for name, x in tensors.items()}))


def _split(tensors: dict[str, Tensor], prefix: str) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    inside = {name: x for name, x in tensors.items() if name.startswith(prefix)}
    return inside, {name: x for name, x in tensors.items() if name not in inside}
