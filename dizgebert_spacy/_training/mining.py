"""Sentences of a text pool, chosen by lexicon matches and labelled afterwards.

Labels name their sentence by hash, so that the project holds no text of the pool.
"""

import csv
import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from .._lexicon.matcher import Matcher, without_overlaps
from .._turkish.sentences import split_sentences
from .marked import Mark, MarkedText, mark_match

_COLUMNS = ("sentence_sha256", "offsets", "headword", "label", "use")
# These are dictionary examples, and the dictionary's own examples serve for evaluation.
_LEFT_OUT = "ud-kenet.txt"
_LONGEST_SENTENCE = 24


class _Kind(NamedTuple):
    headword: str
    plain: bool


def sentence_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def pool_sentences(folder: Path) -> Iterator[str]:
    paths = [path for path in sorted(folder.glob("*.txt")) if path.name != _LEFT_OUT]
    if not paths:
        raise FileNotFoundError(f"{folder} holds no .txt files.")
    for path in paths:
        yield from path.read_text(encoding="utf-8").splitlines()


def choose_sentences(
    folder: Path, nlp: Language, matcher: Matcher, *, per_entry: int
) -> Iterator[MarkedText]:
    """Sentences to label: for each idiom some plain matches, and some split or altered ones."""
    texts = sorted({x for x in pool_sentences(folder) if len(x.split()) <= _LONGEST_SENTENCE})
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


def labelled_sentences(labels: Path, folder: Path) -> Iterator[MarkedText]:
    marks: dict[str, list[Mark]] = defaultdict(list)
    with labels.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            bounds = (word.split("-") for word in row["offsets"].split(","))
            offsets = tuple((int(start), int(end)) for start, end in bounds)
            mark = Mark(offsets, row["label"], row["use"], row["headword"])
            marks[row["sentence_sha256"]].append(mark)
    for text in pool_sentences(folder):
        if found := marks.pop(sentence_hash(text), None):
            yield MarkedText(text, tuple(found))
    if marks:
        raise ValueError(f"{len(marks)} sentences labelled in {labels} are missing from {folder}.")


def write_sheet(texts: Iterator[MarkedText], path: Path) -> None:
    """Write rows to label. With `use` filled in and `sentence` cut off, they are a label file."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow([*_COLUMNS, "sentence"])
        for text, marks in texts:
            for mark in marks:
                offsets = ",".join(f"{start}-{end}" for start, end in mark.offsets)
                row = [sentence_hash(text), offsets, mark.headword, mark.label, mark.use]
                writer.writerow([*row, f"» {mark.bracketed(text)}"])
