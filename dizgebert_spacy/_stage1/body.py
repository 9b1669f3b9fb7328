"""One body of stage 1: an encoder and a head, from sentences to scores."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model

from .._encoder.head import Head, build_head_layer, get_head
from .._encoder.listening import check_identity
from .._encoder.owned import WORD_ENCODER
from .._encoder.reader import Reader, open_reader, pass_on_gradients
from .._encoder.weights import has_weights
from .._encoder.windows import in_parts, windows
from .._lexicon.features import WORD_WIDTH, word_features
from .._lexicon.matcher import Match
from .._turkish.sentences import Sentence
from .cues import match_cues
from .head import TagHead
from .scheme import LAYERS, TAGS

_LONGEST_STRETCH = 512


class Batch(NamedTuple):
    docs: Sequence[Doc]
    sentences: Sequence[Sentence]
    matches: Sequence[Sequence[Match]]  # for each sentence


class Scores(NamedTuple):
    """One sentence's scores, or their gradient."""

    tags: NDArray[np.float32]  # (words, 2 layers, 5 tags)
    matches: NDArray[np.float32] | None = None  # log-odds, if the head scores matches


class _Stretch(NamedTuple):
    """A window on a sentence, which is all of it unless the sentence is very long."""

    sentence: Sentence
    matches: Sequence[Match]
    whole: Scores  # the sentence's, to be filled in
    kept: slice  # the words that it answers for, in the window and in the sentence
    target: slice
    match_targets: dict[int, int]  # the same for matches


def build_body(
    tok2vec: Model[Any, Any],
    *,
    hidden_width: int = 192,
    lexicon_features: bool = True,
    score_matches: bool = False,
    match_dropout: float = 0.15,
    dropout: float = 0.1,
    head: type[Head] = TagHead,
) -> Model[Batch, list[Scores]]:
    """Scores for each sentence's tags and matches.

    tok2vec: A `TransformerListener`, or a `WordEncoder` of the body's own.
    hidden_width: The head's hidden layer.
    lexicon_features: Whether the tags are scored with the lexicon's matches in view.
    score_matches: Whether each match gets a score of its own, and so is a candidate.
    match_dropout: The share of training sentences tagged without their matches, so that
        expressions outside the lexicon are still found.
    dropout: On the word vectors. The encoder keeps the dropout of its own config.
    """
    if (lexicon_features or score_matches) and not hidden_width:
        raise ValueError("lexicon_features and score_matches need a hidden_width above 0.")
    required: Mapping[str, Any] = {
        "hidden_width": hidden_width,
        "feature_width": WORD_WIDTH if lexicon_features else 0,
        "score_matches": score_matches,
    }
    layer = build_head_layer(head, required, {"dropout": dropout})
    return Model(
        "dizgebert_body",
        partial(_forward, match_dropout),
        init=_init,
        layers=[tok2vec, layer],
        refs={"tok2vec": tok2vec, "head": layer},
    )


def sit_out(body: Model[Any, Any], docs: Sequence[Doc]) -> None:
    """Take part in an update that has nothing to teach."""
    if identity := pass_on_gradients(body.get_ref("tok2vec"), docs):
        get_head(body).settings["encoder"] = identity


def _init(model: Model[Any, Any], X: list[Doc], Y: Any = None) -> None:
    tok2vec, head = model.layers
    if not has_weights(head):
        sample: Any = [[token.text for token in X[0]]] if tok2vec.name == WORD_ENCODER else X
        vectors = tok2vec.initialize(X=sample).predict(sample)
        head.initialize(X=vectors if tok2vec.name == WORD_ENCODER else vectors[0])


def _forward(
    match_dropout: float, model: Model[Any, Any], batch: Batch, is_train: bool
) -> tuple[list[Scores], Callable[[list[Scores]], Any]]:
    settings = get_head(model).settings
    read = open_reader(model.get_ref("tok2vec"), batch.docs, is_train=is_train)
    if not is_train:
        check_identity(read.identity, settings.get("encoder", ""))
        return _predict(model, read, batch), lambda d_scores: []
    settings["encoder"] = read.identity
    shown = [[] if random.random() < match_dropout else found for found in batch.matches]
    return _score(model, read, batch.sentences, batch.matches, shown, is_train=True)


def _predict(model: Model[Any, Any], read: Reader, batch: Batch) -> list[Scores]:
    """In parts, so that memory stays flat however long the Docs and sentences are."""
    scored = get_head(model).settings["score_matches"]
    results = [
        Scores(np.empty((len(x), LAYERS, TAGS), "f"), np.zeros(len(found), "f") if scored else None)
        for x, found in zip(batch.sentences, batch.matches, strict=True)
    ]
    stretches = (x for y in map(_stretches, batch.sentences, batch.matches, results) for x in y)
    for part in in_parts(stretches, lambda stretch: len(stretch.sentence)):
        sentences, matches = [x.sentence for x in part], [x.matches for x in part]
        scores, _ = _score(model, read, sentences, matches, matches, is_train=False)
        for stretch, own in zip(part, scores, strict=True):
            stretch.whole.tags[stretch.target] = own.tags[stretch.kept]
            if stretch.whole.matches is not None and own.matches is not None:
                for number, target in stretch.match_targets.items():
                    stretch.whole.matches[target] = own.matches[number]
    return results


def _stretches(sentence: Sentence, matches: Sequence[Match], whole: Scores) -> Iterator[_Stretch]:
    if len(sentence) <= _LONGEST_STRETCH:
        same = {number: number for number in range(len(matches))}
        yield _Stretch(sentence, matches, whole, slice(None), slice(None), same)
        return
    starting: dict[int, list[int]] = {}
    for number, match in enumerate(matches):
        starting.setdefault(match.members[0], []).append(number)
    for window in windows(len(sentence), _LONGEST_STRETCH):
        near = sorted(n for i in range(window.start, window.end) for n in starting.get(i, ()))
        numbers = [n for n in near if matches[n].members[-1] < window.end]
        inside = [
            replace(matches[n], members=tuple(i - window.start for i in matches[n].members))
            for n in numbers
        ]
        answered = range(window.keep_start, window.keep_end)
        targets = {i: n for i, n in enumerate(numbers) if matches[n].members[0] in answered}
        part = Sentence(sentence.doc, sentence.places[window.read], sentence.words[window.read])
        target = slice(window.keep_start, window.keep_end)
        yield _Stretch(part, inside, whole, window.kept, target, targets)


def _score(
    model: Model[Any, Any],
    read: Reader,
    sentences: Sequence[Sentence],
    matches: Sequence[Sequence[Match]],
    shown: Sequence[Sequence[Match]],
    *,
    is_train: bool,
) -> tuple[list[Scores], Callable[[list[Scores]], Any]]:
    vectors, backprop_vectors = read(sentences)
    inputs = [vectors, *word_features(shown, [len(x) for x in sentences])]
    if get_head(model).settings["score_matches"]:
        inputs += match_cues([x.words for x in sentences], matches)
    outputs, backprop_head = model.get_ref("head")(inputs, is_train)
    sizes = [len(x) for x in sentences], [len(x) for x in matches]
    by_sentence = [
        np.split(output, list(accumulate(own))[:-1])
        for output, own in zip(outputs, sizes, strict=False)
    ]

    def backprop(d_scores: list[Scores]) -> Any:
        d_outputs = list(zip(*d_scores, strict=True))[: len(outputs)]
        return backprop_vectors(backprop_head([np.concatenate(x) for x in d_outputs]))

    return [Scores(*own) for own in zip(*by_sentence, strict=True)], backprop
