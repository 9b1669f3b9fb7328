"""The checks that a listener hears the right transformer."""

import uuid
import warnings
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy_transformers import Transformer
from thinc.api import Model

IDENTITY_KEY = "encoder_identity"

_REVISION_MARK = "+"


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


def check_fit(docs: Sequence[Doc]) -> None:
    """Refuse what a listener would silently turn into zeros or nonsense."""
    for doc in filter(len, docs):
        output = doc._.trf_data if Doc.has_extension("trf_data") else None
        if output is None:
            raise ValueError(
                "dizgebert_idiom listens to a transformer, but none has run on this Doc. Enable "
                "the `transformer` pipe before it (in training, a frozen one must be among "
                "annotating_components), or use the default `model`, which owns its encoder."
            )
        if len(output.align.lengths) != len(doc):
            raise ValueError(
                "doc._.trf_data does not fit the Doc's tokens. Merge or split tokens "
                "before the transformer runs."
            )


def check_identity(heard: str, trained_over: str) -> None:
    """A head is valid only over the encoder that it was trained with."""
    if not heard or not trained_over or heard == trained_over:
        return
    if _lineage(heard) != _lineage(trained_over):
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


def identity_of(outputs: Sequence[Any]) -> str:
    """Our encoders name themselves; others are known by their width and first piece."""
    identities = {_identity(x) for x in outputs if x is not None and x.wordpieces.strings}
    if len(set(map(_lineage, identities))) > 1:
        raise ValueError("The Docs of this batch come from different transformers.")
    return min(identities, default="")


def revised(identity: str) -> str:
    """The identity of the same encoder after one more training step."""
    return _lineage(identity) + _REVISION_MARK + uuid.uuid4().hex


def _identity(output: Any) -> str:
    if IDENTITY_KEY in output.model_output:
        return output.model_output[IDENTITY_KEY].tobytes().decode()
    pieces = output.wordpieces
    return f"{output.width} {pieces.strings[0][0]} {pieces.input_ids[0, 0]}"


def _lineage(identity: str) -> str:
    return identity.partition(_REVISION_MARK)[0]
