"""Literal and figurative uses in English (MAGPIE) and Italian (Dodiom), for the teacher."""

import ast
import csv
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from .._formats.marked import Mark, MarkedText


def read_magpie(path: Path) -> Iterator[MarkedText]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            offsets = tuple((start, end) for start, end in sorted(row["offsets"]))
            yield MarkedText(row["sentence"], (Mark(offsets, "VID", row["label"], ""),))


def read_italian_dodiom(path: Path) -> Iterator[MarkedText]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            words = ast.literal_eval(row["words"])
            members = sorted(set(ast.literal_eval(row["idiom_indices"])))
            ends = {i: len(" ".join(words[: i + 1])) for i in members}
            offsets = tuple((end - len(words[i]), end) for i, end in ends.items())
            use = "figurative" if row["category"] == "idiom" else "literal"
            yield MarkedText(" ".join(words), (Mark(offsets, "VID", use, ""),))
