"""Çavuşoğlu & Çöltekin: an idiomatic and a literal sentence for each idiom."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .estimates import Results, share
from .files import read_items
from .systems import STAGES, System, Tokens


class Pair(NamedTuple):
    idiomatic: list[str]
    literal: list[str]


def read_pairs(path: Path) -> list[Pair]:
    pairs = read_items(path, ("sample", "literal"), _pair)
    if not pairs:
        raise ValueError(f"{path} has no row with two words or more in both sample and literal.")
    return pairs


def score_pairs(pairs: Sequence[Pair], system: System) -> Results:
    """Any expression anywhere in a sentence is a hit."""
    predictions = system([Tokens(words) for pair in pairs for words in pair])
    results: Results = {}
    for name, stage2 in STAGES.items():
        hits = [bool(x.idioms(stage2=stage2)) for x in predictions]
        idiomatic, literal = hits[::2], hits[1::2]
        results[name] = {
            "pair_accuracy": share([a and not b for a, b in zip(idiomatic, literal, strict=True)]),
            "sensitivity": share(idiomatic),
            "false_positives": share(literal),
        }
    return results | {"size": {"pairs": len(pairs)}}


def _pair(row: dict[str, str]) -> Pair | None:
    pair = Pair(row["sample"].split(), row["literal"].split())
    return pair if min(map(len, pair)) >= 2 else None
