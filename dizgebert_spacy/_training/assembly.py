"""Join separately trained stages and bodies into one pipeline, and export it as the bundle."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Model

from .._models.bundle import Stage, write_bundle
from .._models.encoder import NetworkShim, network_shim, set_network
from .._models.heads import get_head, set_head
from .._models.tagger import get_bodies
from .calibration import favour_short_gaps, favour_strict_matches, move_threshold

_COMPONENT = "dizgebert_idiom"
_BODY_SETTINGS = ("hidden_width", "lexicon_features", "match_dropout", "dropout")


def assemble(
    bodies: Sequence[Path],
    judge: Path | None,
    *,
    quantize: bool,
    match_bonus: float,
    gap_bonus: float,
    literal_cutoff: float,
) -> Language:
    """The first body keeps the shared transformer, and the others own their encoders.

    The last three arguments calibrate it; see calibration.py.
    """
    trained = [spacy.load(path) for path in bodies]
    judge_nlp = spacy.load(judge) if judge else None
    # The recipe stays behind: its decayed learning rate would stall anyone who trains on.
    config = {key: trained[0].config.interpolate()[key] for key in ("nlp", "components")}
    component = config["components"][_COMPONENT]
    component["stage2"] = judge_nlp is not None
    component["model"]["extra_bodies"] = {
        name: _body_config(nlp) for name, nlp in zip(ascii_lowercase[1:], trained[1:], strict=False)
    }
    if judge_nlp is not None:
        component["model"]["judge"] = judge_nlp.config.interpolate()["components"]["judge"]["model"]
    nlp = load_model_from_config(config, auto_fill=True)
    tagger = _model(nlp, _COMPONENT)
    for body, source in zip(get_bodies(tagger), trained, strict=True):
        is_first = source is trained[0]
        encoder = _model(nlp, "transformer") if is_first else body.get_ref("tok2vec")
        _install(_first_stage(source), encoder, body, quantize=quantize)
        if (head := get_head(body)).settings["feature_width"]:
            favour_strict_matches(head, match_bonus)
            favour_short_gaps(head, gap_bonus)
    if judge_nlp is not None:
        target = tagger.get_ref("judge")
        stage = _second_stage(_model(judge_nlp, "judge"))
        _install(stage, target.get_ref("encoder"), target, quantize=quantize)
        move_threshold(get_head(target), literal_cutoff)
    transformer: Any = nlp.get_pipe("transformer")
    transformer.find_listeners(nlp.get_pipe(_COMPONENT))
    nlp.meta.update(name="dizgebert_idiom", version="0.1.0", license="CC BY-NC-SA 4.0")
    return nlp


def quantized(pipeline: Path) -> Language:
    nlp = spacy.load(pipeline)
    for name in ("transformer", _COMPONENT):
        for layer in _model(nlp, name).walk():
            if any(isinstance(shim, NetworkShim) for shim in layer.shims):
                set_network(layer, network_shim(layer).loaded().quantized())
    return nlp


def export_bundle(pipeline: Path, folder: Path) -> None:
    nlp = spacy.load(pipeline)
    tagger = _model(nlp, _COMPONENT)
    if len(get_bodies(tagger)) > 1 or not tagger.has_ref("judge"):
        raise ValueError(f"A bundle has one body and a judge, unlike {pipeline}.")
    write_bundle(folder, _first_stage(nlp), _second_stage(tagger.get_ref("judge")))
    nlp.config.to_disk(folder / "config.cfg")
    meta = {key: nlp.meta[key] for key in ("lang", "name", "version", "license")}
    srsly.write_json(folder / "meta.json", meta)


def _model(nlp: Language, name: str) -> Model[Any, Any]:
    pipe: Any = nlp.get_pipe(name)
    return pipe.model


def _first_stage(nlp: Language) -> Stage:
    network = network_shim(_model(nlp, "transformer")).loaded()
    return Stage(network, get_head(get_bodies(_model(nlp, _COMPONENT))[0]))


def _second_stage(judge: Model[Any, Any]) -> Stage:
    return Stage(network_shim(judge.get_ref("encoder")).loaded(), get_head(judge))


def _body_config(nlp: Language) -> dict[str, Any]:
    components = nlp.config.interpolate()["components"]
    encoder = components["transformer"]["model"]
    return {
        "@architectures": "dizgebert_spacy.Body.v1",
        "tok2vec": {**encoder, "@architectures": "dizgebert_spacy.WordEncoder.v1"},
        **{key: components[_COMPONENT]["model"][key] for key in _BODY_SETTINGS},
    }


def _install(
    stage: Stage, encoder: Model[Any, Any], owner: Model[Any, Any], *, quantize: bool
) -> None:
    set_network(encoder, stage.network.quantized() if quantize else stage.network)
    set_head(owner, stage.head)
