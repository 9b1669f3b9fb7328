"""How common words and roots are, for choosing between spellings.

word_counts.txt is made by `count_words` from Common Voice's Turkish sentences (CC0),
ParlaMint-TR and XED (both CC BY 4.0), and the lexicon's headwords.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from .analyser import Reading, Verb, analyse
from .spelling import lookup_form, to_ascii

_COUNTS_PATH = Path(__file__).with_name("word_counts.txt")
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+(?![\w'’])")


@cache
def counts() -> dict[str, int]:
    """Words as they are written, verb roots as `düş-` and other roots as `göz+`."""
    lines = map(str.split, _COUNTS_PATH.read_text(encoding="utf-8").splitlines())
    return {word: int(count) for count, *words in lines for word in words}


def count(word: str) -> int:
    return counts().get(word, 0)


def root_count(readings: Iterable[Reading]) -> int:
    return max((count(_root(reading)) for reading in readings), default=0)


@cache
def word_starts() -> frozenset[str]:
    return frozenset(word[:3] for word in counts())


@cache
def commonest_spellings() -> dict[str, str]:
    """The commonest word for each form without Turkish letters."""
    words = list(reversed(counts()))
    return dict(zip(to_ascii(" ".join(words)).split(), words, strict=True))


def count_words(
    sentences: Iterable[str], headwords: Iterable[str], is_standard: Callable[[str], object]
) -> str:
    """The text of word_counts.txt: each line has a count, then words that have it."""
    words = Counter(
        lookup_form(word) for line in sentences for word in _WORD.findall(line) if word.islower()
    )
    roots: Counter[str] = Counter()
    # The texts have misspellings of their own, which must not pass for words.
    words = Counter({word: number for word, number in words.items() if is_standard(word)})
    for word, number in words.items():
        found = {_root(reading) for reading in analyse(word)[0]}
        # A form with several roots says little about any of them.
        roots.update(dict.fromkeys(found, number // len(found) ** 2 if found else 0))
    kept = {word: number for word, number in (words + roots).items() if number > 1}
    for word in _WORD.findall(" ".join(headwords)):
        kept[lookup_form(word)] = max(words[lookup_form(word)], 2)
    rows: dict[int, list[str]] = {}
    for word in sorted(kept):
        rows.setdefault(kept[word], []).append(word)
    return "".join(
        f"{number} {' '.join(rows[number][i : i + 10])}\n"
        for number in sorted(rows, reverse=True)
        for i in range(0, len(rows[number]), 10)
    )


def _root(reading: Reading) -> str:
    if isinstance(reading, Verb):
        return reading.root.split("+")[0] + ("+" if "+" in reading.root else "-")
    return reading.stem.split("+")[0] + "+"
