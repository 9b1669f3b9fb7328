"""How well an entry answers a query, from 0 to 1. templates/search.js does the same in the report.

So a score depends on the query and the entry alone, and needs no analyser.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from .._turkish.spelling import to_ascii
from .terms import FILLERS, RULES, Terms, english_stems, essential, words

_FIT, _MEANING = RULES["fit"], RULES["meaning"]
_NOUN_ENDING, _VERB_ENDING = re.compile(RULES["nounEnding"]), re.compile(RULES["verbEnding"])
_COPULA = re.compile(RULES["copula"])
_TWO_VOWELS, _YOR = re.compile("[aeiou]{2}"), re.compile("[iu]?yor")


class Query:
    def __init__(self, text: str) -> None:
        # A capital I is an ı, or an i from a keyboard without Turkish letters. An i finds both.
        self.words = words(text.replace("I\u0307", "i").replace("I", "i"))
        self.essential = essential(self.words)
        self.english = english_stems(text)
        self.affirmed = [stem for stem in self.english if stem != "not"]

    def score(self, terms: Terms) -> float:
        by_form = (self._form_score(form) for form in terms.forms)
        by_sense = (self._sense_score(sense) for sense in terms.turkish_senses)
        best = max(self._meaning_score(terms), self._gloss_score(terms), *by_form, *by_sense)
        return round(best, 4)

    def _form_score(self, form: list[Sequence[str]]) -> float:
        if len(self.words) == 1 and form:
            alone = max(word_fit(self.words[0], tuple(word)) for word in form)
            if alone == _FIT["typo"] and len(self.words[0]) < RULES["shortestTypo"]:
                alone = 0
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
        """It takes half of the words, and the negation if there is one."""
        found = sum(stem in terms.meanings for stem in self.affirmed)
        is_opposite = "not" in self.english and "not" not in terms.meanings
        if not found or 2 * found < len(self.affirmed) or is_opposite:
            return 0
        weights = [terms.meanings.get(stem, 0) for stem in self.english]
        scattered = _MEANING["scattered"] * sum(weights) / len(weights)
        return max(terms.meanings.get(" ".join(self.english), 0), scattered)

    def _sense_score(self, sense: list[Sequence[str]]) -> float:
        """The query is a whole sense of the Turkish gloss: just under the same in a headword."""
        if not sense or len(sense) != len(self.essential):
            return 0
        fit = min(map(word_fit, self.essential, map(tuple, sense)))
        return _MEANING["turkishSense"] * fit if fit >= _FIT["inflected"] else 0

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
    if len(fits) < min(2, len(typed)) or max(fits, default=0) <= _FIT["typo"]:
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
        elif (
            _agrees(typed[:size], stem) and ending.match(plain[size:]) and _joins(plain, term, word)
        ):
            best = max(best, _inflected_fit(plain[size:], term, word))
        elif not best and len(typed) > 1 and _has_typo(plain, to_ascii(stem), ending):
            best = _FIT["typo"]
    return max(best, _FIT["begun"] if typed and _agrees(typed, word[0][: len(typed)]) else 0)


def _inflected_fit(suffix: str, term: str, word: tuple[str, ...]) -> float:
    """The kız of kız istemek is hardly an imperative, and kızdı is seldom "it was a girl"."""
    if term == f"{word[0]}-":
        return _FIT["bareVerb"]
    if not term.endswith("-") and _COPULA.match(suffix):
        return _FIT["inflected"]
    size = min(len(term.rstrip("-")), RULES["longestStem"])
    return _FIT["inflected"] + _FIT["eachStemLetter"] * size


def _joins(plain: str, term: str, word: tuple[str, ...]) -> bool:
    """No vowel follows a verb's vowel, and a verb that has lost its own takes only -ıyor."""
    if not term.endswith("-"):
        return True
    stem = term[:-1]
    if f"{stem}a-" in word or f"{stem}e-" in word:
        return bool(_YOR.match(plain, len(stem)))
    return not _TWO_VOWELS.match(plain, len(stem) - 1)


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
