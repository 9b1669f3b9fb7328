"""One body of stage 1: an encoder and a head, from sentences to tag scores."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Model

from .._lexicon.features import WORD_WIDTH, word_features
from .._lexicon.matcher import Match
from .._turkish.sentences import Sentence
from .encoder import WORD_ENCODER, network_shim
from .heads import TagHead, build_head_layer, get_head, set_head
from .listening import (
    check_transformer_data,
    find_listener,
    is_plain_listener,
    listen,
    listen_to_part,
    training_identity,
)
from .pieces import Window, in_parts, windows

_LONGEST_STRETCH = 512


class BodyInput(NamedTuple):
    docs: Sequence[Doc]
    sentences: Sequence[Sentence]
    matches: Sequence[Sequence[Match]]


class _Stretch(NamedTuple):
    """A window on a sentence, which is all of it unless the sentence is very long."""

    words: list[str]
    matches: Sequence[Match]
    window: Window


def build_body(
    tok2vec: Model[Any, Any],
    hidden_width: int = 192,
    lexicon_features: bool = True,
    match_dropout: float = 0.15,
    dropout: float = 0.1,
) -> Model[BodyInput, Any]:
    """Scores of shape (words, 2 layers, 5 tags).

    tok2vec: A `TransformerListener`, or a `WordEncoder` of the body's own.
    hidden_width: The head's hidden layer; 0 gives the reference's linear head and decoding.
    lexicon_features: Whether the head reads the lexicon's matches.
    match_dropout: The share of training sentences shown without matches, so that
        expressions outside the lexicon are still found.
    dropout: On the word vectors. The encoder keeps the dropout of its own config.
    """
    if lexicon_features and not hidden_width:
        raise ValueError("lexicon_features needs a hidden_width above 0.")
    feature_width = WORD_WIDTH if lexicon_features else 0
    new_head = partial(
        TagHead, hidden_width=hidden_width, feature_width=feature_width, dropout=dropout
    )
    head = build_head_layer()
    return Model(
        "dizgebert_body",
        _forward,
        init=partial(_init, new_head),
        layers=[tok2vec, head],
        refs={"tok2vec": tok2vec, "head": head},
        attrs={"match_dropout": match_dropout},
    )


def _init(
    new_head: Callable[[int], TagHead], model: Model[Any, Any], X: list[Doc], Y: Any = None
) -> None:
    tok2vec = model.get_ref("tok2vec")
    if tok2vec.name == WORD_ENCODER:
        width = 2 * network_shim(tok2vec.initialize()).loaded().width
    else:
        width = tok2vec.initialize(X=X).predict(X)[0].shape[1]
    set_head(model, new_head(width))


def _forward(
    model: Model[Any, Any], batch: BodyInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    if is_train:
        return _begin_update(model, batch)
    owns_encoder = model.get_ref("tok2vec").name == WORD_ENCODER
    predict = _predict_by_encoding if owns_encoder else _predict_by_listening
    return model.ops.xp.concatenate(list(predict(model, batch))), lambda d_scores: []


def _begin_update(model: Model[Any, Any], batch: BodyInput) -> tuple[Any, Callable[[Any], Any]]:
    tok2vec, settings = model.get_ref("tok2vec"), get_head(model).settings
    words = [sentence.words for sentence in batch.sentences]
    if tok2vec.name == WORD_ENCODER:
        vectors, backprop_vectors = tok2vec.begin_update(words)
    else:
        if listener := find_listener(tok2vec):
            settings["encoder"] = training_identity(listener, batch.sentences[0].doc)
        vectors, backprop_vectors = listen(tok2vec, batch.sentences, True, batch.docs)
    dropout = model.attrs["match_dropout"]
    matches = [[] if random.random() < dropout else found for found in batch.matches]
    scores, backprop_head = _score(model, vectors, matches, words, is_train=True)
    return scores, lambda d_scores: backprop_vectors(backprop_head(d_scores))


def _predict_by_listening(model: Model[Any, Any], batch: BodyInput) -> Iterator[Any]:
    tok2vec = model.get_ref("tok2vec")
    docs = list({id(sentence.doc): sentence.doc for sentence in batch.sentences}.values())
    if find_listener(tok2vec):
        check_transformer_data(docs, get_head(model).settings["encoder"])
    if not is_plain_listener(tok2vec):
        # Other layers may read context, so they get whole Docs.
        vectors = listen(tok2vec, batch.sentences, False, docs)[0]
        words = [sentence.words for sentence in batch.sentences]
        yield _score(model, vectors, batch.matches, words, is_train=False)[0]
        return
    matched = zip(batch.sentences, batch.matches, strict=True)
    for part in in_parts(matched, lambda pair: len(pair[0])):
        sentences, matches = zip(*part, strict=True)
        vectors = listen_to_part(tok2vec, sentences)
        yield _score(model, vectors, matches, [x.words for x in sentences], is_train=False)[0]


def _predict_by_encoding(model: Model[Any, Any], batch: BodyInput) -> Iterator[Any]:
    tok2vec = model.get_ref("tok2vec")
    for part in in_parts(_stretches(batch), lambda stretch: len(stretch.words)):
        words, matches = [x.words for x in part], [x.matches for x in part]
        scores = _score(model, tok2vec.predict(words), matches, words, is_train=False)[0]
        for stretch in part:
            yield scores[stretch.window.kept]
            scores = scores[len(stretch.words) :]


def _stretches(batch: BodyInput) -> Iterator[_Stretch]:
    for sentence, matches in zip(batch.sentences, batch.matches, strict=True):
        for window in windows(len(sentence), _LONGEST_STRETCH):
            inside = matches
            if len(sentence) > _LONGEST_STRETCH:
                inside = [
                    replace(match, members=tuple(i - window.start for i in match.members))
                    for match in matches
                    if window.start <= match.members[0] and match.members[-1] < window.end
                ]
            yield _Stretch(sentence.words[window.read], inside, window)


def _score(
    model: Model[Any, Any],
    vectors: Any,
    matches: Sequence[Sequence[Match]],
    words: Sequence[Sequence[str]],
    *,
    is_train: bool,
) -> tuple[Any, Callable[[Any], Any]]:
    features = word_features(matches, [len(sentence) for sentence in words])
    return model.get_ref("head")((vectors, *features), is_train)
