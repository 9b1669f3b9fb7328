"""A pipeline chosen by a user's settings, run over a stream of records in flat memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .._annotations import LITERAL_SUFFIX
from .._formats.record import Record, Tagged

_FACTORY = "dizgebert_idiom"
_TRANSFORMER_OUTPUT: Any = ("._.", "trf_data", None, None)  # large, and of no use in a DocBin
_BATCH_CHARACTERS = 50_000
_BATCH_RECORDS = 1000


@dataclass(frozen=True)
class PipelineChoice:
    model: str | None = None  # a folder or an installed package; None is the bundled model
    settings: dict[str, Any] = field(default_factory=dict)  # overrides for the component

    def load(self) -> Language:
        if self.model is None:
            nlp = spacy.blank("tr")
            nlp.add_pipe(_FACTORY, config=self.settings)
            return nlp
        name = _component_name(spacy.util.load_config(self.folder() / "config.cfg"), self.model)
        overrides = {f"components.{name}.{key}": value for key, value in self.settings.items()}
        return spacy.load(self.model, config=overrides)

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
    return nlp.get_pipe_config(_component_name(nlp.config, "The pipeline"))["spans_key"]


def tag_records(nlp: Language, records: Iterable[Record]) -> Iterator[Tagged]:
    """Take what you need from each result before asking for the next, and keep no Doc or Span.

    The words of a batch leave the vocabulary after it, which makes its Docs unsafe to touch.
    """
    key = spans_key_of(nlp)
    for batch in in_batches(records):
        with nlp.memory_zone():
            docs = nlp.pipe([record.to_doc(nlp) for record in batch], batch_size=len(batch))
            for record, doc in zip(batch, docs, strict=True):
                doc.user_data.pop(_TRANSFORMER_OUTPUT, None)
                literal = list(doc.spans[key + LITERAL_SUFFIX])
                yield Tagged(record, doc, list(doc.spans[key]), literal, key)


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """A run of whole batches, batched again, gives the same batches."""
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _component_name(config: Any, model: str) -> str:
    for name in reversed(config["nlp"]["pipeline"]):
        if config["components"][name].get("factory") == _FACTORY:
            return name
    raise ValueError(f"{model} has no {_FACTORY} component")
