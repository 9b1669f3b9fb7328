"""How well an entry answers a query, from 0 to 1. templates/search.js does the same in the report.

So a score depends on the query and the entry alone, and needs no analyser.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from .._turkish.spelling import to_ascii
from .terms import FILLERS, RULES, Terms, english_stems, words

_FIT, _MEANING = RULES["fit"], RULES["meaning"]
_NOUN_ENDING, _VERB_ENDING = re.compile(RULES["nounEnding"]), re.compile(RULES["verbEnding"])


class Query:
    def __init__(self, text: str) -> None:
        # A capital I is an ı, or an i from a keyboard without Turkish letters. An i finds both.
        self.words = words(text.replace("I\u0307", "i").replace("I", "i"))
        self.english = english_stems(map(to_ascii, self.words))

    def score(self, terms: Terms) -> float:
        by_form = (self._form_score(form) for form in terms.forms)
        return round(max(self._meaning_score(terms), self._gloss_score(terms), *by_form), 4)

    def _form_score(self, form: list[Sequence[str]]) -> float:
        if len(self.words) == 1 and form:
            alone = max(word_fit(self.words[0], tuple(word)) for word in form)
        else:
            alone = _phrase_score(self.words, form)
        return max(alone, _FIT["inflected"] * _phrase_score(self._spaced_like(form), form))

    def _spaced_like(self, form: list[Sequence[str]]) -> list[str]:
        """The words with a lost space put back, or none."""
        for i, (typed, word) in enumerate(zip(self.words, form[:-1], strict=False)):
            size = len(word[0])
            if (
                is_run_together(typed, word[0])
                and word_fit(typed[size:], tuple(form[i + 1])) > _FIT["begun"]
            ):
                return [*self.words[:i], typed[:size], typed[size:], *self.words[i + 1 :]]
        return []

    def _meaning_score(self, terms: Terms) -> float:
        weights = [terms.meanings.get(stem, 0) for stem in self.english]
        if not weights or 2 * sum(map(bool, weights)) < len(weights):
            return 0
        scattered = _MEANING["scattered"] * sum(weights) / len(weights)
        return max(terms.meanings.get(" ".join(self.english), 0), scattered)

    def _gloss_score(self, terms: Terms) -> float:
        found = (any(begins(typed, word) for word in terms.turkish_gloss) for typed in self.words)
        return _MEANING["turkishGloss"] if self.words and all(found) else 0


def _phrase_score(typed: list[str], form: list[Sequence[str]]) -> float:
    """Each typed word takes the best free word of the form. Other words may stand between."""
    free, fits, strays = list(map(tuple, form)), [], 0
    for word in typed:
        best = max(free, key=lambda x: word_fit(word, x), default=None)
        if best and (fit := word_fit(word, best)):
            fits.append(fit)
            free.remove(best)
        else:
            strays += to_ascii(word) not in FILLERS
    if len(fits) < min(2, len(typed)) or not fits:
        return 0
    return sum(fits) / (len(fits) + RULES["strayWord"] * strays + RULES["missingWord"] * len(free))


@lru_cache(maxsize=100_000)
def word_fit(typed: str, word: tuple[str, ...]) -> float:
    """`word` is a headword's word, followed by its stems."""
    plain, best = to_ascii(typed), 0.0
    for term in word:
        stem = term.rstrip("-")
        ending = _VERB_ENDING if term.endswith("-") else _NOUN_ENDING
        size = len(stem)
        if _agrees(typed, stem):
            best = max(best, _FIT["same" if typed == stem else "respelled"])
        elif _agrees(typed[:size], stem) and ending.match(plain[size:]):
            best = max(
                best, _FIT["inflected"] + _FIT["eachStemLetter"] * min(size, RULES["longestStem"])
            )
        elif not best and len(typed) > 1 and _has_typo(plain, to_ascii(stem), ending):
            best = _FIT["typo"]
    return max(best, _FIT["begun"] if typed and _agrees(typed, word[0][: len(typed)]) else 0)


def is_run_together(typed: str, word: str) -> bool:
    return len(typed) > len(word) + 2 and _agrees(typed[: len(word)], word)


def begins(typed: str, word: str) -> bool:
    return _agrees(typed, word[: len(typed)] if len(typed) > 3 else word)


def _agrees(typed: str, word: str) -> bool:
    """A plain letter also stands for its Turkish twin, but ş only for ş."""
    return typed == word or (
        len(typed) == len(word)
        and all(a == b or a == to_ascii(b) for a, b in zip(typed, word, strict=True))
    )


def _has_typo(typed: str, stem: str, ending: re.Pattern[str]) -> bool:
    if len(stem) < 3:
        return False
    if _is_one_slip(typed, stem) or (typed.startswith(stem) and len(typed) > len(stem) + 2):
        return True
    cuts = range(len(stem) - 1, min(len(stem) + 2, len(typed))) if len(stem) > 3 else ()
    return any(_is_one_slip(typed[:cut], stem) and ending.match(typed[cut:]) for cut in cuts)


def _is_one_slip(one: str, other: str) -> bool:
    """At most one letter dropped, added, changed, or swapped with the next."""
    if abs(len(one) - len(other)) > 1:
        return False
    same = _shared_start(one, other)
    a, b = one[same:], other[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))
