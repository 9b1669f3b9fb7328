"""What the dictionary knows of a bundled entry beside the lexicon. All of it is model-written."""

from functools import cache
from typing import NamedTuple

from .._lexicon.bundled import DATA_PATH
from .._lexicon.entry import Entry
from .terms import Terms, terms_of

MEANINGS_PATH = DATA_PATH / "meanings.tsv"

# The counted text is mostly news, in which many an idiom that everyone knows never occurs.
_USES_FOR_FAMILIARITY = {"everyday": 5.0, "known": 0.5}


class Meaning(NamedTuple):
    keywords: str = ""  # separated by |
    familiarity: str = ""
    example: str = ""


def meaning_of(headword: str) -> Meaning:
    return Meaning(*_rows().get(headword, "").split("\t"))


def search_terms(entry: Entry) -> Terms:
    keywords = meaning_of(entry.headword).keywords
    return terms_of(entry, keywords.split("|") if keywords else ())


def commonness(entry: Entry) -> float:
    """Uses in a million words, with some more for being familiar."""
    familiarity = meaning_of(entry.headword).familiarity
    return (entry.per_million or 0) + _USES_FOR_FAMILIARITY.get(familiarity, 0)


@cache
def _rows() -> dict[str, str]:
    lines = MEANINGS_PATH.read_text(encoding="utf-8").splitlines()[1:]
    return dict(line.split("\t", 1) for line in lines)
