"""Runs of `spacy train`. The stages share no layer, so each trains by itself."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from thinc.api import Config

from .._formats.labels import pool_sentences
from .._lexicon.bundled import bundled_entries
from .narrowing import narrow_encoder
from .recipes import COMPONENT, Recipe
from .vocabulary import trim_encoder

_NARROWING_SENTENCES = 1500


def prepare_encoder(recipe: Recipe, name: str, data: Path) -> int:
    """Trim its vocabulary to the corpus, the lexicon and the text pool, and count the pieces."""
    paths = sorted((recipe.corpus / recipe.stages[0]).glob("*.spacy"))
    sources = [DocBin().from_disk(path) for path in paths]
    words = {word for entry in bundled_entries() for word in entry.headword.split()}
    words.update(word for source in sources for word in source.strings)
    if "running-text" in recipe.benchmarks:
        words.update(word for text in pool_sentences(data, ["text"]) for word in text.split())
    count = trim_encoder(name, words, recipe.folder / "encoder")
    if recipe.narrow_to:
        per_source = range(_NARROWING_SENTENCES // len(sources))
        docs = (
            doc for x in sources for _, doc in zip(per_source, x.get_docs(Vocab()), strict=False)
        )
        layers = recipe.config("stage1")["components"]["transformer"]["model"]["layers"]
        narrow_encoder(
            recipe.folder / "encoder",
            [[token.text for token in doc] for doc in docs],
            recipe.folder / "narrow-encoder",
            layers=layers,
            width=recipe.narrow_to,
        )
    return count


def train_stage(
    recipe: Recipe, stage: str, output: Path, overrides: Mapping[str, Any], gpu_id: int
) -> None:
    encoder = "narrow-encoder" if stage == "stage1" and recipe.narrow_to else "encoder"
    dev = recipe.config(stage, overrides)["recipe"]["dev"]
    paths = {
        "paths.train": str(recipe.corpus / stage),
        "paths.dev": str(recipe.corpus / "dev" / f"{dev}.spacy"),
        "paths.encoder": str(recipe.folder / encoder),
    }
    config = recipe.config(stage, paths | dict(overrides))
    component = config["components"][COMPONENT]
    judge = component["model"].pop("judge")
    component["stage2"] = False
    if stage == "stage2":
        config["nlp"]["pipeline"] = ["judge"]
        config["components"] = {"judge": {"factory": "dizgebert_judge_trainer", "model": judge}}
        config["training"]["score_weights"] = {}
    _train(config, output, gpu_id)


def _train(config: Config, output: Path, gpu_id: int) -> None:
    output.mkdir(parents=True, exist_ok=True)
    config.to_disk(output / "config.cfg", interpolate=False)
    train(output / "config.cfg", output, use_gpu=gpu_id)
