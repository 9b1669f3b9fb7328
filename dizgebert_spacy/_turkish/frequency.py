"""How common words and roots are, for choosing between spellings.

word_counts.txt is made from Common Voice's Turkish sentences (CC0),
ParlaMint-TR and XED (both CC BY 4.0), and the lexicon's headwords.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .analyser import Reading, Verb
from .spelling import to_ascii

COUNTS_PATH = Path(__file__).with_name("word_counts.txt")


@cache
def counts() -> dict[str, int]:
    """Words as they are written, verb roots as `düş-` and other roots as `göz+`."""
    lines = map(str.split, COUNTS_PATH.read_text(encoding="utf-8").splitlines())
    return {word: int(count) for count, *words in lines for word in words}


def count(word: str) -> int:
    return counts().get(word, 0)


def root_count(readings: Iterable[Reading]) -> int:
    return max((count(root_key(reading)) for reading in readings), default=0)


@cache
def word_starts() -> frozenset[str]:
    return frozenset(word[:3] for word in counts())


@cache
def commonest_spellings() -> dict[str, str]:
    """The commonest word for each form without Turkish letters."""
    words = list(reversed(counts()))
    return dict(zip(to_ascii(" ".join(words)).split(), words, strict=True))


def root_key(reading: Reading) -> str:
    if isinstance(reading, Verb):
        return reading.root.split("+")[0] + ("+" if "+" in reading.root else "-")
    return reading.stem.split("+")[0] + "+"
