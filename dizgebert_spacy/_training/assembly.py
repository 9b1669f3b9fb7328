"""Join separately trained stages and bodies into one pipeline, and export it as the bundle."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Model

from .._encoder.network import Network
from .._pipeline.bundle import Stage, write_bundle
from .._pipeline.model import get_bodies, weight_shims
from .recipes import COMPONENT

_BODY_SETTINGS = ("hidden_width", "lexicon_features", "score_matches", "match_dropout", "dropout")
_LICENCE = "CC BY-NC-SA 4.0"
_NOTICE = """\
These weights are licensed under Creative Commons Attribution-NonCommercial-ShareAlike 4.0
(https://creativecommons.org/licenses/by-nc-sa/4.0/), like the PARSEME Turkish corpus that they
were trained on. That corpus was annotated by Berna Erden and Gözde Berk, led by Tunga Güngör.
"""


def assemble(
    bodies: Sequence[Path], judge: Path, encoder: str, selection: Mapping[str, Any]
) -> Language:
    """The first body keeps the shared transformer, and the others own their encoders.

    encoder: The name that the config gives, in place of the run's own trimmed copies.
    """
    trained, judge_nlp = [spacy.load(path) for path in bodies], spacy.load(judge)
    # The recipe stays behind: its decayed learning rate would stall anyone who trains on.
    config = {key: trained[0].config.interpolate()[key] for key in ("nlp", "components")}
    config["components"]["transformer"]["model"]["name"] = encoder
    component = config["components"][COMPONENT]
    component.update(stage2=True, selection=dict(selection))
    component["model"]["judge"] = judge_nlp.config.interpolate()["components"]["judge"]["model"]
    component["model"]["judge"]["encoder"]["name"] = encoder
    component["model"]["extra_bodies"] = {
        name: _body_config(nlp, encoder)
        for name, nlp in zip(ascii_lowercase[1:], trained[1:], strict=False)
    }
    nlp = load_model_from_config(config, auto_fill=True)
    model = _model(nlp, COMPONENT)
    for body, source in zip(get_bodies(model), trained, strict=True):
        own = _model(nlp, "transformer") if source is trained[0] else body.get_ref("tok2vec")
        _first_stage(source).install(own, body)
    target = model.get_ref("judge")
    _second_stage(_model(judge_nlp, "judge")).install(target.get_ref("encoder"), target)
    transformer: Any = nlp.get_pipe("transformer")
    transformer.find_listeners(nlp.get_pipe(COMPONENT))
    return nlp


def save_pipeline(nlp: Language, folder: Path, *, quantize: bool = True) -> None:
    """With the licence, version and description that `spacy package` puts into a wheel."""
    for name in nlp.pipe_names if quantize else ():
        for shim in weight_shims(_model(nlp, name)):
            if isinstance(shim.weights, Network):
                shim.install(shim.weights.quantized())
    nlp.meta.update(
        name=COMPONENT,
        version=version("dizgebert_spacy"),
        license=_LICENCE,
        description="Turkish idioms and light-verb constructions",
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(folder)
    (folder / "LICENSE").write_text(_NOTICE, encoding="utf-8")


def export_bundle(pipeline: Path, folder: Path) -> None:
    nlp = spacy.load(pipeline)
    model = _model(nlp, COMPONENT)
    if len(get_bodies(model)) > 1 or not model.has_ref("judge"):
        raise ValueError(f"A bundle has one body and a judge, unlike {pipeline}.")
    write_bundle(folder, _first_stage(nlp), _second_stage(model.get_ref("judge")))
    nlp.config.to_disk(folder / "config.cfg")
    meta = {key: nlp.meta[key] for key in ("lang", "name", "version", "license")}
    srsly.write_json(folder / "meta.json", meta)


def _model(nlp: Language, name: str) -> Model[Any, Any]:
    pipe: Any = nlp.get_pipe(name)
    return pipe.model


def _first_stage(nlp: Language) -> Stage:
    return Stage.of(_model(nlp, "transformer"), get_bodies(_model(nlp, COMPONENT))[0])


def _second_stage(judge: Model[Any, Any]) -> Stage:
    return Stage.of(judge.get_ref("encoder"), judge)


def _body_config(nlp: Language, name: str) -> dict[str, Any]:
    components = nlp.config.interpolate()["components"]
    encoder = {**components["transformer"]["model"], "name": name}
    return {
        "@architectures": "dizgebert_spacy.Body.v1",
        "tok2vec": {**encoder, "@architectures": "dizgebert_spacy.WordEncoder.v1"},
        **{key: components[COMPONENT]["model"][key] for key in _BODY_SETTINGS},
    }
