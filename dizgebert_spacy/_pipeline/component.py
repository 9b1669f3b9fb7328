"""The `dizgebert_idiom` component."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from .._annotations import LITERAL_SUFFIX, install_extensions, write_expressions, write_tags
from .._encoder.listening import check_upstream
from .._encoder.storage import FORMAT_VERSION
from .._expression import LABELS
from .._stage1.body import Scores, sit_out
from .bundle import BUNDLED, bundled_selection
from .learning import Lesson
from .lexicons import Lexicons
from .migration import migrate
from .model import get_bodies, get_judge, weight_shims
from .order import PipeOrder
from .recognition import Analysis, recognize
from .settings import Selection, Stage2Settings

_LEXICON_FILE = "lexicon.json"
_EXAMPLES_CHECKED = 1000


class IdiomRecognizer(TrainablePipe):
    """Finds idioms and light-verb constructions, and sets the literal uses apart."""

    def __init__(
        self,
        nlp: Language,
        model: Model[Any, Any],
        name: str,
        *,
        spans_key: str,
        stage2: Stage2Settings,
        selection: Mapping[str, Any],
        lexicons: Lexicons,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if not spans_key:
            raise ValueError("spans_key must not be empty.")
        Selection.of(selection)
        install_extensions(force=True)
        self.vocab = nlp.vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.lexicons = lexicons
        # Loading overwrites `cfg`, so it holds only what belongs to the weights.
        self.cfg: dict[str, Any] = {
            "labels": list(LABELS),
            "format": FORMAT_VERSION,
            "selection": bundled_selection() if model.name == BUNDLED else {},
        }
        self._key = spans_key
        self._stage2 = stage2
        self._selection = dict(selection)
        self._order = PipeOrder(nlp)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    @property
    def selection(self) -> Selection:
        """The config's numbers, over those that came with the weights."""
        return Selection.of(self.cfg["selection"] | self._selection)

    def add_label(self, label: str) -> int:
        if label not in LABELS:
            raise ValueError(f"The labels are VID and LVC; {label!r} cannot be added.")
        return 0

    def predict(self, docs: Iterable[Doc]) -> list[Analysis]:
        self._order.check(self)
        return self.analyze(docs)

    def analyze(self, docs: Iterable[Doc], **stage2_overrides: Any) -> list[Analysis]:
        """Predict, with fields of `Stage2Settings` replaced for this call alone."""
        stage2 = replace(self._stage2, **stage2_overrides)
        if stage2.enabled and get_judge(self.model) is None:
            warnings.warn(
                "This model has no stage 2, so literal uses stay among the idioms. Give it a "
                "`judge`, or set stage2 = false.",
                stacklevel=2,
            )
        return recognize(self.model, self.lexicons.matcher, list(docs), self.selection, stage2)

    def set_annotations(self, docs: Iterable[Doc], analyses: Sequence[Analysis]) -> None:
        for doc, analysis in zip(docs, analyses, strict=True):
            write_expressions(doc, self._key, analysis.figurative)
            write_expressions(doc, self._key + LITERAL_SUFFIX, analysis.literal)
            write_tags(doc, analysis.tags_by_body[0])

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Give fresh weights to the parts that have none. Those that are there stay."""
        examples = list(islice(get_examples(), _EXAMPLES_CHECKED))
        self.lexicons.check()
        if nlp is not None:
            self._order = PipeOrder(nlp)
            for body in get_bodies(self.model):
                check_upstream(body.get_ref("tok2vec"), nlp, self.name)
        if any(shim.weights is None for shim in weight_shims(self.model)):
            self.model.initialize(X=[Doc(self.vocab, words=["karar", "verdi"])])
            self._lesson(examples).report(for_judge=get_judge(self.model) is not None)
        elif self.model.name == BUNDLED and any(self._key in x.reference.spans for x in examples):
            warnings.warn(
                "Training goes on from the bundled weights. To start fresh, set the "
                "component's `model` to dizgebert_spacy.Tagger.v1.",
                stacklevel=2,
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Each stage learns from the examples that have its span group, and else stays as it is."""
        examples = list(examples)
        validate_examples(examples, "IdiomRecognizer.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        set_dropout_rate(self.model, drop)
        lesson = self._lesson(examples)
        if lesson.teaches_stage1:
            scores, backprop = self.model.begin_update(lesson.batch)
            loss, gradients = self._stage1_loss(lesson, scores)
            backprop(gradients)
            losses[self.name] += loss
        else:
            for body in get_bodies(self.model):
                sit_out(body, lesson.batch.docs)
        if (judge := get_judge(self.model)) is not None:
            losses[self.name] += lesson.teach_judge(judge, self._stage2.labels)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: Sequence[Analysis]
    ) -> tuple[float, list[list[Scores]]]:
        """Stage 1's loss and gradient, for what `predict` made of the examples' Docs."""
        examples = list(examples)
        validate_examples(examples, "IdiomRecognizer.get_loss")
        by_body = zip(*(x for analysis in scores for x in analysis.scores), strict=True)
        return self._stage1_loss(self._lesson(examples), by_body)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self._key) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        parts = {"pipe": super().to_bytes(exclude=exclude), "lexicon": self.lexicons.to_dict()}
        return srsly.msgpack_dumps(parts)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "IdiomRecognizer":
        parts: Any = srsly.msgpack_loads(bytes_data)
        super().from_bytes(parts["pipe"], exclude=exclude)
        return self._finish_loading(parts["lexicon"])

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        srsly.write_json(Path(path) / _LEXICON_FILE, self.lexicons.to_dict())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "IdiomRecognizer":
        super().from_disk(path, exclude=exclude)
        return self._finish_loading(srsly.read_json(Path(path) / _LEXICON_FILE))

    def _finish_loading(self, lexicon: Any) -> "IdiomRecognizer":
        migrate(self.cfg, self.model)
        self.lexicons.from_dict(lexicon)
        return self

    def _lesson(self, examples: Sequence[Example]) -> Lesson:
        return Lesson(examples, self._key, self.lexicons.matcher, self.selection)

    def _stage1_loss(
        self, lesson: Lesson, scores_by_body: Iterable[Sequence[Scores]]
    ) -> tuple[float, list[list[Scores]]]:
        weights = self.model.attrs["recipe"].tag_weights
        results = [lesson.stage1_loss(scores, weights) for scores in scores_by_body]
        return sum(loss for loss, _ in results), [gradient for _, gradient in results]
