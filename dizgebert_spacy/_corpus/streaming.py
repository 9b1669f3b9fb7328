"""A pipeline run over a stream of records, a batch at a time, in flat memory."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from spacy.language import Language

from .._annotations import LITERAL_SUFFIX
from .._formats.corrections import read_corrections
from .._formats.record import Record, Tagged
from .choice import PipelineChoice, component_name, spans_key_of
from .correcting import Corrector

_TRANSFORMER_OUTPUT: Any = ("._.", "trf_data", None, None)  # large, and of no use in a DocBin
_BATCH_CHARACTERS = 50_000
_BATCH_RECORDS = 1000
_BATCH_BYTES = 2_000_000  # of what the records hold beside their text


class Outcome(NamedTuple):
    """What comes back of a batch."""

    values: list[Any]
    corrections_used: set[int]  # by their numbers
    warnings: list[str]


class Tagger:
    def __init__(self, choice: PipelineChoice) -> None:
        self._choice = choice
        self._nlp: Language | None = None
        self._corrector: Corrector | None = None

    def __call__(self, batch: Iterable[Record], extract: Callable[[Tagged], Any]) -> Outcome:
        """The first call loads the pipeline."""
        with warnings.catch_warnings(record=True) as caught:
            nlp = self._nlp or self._load()
            values = list(map(extract, tag_records(nlp, batch, self._corrector)))
        used = self._corrector.take_used() if self._corrector else set()
        return Outcome(values, used, list(dict.fromkeys(str(x.message) for x in caught)))

    def _load(self) -> Language:
        nlp = self._choice.load()
        if self._choice.corrections:
            component: Any = nlp.get_pipe(component_name(nlp.config))
            corrections = read_corrections(self._choice.corrections)
            threshold = nlp.get_pipe_config(component.name)["stage2_thresh"]
            matcher = component.lexicons.matcher
            self._corrector = Corrector(corrections, matcher, spans_key_of(nlp), threshold)
        self._nlp = nlp
        return nlp


def tag_records(
    nlp: Language, records: Iterable[Record], corrector: Corrector | None = None
) -> Iterator[Tagged]:
    """Take what you need from each result before asking for the next, and keep no Doc or Span.

    The words of a batch leave the vocabulary after it, which makes its Docs unsafe to touch.
    """
    key = spans_key_of(nlp)
    for batch in in_batches(records):
        with nlp.memory_zone():
            docs = nlp.pipe([record.to_doc(nlp) for record in batch], batch_size=len(batch))
            for record, doc in zip(batch, docs, strict=True):
                doc.user_data.pop(_TRANSFORMER_OUTPUT, None)
                if corrector:
                    corrector.correct(doc, record)
                literal = list(doc.spans[key + LITERAL_SUFFIX])
                yield Tagged(record, doc, list(doc.spans[key]), literal, key)


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """A run of whole batches, batched again, gives the same batches."""
    batch: list[Record] = []
    characters = size = 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        size += record.size
        if characters >= _BATCH_CHARACTERS or size >= _BATCH_BYTES or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, characters, size = [], 0, 0
    if batch:
        yield batch
