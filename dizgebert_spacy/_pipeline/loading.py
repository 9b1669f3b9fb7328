"""The bundled weights as a whole pipeline."""

from collections.abc import Mapping
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import dict_to_dot, load_config, load_model_from_config

from .bundle import BUNDLE_PATH, fill_from_bundle


def load(*, config: Mapping[str, Any] | None = None) -> Language:
    """The pipeline ["transformer", "dizgebert_idiom"], whose transformer others can share.

    config: Overrides, nested or with dotted keys, as for `spacy.load`.
    """
    overrides = dict_to_dot(dict(config or {}), for_overrides=True)
    meta: Any = srsly.read_json(BUNDLE_PATH / "meta.json")
    nlp = load_model_from_config(load_config(BUNDLE_PATH / "config.cfg", overrides), meta=meta)
    transformer: Any = nlp.get_pipe("transformer")
    component: Any = nlp.get_pipe("dizgebert_idiom")
    fill_from_bundle(component.model, transformer.model)
    component.lexicons.check()
    transformer.find_listeners(component)
    return nlp
