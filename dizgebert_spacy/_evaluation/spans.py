"""Aslantaş & Güngör: idiom spans as BIO tags, without categories or gaps."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .estimates import Results, agreement, precision_recall_f1
from .files import list_cell, read_items
from .systems import STAGES, System, Tokens

_TAGS = ("O", "B-IDIOM", "I-IDIOM")


class SpanSentence(NamedTuple):
    words: list[str]
    entities: set[range]


def read_spans(path: Path) -> list[SpanSentence]:
    sentences = read_items(path, ("tokens", "labels", "lang", "split"), _sentence)
    if not sentences:
        raise ValueError(f"{path} has no row whose lang is TR and whose split is test.")
    return sentences


def score_spans(sentences: Sequence[SpanSentence], system: System) -> Results:
    """Each piece of a gappy expression is an entity of its own."""
    predictions = system([Tokens(x.words) for x in sentences])
    results: Results = {}
    for name, stage2 in STAGES.items():
        entities, words = [], []
        for (_, gold), prediction in zip(sentences, predictions, strict=True):
            pieces = {piece for x in prediction.idioms(stage2=stage2) for piece in x.pieces}
            entities.append(agreement(gold, pieces))
            words.append(agreement(set(chain(*gold)), set(chain(*pieces))))
        results[f"entity_{name}"] = precision_recall_f1(entities)
        results[f"word_{name}"] = precision_recall_f1(words)
    return results


def _sentence(row: dict[str, str]) -> SpanSentence | None:
    if (row["lang"].lower(), row["split"].lower()) != ("tr", "test"):
        return None
    words, tags = list_cell(row, "tokens", str), list_cell(row, "labels", str)
    if len(words) != len(tags) or not set(tags) <= set(_TAGS):
        raise ValueError(f"labels must give each token one of {', '.join(_TAGS)}")
    entities: list[range] = []
    for i, tag in enumerate(tags):
        # As in seqeval's default mode, an I after an O begins an entity.
        if tag == "I-IDIOM" and entities and entities[-1].stop == i:
            entities[-1] = range(entities[-1].start, i + 1)
        elif tag != "O":
            entities.append(range(i, i + 1))
    return SpanSentence(words, set(entities))
