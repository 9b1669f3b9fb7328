"""The one interface to encoders: sentences in, a vector for each of their words out."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from spacy.tokens import Doc
from thinc.api import Model, get_array_module

from .._turkish.sentences import Sentence
from .._turkish.words import Word
from .listening import check_fit, find_listener, identity_of
from .owned import WORD_ENCODER
from .shared import WordAlignment

Backprop = Callable[[Any], Any]


class Reader(Protocol):
    """Reads sentences of one batch of Docs: in training once, and otherwise part by part."""

    # Of the transformer pipe whose output is read, or "" if the layer has its own encoder.
    identity: str

    def __call__(self, sentences: Sequence[Sentence]) -> tuple[Any, Backprop]: ...


def open_reader(tok2vec: Model[Any, Any], docs: Sequence[Doc], *, is_train: bool) -> Reader:
    if tok2vec.name == WORD_ENCODER:
        return _OwnedReader(tok2vec, is_train)
    if not is_train and find_listener(tok2vec):
        check_fit(docs)
    if tok2vec.layers and tok2vec.layers[-1].name == "trfs2arrays":
        return _PieceReader(tok2vec, docs, is_train)
    return _TokenReader(tok2vec, docs, is_train)


def pass_on_gradients(tok2vec: Model[Any, Any], docs: Sequence[Doc]) -> str:
    """Learn nothing from a batch, and give the transformer's identity.

    Only its last listener starts a transformer's backward pass, so a listener has to answer.
    """
    listener = find_listener(tok2vec)
    if listener is None or not any(len(doc) for doc in docs):
        return ""
    outputs, _ = listener.begin_update(list(docs))
    arrays, backprop = tok2vec.begin_update(list(docs))
    backprop([get_array_module(x).zeros_like(x) for x in arrays])
    return identity_of(outputs)


class _OwnedReader:
    identity = ""

    def __init__(self, encoder: Model[Any, Any], is_train: bool) -> None:
        self._encoder, self._is_train = encoder, is_train

    def __call__(self, sentences: Sequence[Sentence]) -> tuple[Any, Backprop]:
        return self._encoder([sentence.words for sentence in sentences], self._is_train)


class _PieceReader:
    """Pools a transformer's pieces by word, where spaCy would pool whole Docs by token."""

    def __init__(self, tok2vec: Model[Any, Any], docs: Sequence[Doc], is_train: bool) -> None:
        *upstream, self._pool = tok2vec.layers
        self._docs, self._is_train = docs, is_train
        self._backprops: list[Backprop] = []
        outputs: Any = list(docs)
        for layer in upstream:
            outputs, backprop = layer(outputs, is_train)
            self._backprops.insert(0, backprop)
        self._outputs = {id(doc): output for doc, output in zip(docs, outputs, strict=True)}
        self._alignments: dict[int, WordAlignment] = {}
        self.identity = identity_of(outputs) if find_listener(tok2vec) else ""

    def __call__(self, sentences: Sequence[Sentence]) -> tuple[Any, Backprop]:
        words: dict[int, list[Word]] = defaultdict(list)
        rows = []
        for sentence in sentences:
            own = words[id(sentence.doc)]
            rows.append(slice(len(own), len(own) + len(sentence)))
            own += sentence.places
        # A listener's gradient must have an entry for every Doc.
        docs = (
            self._docs if self._is_train else list({id(x.doc): x.doc for x in sentences}.values())
        )
        views = [self._by_word(doc, words[id(doc)]) for doc in docs]
        arrays, backprop_pool = self._pool(views, self._is_train)
        vectors, backprop_rows = _take_rows(docs, arrays, sentences, rows)
        if not self._is_train:
            _warn_of_cut_words(vectors)

        def backprop(d_vectors: Any) -> Any:
            gradient = backprop_pool(backprop_rows(d_vectors))
            for backprop_layer in self._backprops:
                gradient = backprop_layer(gradient)
            return gradient

        return vectors, backprop

    def _by_word(self, doc: Doc, words: Sequence[Word]) -> Any:
        output = self._outputs[id(doc)]
        if not words:
            return output
        if id(doc) not in self._alignments:
            self._alignments[id(doc)] = WordAlignment(doc, output)
        return replace(output, align=self._alignments[id(doc)](words))


class _TokenReader:
    """Any other layer may read context, so it gets whole Docs. A word has its token's row."""

    def __init__(self, tok2vec: Model[Any, Any], docs: Sequence[Doc], is_train: bool) -> None:
        self._docs = docs
        self._arrays, self._backprop = tok2vec(list(docs), is_train)
        listens = find_listener(tok2vec) and not is_train
        self.identity = identity_of([doc._.trf_data for doc in docs]) if listens else ""

    def __call__(self, sentences: Sequence[Sentence]) -> tuple[Any, Backprop]:
        rows = [sentence.positions for sentence in sentences]
        vectors, backprop_rows = _take_rows(self._docs, self._arrays, sentences, rows)
        return vectors, lambda d_vectors: self._backprop(backprop_rows(d_vectors))


def _take_rows(
    docs: Sequence[Doc], arrays: Sequence[Any], sentences: Sequence[Sentence], rows: Sequence[Any]
) -> tuple[Any, Backprop]:
    """Each sentence's rows of its Doc's array, one sentence after another."""
    numbers = {id(doc): number for number, doc in enumerate(docs)}
    places = [(numbers[id(x.doc)], own) for x, own in zip(sentences, rows, strict=True)]
    xp = get_array_module(arrays[places[0][0]])

    def backprop(d_vectors: Any) -> list[Any]:
        d_arrays = [xp.zeros_like(array) for array in arrays]
        for sentence, (number, own) in zip(sentences, places, strict=True):
            d_arrays[number][own] += d_vectors[: len(sentence)]
            d_vectors = d_vectors[len(sentence) :]
        return d_arrays

    return xp.concatenate([arrays[number][own] for number, own in places]), backprop


def _warn_of_cut_words(vectors: Any) -> None:
    if not vectors.any(axis=1).all():
        warnings.warn(
            "The transformer cut some words, so idioms among them are missed. Shorten its spans, "
            "or use dizgebert_spacy.SharedEncoder.v1 as its model.",
            stacklevel=3,
        )
