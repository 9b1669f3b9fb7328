"""The published model's two calls, over any pipeline of ours."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import Tok2Vec
from spacy.tokens import Doc
from spacy_transformers import Transformer

from .._expression import Expression
from .._pipeline.component import IdiomRecognizer
from .._pipeline.model import get_bodies
from .._pipeline.recognition import Analysis
from .._stage1.scheme import FIRST_TAGS, OUTSIDE, SECOND_TAGS
from .._turkish.spelling import is_visible


class IdiomModel:
    """Tags one sentence at a time, given as a list of words. Indices count that list."""

    def __init__(self, nlp: Language) -> None:
        """Use a pipeline's first idiom component, and the encoders that it may listen to."""
        self._encoders: list[Transformer | Tok2Vec] = []
        for _, pipe in nlp.pipeline:
            if isinstance(pipe, IdiomRecognizer):
                self._component = pipe
                return
            # Other pipes stay out, since they may merge words or split the sentence.
            if isinstance(pipe, Transformer | Tok2Vec):
                self._encoders.append(pipe)
        raise ValueError(f"The pipeline {nlp.pipe_names} has no dizgebert_idiom component.")

    @classmethod
    def load(cls, path: str | Path | None = None) -> "IdiomModel":
        """The bundled model, or the pipeline that `spacy.load(path)` opens."""
        if path is None:
            nlp = spacy.blank("tr")
            nlp.add_pipe("dizgebert_idiom")
            return cls(nlp)
        if not (Path(path, "config.cfg").is_file() or spacy.util.is_package(str(path))):
            raise OSError(
                f"{path} is not a spaCy pipeline. If it is a published checkpoint, convert it "
                "with `dizgebert import-checkpoint` first."
            )
        return cls(spacy.load(path))

    def predict(
        self, words: Iterable[str], tokenizer: Any = None, body: str = "a"
    ) -> list[tuple[str, str, str]]:
        """Each word with its two tags, from one body and before stage 2.

        tokenizer: Not used; a pipeline carries its own.
        """
        bodies = list(ascii_lowercase[: len(get_bodies(self._component.model))])
        if body not in bodies:
            raise ValueError(f"This model's bodies are {bodies}; it has no body {body!r}.")
        words = _as_words(words)
        analysis, positions = self._analyze(words, enabled=False)
        tags = {positions[i]: pair for i, pair in analysis.tags_by_body[bodies.index(body)].items()}
        outside = FIRST_TAGS[OUTSIDE], SECOND_TAGS[OUTSIDE]
        return [(word, *tags.get(i, outside)) for i, word in enumerate(words)]

    def predict_spans(
        self,
        words: Iterable[str],
        tokenizer: Any = None,
        stage2: bool | None = None,
        stage2_thresh: float | None = None,
        keep_literal: bool = False,
    ) -> list[dict[str, Any]]:
        """The expressions in sentence order, without those that stage 2 finds literal.

        Each has `text`, `start`, `end`, `category` and `gappy`. A second piece adds `start2`
        and `end2`, a third `start3` and `end3`, and so on.

        tokenizer: Not used; a pipeline carries its own.
        stage2, stage2_thresh: For this call alone; None means the pipeline's setting.
        keep_literal: Changes nothing, as in the published model.
        """
        if keep_literal:
            warnings.warn(
                "keep_literal changes nothing. To keep literal uses, pass stage2=False.",
                stacklevel=2,
            )
        words = _as_words(words)
        analysis, positions = self._analyze(words, enabled=stage2, threshold=stage2_thresh)
        ordered = sorted(analysis.figurative, key=lambda x: (x.members, x.label))
        return [_as_span(expression, words, positions) for expression in ordered]

    def _analyze(self, words: list[str], **stage2: Any) -> tuple[Analysis, list[int]]:
        """Analyse the visible words as one sentence, and say where each is among all words."""
        positions = [i for i, word in enumerate(words) if is_visible(word)]
        doc = Doc(
            self._component.vocab,
            words=[words[i] for i in positions],
            sent_starts=[i == positions[0] for i in positions],
        )
        for encoder in self._encoders:
            doc = encoder(doc)
        overrides = {key: value for key, value in stage2.items() if value is not None}
        return self._component.analyze([doc], **overrides)[0], positions


def _as_words(words: Iterable[str]) -> list[str]:
    listed = list(words)
    if isinstance(words, str) or not all(isinstance(word, str) for word in listed):
        raise TypeError("words must be one sentence as a list of strings: ['Karar', 'verdi', '.']")
    return [str(word) for word in listed]  # spaCy refuses subclasses, such as NumPy's


def _as_span(expression: Expression, words: list[str], positions: list[int]) -> dict[str, Any]:
    first, *later = pieces = [[positions[i] for i in piece] for piece in expression.pieces]
    span = {
        "text": " ... ".join(" ".join(words[i] for i in piece) for piece in pieces),
        "start": first[0],
        "end": first[-1] + 1,
        "category": expression.label,
        "gappy": expression.gappy,
    }
    for number, piece in enumerate(later, start=2):
        span |= {f"start{number}": piece[0], f"end{number}": piece[-1] + 1}
    return span
