"""Sentences of a text pool, chosen by their lexicon matches to be labelled."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from .._formats.labels import pool_sentences
from .._formats.marked import MarkedText
from .._lexicon.matcher import Matcher, without_overlaps
from .._turkish.sentences import split_sentences
from .docs import mark_match

_LONGEST_SENTENCE = 24


class _Kind(NamedTuple):
    headword: str
    plain: bool


def choose_sentences(
    data: Path, nlp: Language, matcher: Matcher, *, per_entry: int
) -> Iterator[MarkedText]:
    """Sentences to label: for each idiom some plain matches, and some split or altered ones."""
    texts = sorted({x for x in pool_sentences(data) if len(x.split()) <= _LONGEST_SENTENCE})
    random.Random(0).shuffle(texts)
    chosen: Counter[_Kind] = Counter()
    for text in texts:
        marks, wanted = [], []
        for sentence in split_sentences(nlp.make_doc(text)):
            for match in without_overlaps(matcher(sentence.words)):
                marks.append(mark_match(sentence, match, "unknown"))
                kind = _Kind(match.entry.headword, not (match.gap > 1 or match.loose_words))
                quota = per_entry if match.entry.label == "VID" and kind.plain else 1
                if chosen[kind] < quota:
                    wanted.append(kind)
        if wanted:
            chosen.update(wanted)
            yield MarkedText(text, tuple(marks))
