"""From a published checkpoint to a saved pipeline with the published settings."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.language import Language

from .._encoder.head import Head
from .._encoder.network import Network
from .._encoder.pieces import PieceTokenizer
from .._pipeline.bundle import Stage
from .._pipeline.model import get_bodies
from .heads import LinearJudgeHead, LinearTagHead
from .settings import Settings, read_settings
from .source import CONFIG, WEIGHTS, find_folder
from .tokenizer import read_tokenizer
from .weights import Part, Weights, read_weights

_BODY = {"hidden_width": 0, "lexicon_features": False, "match_dropout": 0.0, "dropout": 0.15}
_JUDGE: dict[str, Any] = {"hidden_width": 0, "context": None, "marked": False, "dropout": 0.3}


def convert_checkpoint(source: str, output: Path, *, revision: str | None = None) -> Settings:
    """Write the pipeline whole or not at all, and return the checkpoint's settings."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise FileExistsError(f"{output} already exists. Give a new or empty folder.")
    folder = find_folder(source, revision)
    settings = read_settings(folder / CONFIG)
    weights = read_weights(folder / WEIGHTS, settings)
    tokenizer = read_tokenizer(folder, weights.encoder_config["vocab_size"])
    nlp = _empty_pipeline(settings)
    _fill(nlp, weights, tokenizer)
    _save(nlp, output.resolve())
    return settings


def _empty_pipeline(settings: Settings) -> Language:
    encoder = {"name": settings.encoder_name, "normalize": False}
    own_encoder = {"@architectures": "dizgebert_spacy.WordEncoder.v1", **encoder}
    model: dict[str, Any] = {
        "@architectures": "dizgebert_spacy.Tagger.v1",
        **_BODY,
        "tok2vec": {
            "@architectures": "spacy-transformers.TransformerListener.v1",
            "upstream": "transformer",
            "pooling": {"@layers": "dizgebert_spacy.FirstLastPooling.v1"},
        },
        "extra_bodies": {
            body: {"@architectures": "dizgebert_spacy.Body.v1", **_BODY, "tok2vec": own_encoder}
            for body in settings.bodies[1:]
        },
    }
    if settings.stage2:
        judge = {"@architectures": "dizgebert_spacy.Judge.v1", **_JUDGE, "encoder": own_encoder}
        model["judge"] = judge
    nlp = spacy.blank("tr", meta={"name": "dizgebert_imported", "license": "CC BY-NC-SA 4.0"})
    nlp.add_pipe(
        "transformer",
        config={"model": {"@architectures": "dizgebert_spacy.SharedEncoder.v1", **encoder}},
    )
    nlp.add_pipe(
        "dizgebert_idiom",
        config={
            "model": model,
            "stage2": settings.stage2,
            "stage2_thresh": settings.stage2_thresh,
            "stage2_labels": ["VID"],
            "stage2_gappy": False,
            "selection": {"decoder": "tags"},
        },
    )
    return nlp


def _fill(nlp: Language, weights: Weights, tokenizer: PieceTokenizer) -> None:
    pipes: dict[str, Any] = dict(nlp.pipeline)
    tagger = pipes["dizgebert_idiom"].model
    bodies = get_bodies(tagger)
    encoders = [pipes["transformer"].model, *(body.get_ref("tok2vec") for body in bodies[1:])]
    shape = {
        "width": 2 * weights.encoder_config["hidden_size"],
        "hidden_width": 0,
        "feature_width": 0,
    }
    for body, encoder, part in zip(bodies, encoders, weights.bodies, strict=True):
        network = Network(weights.encoder_config, tokenizer, part.encoder)
        head = _head(LinearTagHead, shape | {"encoder": network.identity}, part)
        Stage(network, head).install(encoder, body)
    if (part2 := weights.stage2) is not None:
        judge = tagger.get_ref("judge")
        network = Network(weights.encoder_config, tokenizer, part2.encoder)
        Stage(network, _head(LinearJudgeHead, shape, part2)).install(
            judge.get_ref("encoder"), judge
        )
    pipes["transformer"].find_listeners(pipes["dizgebert_idiom"])


def _head(kind: type[Head], settings: dict[str, Any], part: Part) -> Head:
    return kind.restore({"settings": settings}, {f"output.{k}": x for k, x in part.head.items()})


def _save(nlp: Language, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent, prefix=f".{output.name}-") as scratch:
        draft = Path(scratch) / "pipeline"
        nlp.to_disk(draft)
        if output.exists():
            output.rmdir()
        draft.rename(output)
