"""The `dizgebert_idiom` component."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import logger
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, to_numpy

from .._annotations import LITERAL_SUFFIX, install_extensions, write_expressions, write_tags
from .._expression import LABELS
from .._models.body import BodyInput
from .._models.bundle import BUNDLED
from .._models.judge import update_judge
from .._models.listening import check_upstream
from .._models.storage import FORMAT_VERSION, check_format
from .._models.tagger import get_bodies, get_judge
from .._tagging.loss import tag_loss
from .._turkish.sentences import split_sentences
from .gold import gold_tags, gold_uses
from .lexicons import Lexicons
from .recognition import Analysis, Stage2Settings, recognize

_LEXICON_FILE = "lexicon.json"
_EXAMPLES_CHECKED = 1000


class IdiomRecognizer(TrainablePipe):
    """Finds idioms and light-verb constructions, and sets the literal uses apart."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model[Any, Any],
        name: str,
        *,
        spans_key: str,
        stage2: Stage2Settings,
        lexicon: str | None,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if not spans_key:
            raise ValueError("spans_key must not be empty.")
        install_extensions(force=True)
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        # Loading overwrites `cfg`, so settings stay out of it and overrides win.
        self.cfg: dict[str, Any] = {"labels": list(LABELS), "format": FORMAT_VERSION}
        self._key = spans_key
        self._stage2 = stage2
        self._lexicons = Lexicons(lexicon)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    def add_label(self, label: str) -> int:
        if label not in LABELS:
            raise ValueError(f"The labels are VID and LVC; {label!r} cannot be added.")
        return 0

    def predict(self, docs: Iterable[Doc]) -> list[Analysis]:
        return self._analyze(docs)

    def set_annotations(self, docs: Iterable[Doc], analyses: Sequence[Analysis]) -> None:
        for doc, analysis in zip(docs, analyses, strict=True):
            write_expressions(doc, self._key, analysis.figurative)
            write_expressions(doc, self._key + LITERAL_SUFFIX, analysis.literal)
            write_tags(doc, analysis.tags_by_body[0])

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Give a `Tagger.v1` fresh heads. The bundled model keeps its weights."""
        examples = list(islice(get_examples(), _EXAMPLES_CHECKED))
        if self.model.name == BUNDLED:
            if any(self._key in example.reference.spans for example in examples):
                warnings.warn(
                    "Training goes on from the bundled weights. To start fresh, set the "
                    "component's `model` to dizgebert_spacy.Tagger.v1.",
                    stacklevel=2,
                )
            return
        if nlp is not None:
            for body in get_bodies(self.model):
                check_upstream(body.get_ref("tok2vec"), nlp, self.name)
        self.model.initialize(X=[Doc(self.vocab, words=["karar", "verdi"])])
        self._report_on(examples)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Train stage 1, and stage 2 on the examples that have a group of literal uses."""
        examples = list(examples)
        validate_examples(examples, "IdiomRecognizer.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        docs = [example.predicted for example in examples]
        sentences = [sentence for doc in docs for sentence in split_sentences(doc)]
        if not sentences:
            return losses
        matcher = self._lexicons.matcher
        batch = BodyInput(docs, sentences, [matcher(sentence.words) for sentence in sentences])
        scores, backprop = self.model.begin_update(batch)
        loss, d_scores = self.get_loss(examples, scores)
        backprop(d_scores)
        if (judge := get_judge(self.model)) is not None:
            candidates, is_literal = gold_uses(examples, self._key, self._stage2.labels, matcher)
            if candidates:
                loss += update_judge(judge, candidates, is_literal)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Any]:
        truth = np.concatenate([x for eg in examples for x in gold_tags(eg, self._key).tags])
        weights = np.array(self.model.attrs["tag_weights"], dtype=np.float32)
        results: list[Any] = [tag_loss(to_numpy(body), truth, weights) for body in scores]
        return sum(x[0] for x in results), [self.model.ops.asarray(x[1]) for x in results]

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self._key) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        parts = {"pipe": super().to_bytes(exclude=exclude), "lexicon": self._lexicons.to_dict()}
        return srsly.msgpack_dumps(parts)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "IdiomRecognizer":
        parts: Any = srsly.msgpack_loads(bytes_data)
        super().from_bytes(parts["pipe"], exclude=exclude)
        return self._finish_loading(parts["lexicon"])

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        srsly.write_json(Path(path) / _LEXICON_FILE, self._lexicons.to_dict())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "IdiomRecognizer":
        super().from_disk(path, exclude=exclude)
        return self._finish_loading(srsly.read_json(Path(path) / _LEXICON_FILE))

    def _finish_loading(self, lexicon: Any) -> "IdiomRecognizer":
        check_format(self.cfg["format"])
        self._lexicons.from_dict(lexicon)
        return self

    def _analyze(self, docs: Iterable[Doc], **stage2_overrides: Any) -> list[Analysis]:
        """Predict, with fields of `Stage2Settings` replaced for this call alone."""
        stage2 = replace(self._stage2, **stage2_overrides)
        if stage2.enabled and get_judge(self.model) is None:
            warnings.warn(
                "This model has no stage 2, so literal uses stay among the idioms. Give it a "
                "`judge`, or set stage2 = false.",
                stacklevel=2,
            )
        return recognize(self.model, self._lexicons.matcher, list(docs), stage2)

    def _report_on(self, examples: Sequence[Example]) -> None:
        golds = [gold_tags(example, self._key) for example in examples]
        logger.info(
            "Of the expressions in the first %d examples, %d do not fit the tokens and %d do not "
            "fit the tag scheme; their words are masked.",
            len(golds),
            sum(gold.unaligned for gold in golds),
            sum(gold.inexpressible for gold in golds),
        )
        groups = {key for example in examples for key in example.reference.spans}
        wanted = [self._key]
        if get_judge(self.model) is not None:
            wanted.append(self._key + LITERAL_SUFFIX)
        for key in wanted:
            if key not in groups:
                warnings.warn(f"No example has doc.spans[{key!r}] to learn from.", stacklevel=2)
