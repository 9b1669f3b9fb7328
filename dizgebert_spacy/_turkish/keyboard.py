"""Text typed without Turkish letters, where even a known word may stand for another."""

from functools import lru_cache

from .morphology import CACHED_GUESSES, LONGEST_WORD, commonness, real_spellings, standard_readings
from .spelling import lookup_form, with_case_of

_REACH = 25  # words to each side that tell how a word was typed
_STOPS = frozenset(".!?")
_ODDS = 2  # how much commoner another spelling must be than the one typed


def plainly_typed(typed: list[str], guessed: set[int]) -> set[int]:
    """The words near one that lacked its Turkish letters, where no word has any."""
    plain: set[int] = set()
    for position in guessed:
        near = [position]
        for step in (-1, 1):
            for i in range(position + step, position + step * _REACH, step):
                if not 0 <= i < len(typed) or typed[i] in _STOPS:
                    break
                near.append(i)
        if all(typed[i].isascii() or not typed[i].isalpha() for i in near):
            plain.update(near)
    return plain


def likeliest_spelling(word: str, *, may_be_name: bool) -> str:
    if len(word) > LONGEST_WORD or not word.isalpha():
        return word
    return _likeliest_spelling(word, may_be_name)


@lru_cache(maxsize=CACHED_GUESSES)
def _likeliest_spelling(word: str, may_be_name: bool) -> str:
    typed = lookup_form(word)
    best = next(iter(real_spellings(typed)), typed)
    least = _ODDS * commonness(typed) + (1 if may_be_name else 0)
    if best == typed or (commonness(best) <= least and (may_be_name or standard_readings(typed))):
        return word
    return with_case_of(word, best)
