"""A network as the model of a spacy-transformers pipe, for any component to listen to.

A Doc's `trf_data` holds its pieces as one row without padding. A token owns the pieces of
its words.
"""

from collections.abc import Callable, Sequence
from itertools import chain as concatenate
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc
from spacy_transformers import FullTransformerBatch, TransformerData
from spacy_transformers.data_classes import WordpieceBatch
from spacy_transformers.layers import split_trf_batch, trfs2arrays
from thinc.api import Model, Ragged, chain, get_array_module, to_numpy, torch2xp, xp2torch
from thinc.types import Floats2d, Ints1d, Ints2d
from transformers.utils.generic import ModelOutput

from .._turkish.sentences import split_sentences
from .._turkish.words import Word
from .listening import IDENTITY_KEY, revised
from .network import Network
from .owned import build_network_layer
from .weights import get_weights

_WORDS_KEY = "words"  # for each word: its first character, its end, and its number of pieces


class _PackedBatch(FullTransformerBatch):
    def __init__(self, doc_data: list[TransformerData]) -> None:
        empty = TransformerData.empty()
        super().__init__([], empty.wordpieces, empty.model_output, empty.align, doc_data)

    def unsplit_by_doc(self, arrays: Any) -> Any:
        """The gradients of the Docs that have words, in the form that our backprop takes."""
        return [tensors[0][0] for tensors in arrays]


class WordAlignment:
    """The pieces of any words of a Doc, in any transformer's output."""

    def __init__(self, doc: Doc, output: Any) -> None:
        if _WORDS_KEY in output.model_output:
            self._starts, self._ends, counts = output.model_output[_WORDS_KEY].T
            self._pieces = np.arange(counts.sum())
        else:
            self._starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(np.int64).T
            self._ends = self._starts + lengths
            counts = to_numpy(output.align.lengths)
            self._pieces = to_numpy(output.align.dataXd).ravel()
        self._offsets = np.concatenate([[0], counts.cumsum()])

    def __call__(self, words: Sequence[Word]) -> Ragged:
        firsts = self._offsets[self._ends.searchsorted([x.start for x in words], "right")]
        ends = self._offsets[self._starts.searchsorted([x.end for x in words], "left")]
        return _ragged([self._pieces[a:b] for a, b in zip(firsts, ends, strict=True)])


def build_shared_encoder(
    name: str, layers: int | None = None, normalize: bool = True
) -> Model[list[Doc], FullTransformerBatch]:
    """The model of a `transformer` pipe: a sentence at a time, and never a word cut.

    The arguments are those of `build_word_encoder`.
    """
    model = build_network_layer("dizgebert_shared_encoder", _forward, name, layers, normalize)
    model.attrs["replace_listener"] = _as_own_encoder
    model.attrs["replace_listener_cfg"] = _own_encoder_config
    return model


def build_encoder_tok2vec(
    name: str,
    pooling: Model[Ragged, Floats2d],
    layers: int | None = None,
    normalize: bool = True,
    grad_factor: float = 1.0,
) -> Model[list[Doc], list[Floats2d]]:
    """What `nlp.replace_listeners` makes of a listener to our shared encoder."""
    encoder = _as_own_encoder(build_shared_encoder(name, layers, normalize))
    return chain(encoder, trfs2arrays(pooling, grad_factor))


def _as_own_encoder(model: Model[Any, Any]) -> Model[Any, Any]:
    return chain(model, split_trf_batch())


def _own_encoder_config(encoder: dict[str, Any], listener: dict[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = {x: listener[x] for x in ("pooling", "grad_factor") if x in listener}
    return {**encoder, **kept, "@architectures": "dizgebert_spacy.EncoderTok2Vec.v1"}


def _forward(
    model: Model[Any, Any], docs: list[Doc], is_train: bool
) -> tuple[FullTransformerBatch, Callable[[Any], list[Doc]]]:
    network = get_weights(model)
    if is_train:
        network.identity = revised(network.identity)
    sentences_by_doc = [_sentences(doc, as_typed=not network.tokenizer.normalize) for doc in docs]
    texts = [[x.text for x in words] for sentences in sentences_by_doc for words in sentences]
    encoded = network(texts, train=is_train)
    states, pieces = torch2xp(encoded.states.detach()), iter(encoded.pieces)
    doc_data = []
    for doc, sentences in zip(docs, sentences_by_doc, strict=True):
        words = list(concatenate.from_iterable(sentences))
        own_pieces = [next(pieces) for _ in words]
        count = sum(map(len, own_pieces))
        # A copy, so that one Doc does not keep its whole batch alive.
        own_states, states = states[:count].copy() if len(docs) > 1 else states, states[count:]
        doc_data.append(_doc_data(doc, words, own_pieces, own_states, network))

    def backprop(d_docs: Any) -> list[Doc]:
        # Without a gradient the weights stay as they are stored, which may be int8.
        if any(d_states.any() for d_states in d_docs):
            d_states = get_array_module(d_docs[0]).concatenate(d_docs)
            encoded.states.backward(xp2torch(d_states, device=encoded.states.device))
        return docs

    return _PackedBatch(doc_data), backprop


def _sentences(doc: Doc, *, as_typed: bool) -> list[list[Word]]:
    """Listeners take a Doc without pieces for one without tokens, so a blank Doc gets a piece."""
    sentences = [sentence.places for sentence in split_sentences(doc, as_typed=as_typed)]
    return sentences or [[Word(token.text, 0, len(token), 0, 0)] for token in doc[:1]]


def _doc_data(
    doc: Doc, words: list[Word], pieces: list[tuple[int, ...]], states: Any, network: Network
) -> TransformerData:
    if not len(doc):
        return TransformerData.empty()
    ids: list[int] = []
    by_token: list[list[int]] = [[] for _ in range(len(doc))]
    for word, own in zip(words, pieces, strict=True):
        for token in range(word.first_token, word.last_token + 1):
            by_token[token] += range(len(ids), len(ids) + len(own))
        ids += own
    wordpieces = WordpieceBatch(
        strings=[network.tokenizer.strings(ids)],
        input_ids=cast(Ints2d, np.array([ids], dtype=np.int32)),
        attention_mask=cast(Floats2d, np.ones((1, len(ids)), dtype=np.float32)),
        lengths=[len(ids)],
        token_type_ids=None,
    )
    bounds = [(x.start, x.end, len(own)) for x, own in zip(words, pieces, strict=True)]
    output = {
        "last_hidden_state": states[None],
        IDENTITY_KEY: np.frombuffer(network.identity.encode(), dtype=np.uint8),
        _WORDS_KEY: np.array(bounds, dtype=np.int32),
    }
    return TransformerData(wordpieces, ModelOutput(output), _ragged(by_token))


def _ragged(rows: Sequence[Any]) -> Ragged:
    flat = np.fromiter(concatenate.from_iterable(rows), dtype=np.int32)
    return Ragged(cast(Ints1d, flat), cast(Ints1d, np.fromiter(map(len, rows), dtype=np.int32)))
