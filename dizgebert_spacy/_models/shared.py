"""A network as the model of a spacy-transformers pipe, for any component to listen to.

A Doc's `trf_data` holds its pieces as one row without padding, and a token owns its pieces once.
"""

from collections.abc import Callable
from itertools import chain as concatenate
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc
from spacy_transformers import FullTransformerBatch, TransformerData
from spacy_transformers.data_classes import WordpieceBatch
from spacy_transformers.layers import split_trf_batch, trfs2arrays
from thinc.api import Model, Ragged, chain, torch2xp, xp2torch
from thinc.types import Floats2d, Ints1d, Ints2d
from transformers.utils.generic import ModelOutput

from .._turkish.sentences import Sentence, split_sentences
from .encoder import build_network_layer, network_shim
from .listening import IDENTITY_KEY, revised
from .network import Network


class _PackedBatch(FullTransformerBatch):
    def __init__(self, doc_data: list[TransformerData]) -> None:
        empty = TransformerData.empty()
        super().__init__([], empty.wordpieces, empty.model_output, empty.align, doc_data)

    def unsplit_by_doc(self, arrays: Any) -> Any:
        """The gradients of the Docs that have words, in the form that our backprop takes."""
        return [tensors[0][0] for tensors in arrays]


def build_shared_encoder(
    name: str, layers: int | None = None, normalize: bool = True
) -> Model[list[Doc], FullTransformerBatch]:
    """The model of a `transformer` pipe: a sentence at a time, and never a word cut.

    The arguments are those of `build_word_encoder`.
    """
    model = build_network_layer("dizgebert_shared_encoder", _forward, name, layers, normalize)
    model._dims["nO"] = None  # listeners ask the pipe's model for its width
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
    network = network_shim(model).loaded(train=is_train)
    if is_train:
        network.identity = revised(network.identity)
    sentences_by_doc = [_sentences(doc) for doc in docs]
    words = [sentence.words for sentences in sentences_by_doc for sentence in sentences]
    encoded = network(words, train=is_train)
    states, pieces = torch2xp(encoded.states.detach()), iter(encoded.pieces)
    doc_data = []
    for doc, sentences in zip(docs, sentences_by_doc, strict=True):
        own_pieces = [next(pieces) for sentence in sentences for _ in sentence.words]
        count = sum(map(len, own_pieces))
        # A copy, so that one Doc does not keep its whole batch alive.
        own_states, states = states[:count].copy() if len(docs) > 1 else states, states[count:]
        doc_data.append(_doc_data(doc, sentences, own_pieces, own_states, network))

    def backprop(d_docs: Any) -> list[Doc]:
        if d_docs:
            d_states = model.ops.xp.concatenate(d_docs)
            encoded.states.backward(xp2torch(d_states, device=encoded.states.device))
        return docs

    return _PackedBatch(doc_data), backprop


def _sentences(doc: Doc) -> list[Sentence]:
    """Listeners take a Doc without pieces for one without tokens, so a blank Doc gets a piece."""
    return split_sentences(doc) or [Sentence(doc, [x.i], [x.text]) for x in doc[:1]]


def _doc_data(
    doc: Doc,
    sentences: list[Sentence],
    pieces: list[tuple[int, ...]],
    states: Any,
    network: Network,
) -> TransformerData:
    if not len(doc):
        return TransformerData.empty()
    counts: Any = np.zeros(len(doc), dtype=np.int32)
    counts[[i for sentence in sentences for i in sentence.positions]] = [len(x) for x in pieces]
    ids = list(concatenate.from_iterable(pieces))
    wordpieces = WordpieceBatch(
        strings=[network.tokenizer.strings(ids)],
        input_ids=cast(Ints2d, np.array([ids], dtype=np.int32)),
        attention_mask=cast(Floats2d, np.ones((1, len(ids)), dtype=np.float32)),
        lengths=[len(ids)],
        token_type_ids=None,
    )
    identity = np.frombuffer(network.identity.encode(), dtype=np.uint8)
    output = ModelOutput({"last_hidden_state": states[None], IDENTITY_KEY: identity})
    align = Ragged(cast(Ints1d, np.arange(len(ids), dtype=np.int32)), counts)
    return TransformerData(wordpieces, output, align)
