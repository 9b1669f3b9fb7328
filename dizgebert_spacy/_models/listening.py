"""Word vectors from a shared transformer, and the checks that it is the right one."""

import uuid
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy_transformers import Transformer
from thinc.api import Model, Ragged
from thinc.types import Floats2d

from .._turkish.sentences import Sentence

IDENTITY_KEY = "encoder_identity"

_REVISION_MARK = "+"


def build_first_last_pooling() -> Model[Ragged, Floats2d]:
    """Each token's first piece beside its last; zeros for a token without pieces."""
    return Model("first_last_pooling", _pool)


def find_listener(tok2vec: Model[Any, Any]) -> Any:
    return next((node for node in tok2vec.walk() if node.name == "transformer-listener"), None)


def check_upstream(tok2vec: Model[Any, Any], nlp: Language, component: str) -> None:
    """Inference reads the last transformer before a component, whatever `upstream` names."""
    listener = find_listener(tok2vec)
    if listener is None:
        return
    earlier = takewhile(lambda pipe: pipe[0] != component, nlp.components)
    transformers = [name for name, pipe in earlier if isinstance(pipe, Transformer)]
    wanted = transformers if listener.upstream_name == "*" else [listener.upstream_name]
    if not transformers or wanted != transformers[-1:]:
        raise ValueError(
            f"{component} listens to {listener.upstream_name!r}, which must name the last "
            f"transformer pipe before it. The transformers before it are {transformers}."
        )


def training_identity(listener: Any, doc: Doc) -> str:
    """The identity of the transformer that is feeding a listener in this update."""
    fed = [data for data in listener._outputs or () if data.wordpieces.strings]
    return _identity(fed[0] if fed else _transformer_data(doc))


def revised(identity: str) -> str:
    """The identity of the same encoder after one more training step."""
    return _lineage(identity) + _REVISION_MARK + uuid.uuid4().hex


def check_transformer_data(docs: Sequence[Doc], trained_over: str) -> None:
    """Refuse what a listener would silently turn into zeros or nonsense."""
    for doc in docs:
        data = _transformer_data(doc)
        if len(data.align.lengths) != len(doc):
            raise ValueError(
                "doc._.trf_data does not fit the Doc's tokens. Merge or split tokens "
                "before the transformer runs."
            )
        if not trained_over or _identity(data) == trained_over:
            continue
        if _lineage(_identity(data)) != _lineage(trained_over):
            raise ValueError(
                "dizgebert_idiom is listening to another transformer than the one it was trained "
                "with. Put its own transformer last before it, or give it a copy with "
                "nlp.replace_listeners(); the default `model` needs no transformer pipe."
            )
        warnings.warn(
            "The transformer was trained without dizgebert_idiom, whose results may now be worse. "
            "Freeze the transformer, or call nlp.replace_listeners() before training it.",
            stacklevel=2,
        )


def listen(
    tok2vec: Model[Any, Any], sentences: Sequence[Sentence], is_train: bool, docs: Sequence[Doc]
) -> tuple[Any, Callable[[Any], Any]]:
    """Run a layer over whole Docs, and give the rows of the sentences' words."""
    xp = tok2vec.ops.xp
    arrays, backprop_arrays = tok2vec(list(docs), is_train)
    by_doc = {id(doc): array for doc, array in zip(docs, arrays, strict=True)}
    vectors = xp.concatenate([by_doc[id(x.doc)][x.positions] for x in sentences])
    if not is_train:
        _warn_of_cut_words(vectors)

    def backprop(d_vectors: Any) -> Any:
        d_by_doc = {key: xp.zeros_like(array) for key, array in by_doc.items()}
        for sentence in sentences:
            d_by_doc[id(sentence.doc)][sentence.positions] = d_vectors[: len(sentence)]
            d_vectors = d_vectors[len(sentence) :]
        return backprop_arrays([d_by_doc[id(doc)] for doc in docs])

    return vectors, backprop


def is_plain_listener(tok2vec: Model[Any, Any]) -> bool:
    return [layer.name for layer in tok2vec.layers] == ["transformer-listener", "trfs2arrays"]


def listen_to_part(tok2vec: Model[Any, Any], sentences: Sequence[Sentence]) -> Any:
    """What `listen` predicts for a plain listener, without pooling the rest of each Doc."""
    views, rows = [], []
    for _, same_doc in groupby(sentences, key=lambda sentence: id(sentence.doc)):
        run = list(same_doc)
        start, end = run[0].positions[0], run[-1].positions[-1] + 1
        data = _transformer_data(run[0].doc)
        views.append(replace(data, align=data.align[start:end]))
        rows.append([position - start for sentence in run for position in sentence.positions])
    arrays = tok2vec.layers[1].predict(views)
    vectors = tok2vec.ops.xp.concatenate([x[own] for x, own in zip(arrays, rows, strict=True)])
    _warn_of_cut_words(vectors)
    return vectors


def _warn_of_cut_words(vectors: Any) -> None:
    if not vectors.any(axis=1).all():
        warnings.warn(
            "The transformer cut some words, so idioms among them are missed. Shorten its spans, "
            "or use dizgebert_spacy.SharedEncoder.v1 as its model.",
            stacklevel=3,
        )


def _transformer_data(doc: Doc) -> Any:
    data = doc._.trf_data if Doc.has_extension("trf_data") else None
    if data is None:
        raise ValueError(
            "dizgebert_idiom listens to a transformer, but none has run on this Doc. Enable the "
            "`transformer` pipe before it (in training, a frozen one must be among "
            "annotating_components), or use the default `model`, which owns its encoder."
        )
    return data


def _identity(data: Any) -> str:
    """Our encoders name themselves; others are known by their width and first piece."""
    if IDENTITY_KEY in data.model_output:
        return data.model_output[IDENTITY_KEY].tobytes().decode()
    pieces = data.wordpieces
    return f"{data.width} {pieces.strings[0][0]} {pieces.input_ids[0, 0]}"


def _lineage(identity: str) -> str:
    return identity.partition(_REVISION_MARK)[0]


def _pool(
    model: Model[Ragged, Floats2d], pieces: Ragged, is_train: bool
) -> tuple[Any, Callable[[Any], Ragged]]:
    xp: Any = model.ops.xp
    states: Any = pieces.dataXd
    lengths = xp.asarray(pieces.lengths)
    width = states.shape[1]
    filled = lengths > 0
    last = lengths.cumsum()[filled] - 1
    first = last - lengths[filled] + 1
    pooled = xp.zeros((len(lengths), 2 * width), dtype=states.dtype)
    pooled[filled, :width] = states[first]
    pooled[filled, width:] = states[last]

    def backprop(d_pooled: Any) -> Ragged:
        d_states = xp.zeros_like(states)
        d_states[first] = d_pooled[filled, :width]
        d_states[last] += d_pooled[filled, width:]
        return Ragged(d_states, pieces.lengths)

    return pooled, backprop
