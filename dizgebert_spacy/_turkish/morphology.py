"""Readings of a word out of context."""

import re
from functools import lru_cache
from itertools import islice

from .analyser import Nominal, Reading, Verb, analyse
from .endings import missing_readings
from .frequency import count, root_count, word_starts
from .spelling import possible_spellings
from .spoken import written_forms

__all__ = ["Nominal", "Reading", "Verb"]

LONGEST_WORD = 40
# Each cache is full after about 100,000 words of text, so that memory is flat from there on.
CACHED_WORDS = 25_000  # for what is asked of every word
CACHED_ANALYSES = 12_000  # of words that are not among the common ones
CACHED_GUESSES = 3_000

_MOST_SPELLINGS = 128
_FORMS_OF_A_ROOT = 200  # roughly; it weighs a root's count against a word's own
_LEXICAL_CAUSATIVE = re.compile(r"(?<=..)([dt]?[ıiuü]r|[ae]r|t)$")
_NONE: frozenset[Reading] = frozenset()


def readings(word: str) -> frozenset[Reading]:
    """All readings of a word in its lookup form; none for a word that is not Turkish."""
    if len(word) > LONGEST_WORD or not word.isalpha():
        return _NONE
    standard, names = _readings(word)
    return standard or names.union(*map(verb_readings, written_forms(word)))


def standard_readings(word: str) -> frozenset[Reading]:
    """The readings as an ordinary word of written Turkish: no name and no spoken form."""
    return _readings(word)[0] if len(word) <= LONGEST_WORD and word.isalpha() else _NONE


def verb_readings(word: str) -> list[Verb]:
    return [reading for reading in standard_readings(word) if isinstance(reading, Verb)]


def is_name(word: str) -> bool:
    """Whether the word is known, but only as a name or an abbreviation."""
    return len(word) <= LONGEST_WORD and word.isalpha() and bool(_readings(word)[1])


def commonness(word: str) -> float:
    """About how often a word occurs in half a million."""
    return count(word) + root_count(standard_readings(word)) / _FORMS_OF_A_ROOT


@lru_cache(maxsize=CACHED_GUESSES)
def real_spellings(word: str) -> tuple[str, ...]:
    """The words that look like `word` when typed without Turkish letters, the commonest first."""
    spellings = islice(possible_spellings(word, word_starts()), _MOST_SPELLINGS)
    # Most guesses are no words, and would crowd real ones out of the cache.
    real = [spelling for spelling in spellings if _readings.__wrapped__(spelling)[0]]
    return tuple(sorted(real, key=commonness, reverse=True))


def respellings(word: str) -> tuple[str, ...]:
    """What the writer may have meant, if the word is unknown as it stands."""
    if len(word) > LONGEST_WORD or not word.isalpha() or count(word) or readings(word):
        return ()
    return real_spellings(word)


@lru_cache(maxsize=CACHED_GUESSES)
def causative_base(root: str) -> str | None:
    """The verb behind a causative that dictionaries list by itself: düş for düşür."""
    base = "kalk" if root == "kaldır" else _LEXICAL_CAUSATIVE.sub("", root)
    is_verb = base != root and Verb(base, (), negative=False) in standard_readings(base)
    return base if is_verb else None


@lru_cache(maxsize=CACHED_ANALYSES)
def _readings(word: str) -> tuple[frozenset[Reading], frozenset[Reading]]:
    found, names = analyse(word)
    found |= missing_readings(word, known=bool(found))
    # akana lists so many names that most words can be read as one: cadı as Ca+dı.
    return (frozenset(found), _NONE) if found else (_NONE, frozenset(names))
