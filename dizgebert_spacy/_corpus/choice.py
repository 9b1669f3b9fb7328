"""A pipeline as a user's flags choose it. A worker builds its own from this."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

_FACTORY = "dizgebert_idiom"


@dataclass(frozen=True)
class PipelineChoice:
    model: str | None = None  # a folder or an installed package; None is the bundled model
    settings: dict[str, Any] = field(default_factory=dict)  # overrides for the component
    corrections: Path | None = None

    def load(self) -> Language:
        if self.model is None:
            nlp = spacy.blank("tr")
            nlp.add_pipe(_FACTORY, config=self.settings)
            return nlp
        name = component_name(spacy.util.load_config(self.folder() / "config.cfg"), self.model)
        overrides = {f"components.{name}.{key}": value for key, value in self.settings.items()}
        nlp = spacy.load(self.model, config=overrides)
        if self.settings.get("lexicon"):
            # Loading prefers the saved copy of a list at the same path, but a flag means the file.
            component: Any = nlp.get_pipe(name)
            component.lexicons.reread()
        return nlp

    def folder(self) -> Path:
        """Where the saved pipeline lies."""
        folder = Path(str(self.model))
        if not folder.exists() and spacy.util.is_package(str(self.model)):
            folder = spacy.util.get_package_path(str(self.model))
            folder = next((path.parent for path in folder.glob("*/config.cfg")), folder)
        if not (folder / "config.cfg").is_file():
            raise ValueError(f"{self.model} is neither a saved spaCy pipeline nor an installed one")
        return folder


def spans_key_of(nlp: Language) -> str:
    return nlp.get_pipe_config(component_name(nlp.config))["spans_key"]


def component_name(config: Any, model: str = "The pipeline") -> str:
    for name in reversed(config["nlp"]["pipeline"]):
        if config["components"][name].get("factory") == _FACTORY:
            return name
    raise ValueError(f"{model} has no {_FACTORY} component")
