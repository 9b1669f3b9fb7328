"""Keys that say when a word of a text can stand for a word of a headword.

A text's word has every key that it could answer to. A headword's word, a slot, asks for
one of its strict keys or, failing that, of its loose keys.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from .._turkish.endings import without_copula
from .._turkish.frequency import commonest_spellings, count
from .._turkish.morphology import (
    LONGEST_WORD,
    Nominal,
    Reading,
    Verb,
    causative_base,
    readings,
    real_spellings,
    standard_readings,
    verb_readings,
)
from .._turkish.spelling import has_turkish_letter, lookup_form, to_ascii
from .._turkish.spoken import MAY_BE_SPOKEN, written_forms

INFINITIVES = ("mak", "mek")
# What a fit can lack, as bits; the smallest number is the best fit.
DERIVED, RESPELLED, LOOSE = 1, 2, 4
NO_VERB = 8  # another kind of word stands in for the verb: dikkat çekici, haberi yok

_LETTERS = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_CLITIC_ON_TENSE = re.compile(
    r"(?<=..[dt][ıiuü]|..s[ae]|.m[ıiuü]ş|..[ıiuü]p)([dt][ae]|ki|m[ıiuü])$"
)
_VERBAL_NOUN = re.compile(r"...*?m[ae](?=$|l[ae]r|s[ıi]|y[ıiae]$|d[ae]|[mn])")
_STANDS_FOR_OLMAK = {"var": False, "yok": True, "değil": True}  # and whether it is negative
_PASSIVES = {"kon": "koy", "konul": "koy", "olun": "et"}
_NOUN_ENDING = re.compile(
    r"(?<=....)(l[ae]r)?([ıiuü]?[mn]([ıiuü]z)?|s?[ıiuü]n?)?(y?[ıiuüae]|[dt][ae]n?)?$"
)


# Whether the writer has Turkish letters. Without them even a known word may stand for another.
Keyboard = Literal["turkish", "plain", "unknown"]


class Slot(NamedTuple):
    strict: frozenset[str]
    loose: frozenset[str]
    is_verb: bool
    negative: bool = False  # a verb that fits loosely when it lacks its negative suffix


def words_of(text: str) -> list[str]:
    """The lookup forms of the words in a headword, or in a token such as `yumdu.sonra`."""
    return [word for part in text.split() for word in _LETTERS.findall(lookup_form(part))]


def word_keys(token: str, keyboard: Keyboard) -> set[tuple[str, int]]:
    """A word's keys, each with what its fits lack."""
    keys = set()
    lacks: dict[Reading, int] = {}
    for word in [lookup_form(token)] if token.isalpha() else words_of(token):
        keys.add((_exact(word), 0))
        if len(word) > LONGEST_WORD:
            continue
        standard = standard_readings(word)
        found = standard or readings(word)
        # A capitalised word among Turkish letters is a name, not a misspelling.
        if keyboard == "plain" or not (standard or token.istitle()):
            keys.add((_typed_plainly(word), RESPELLED))
            for spelling in real_spellings(word):
                lacks.update(dict.fromkeys(readings(spelling), RESPELLED))
        elif keyboard == "unknown" and count(twin := commonest_spellings().get(word, "")) > count(
            word
        ):
            lacks.update(dict.fromkeys(readings(twin), RESPELLED))
        lacks.update(dict.fromkeys(found, 0))
        if clitic := _CLITIC_ON_TENSE.match(
            word, len(word) - 2
        ):  # bindide is also a noun's locative
            lacks.update(dict.fromkeys(verb_readings(word[: clitic.start()]), 0))
        if word.endswith(MAY_BE_SPOKEN):
            for written in written_forms(word):
                lacks.update(dict.fromkeys(verb_readings(written), 0))
        if "m" in word and (noun := _VERBAL_NOUN.match(word)):
            keys.add((_verbal_noun(noun[0]), 0))
        if not standard:
            keys.add((_guessed_stem(word), 0))
            if bare := without_copula(word):
                keys.add((_with_copula(bare), 0))
    for reading, lack in lacks.items():
        own = _reading_keys(reading)
        keys.update([(key, lack | more) for key, more in own] if lack else own)
    return keys


def keyboard_of(words: Sequence[str], guessed: frozenset[int]) -> Keyboard:
    typed = [word for i, word in enumerate(words) if i not in guessed] if guessed else words
    if has_turkish_letter("".join(typed)):
        return "turkish"
    small = (word for word in words if word.isalpha() and not word.istitle())
    is_plain = guessed or not all(standard_readings(lookup_form(word)) for word in small)
    return "plain" if is_plain else "unknown"


@cache
def slot(word: str, *, last: bool) -> Slot:
    found = readings(word)
    strict = {_exact(word), _typed_plainly(word)}
    verbs = [reading for reading in found if isinstance(reading, Verb)]
    nominals = [reading for reading in found if isinstance(reading, Nominal)]
    if last and verbs and word.endswith(INFINITIVES):
        # The longest root is the verb as listed: bulunmak is not a passive of bulmak.
        verb = max(verbs, key=lambda verb: (len(verb.root.split("+")[0]), verb))
        strict.add(_verb_key(verb))
        positive = frozenset({_verb_key(verb._replace(negative=False))})
        return Slot(frozenset(strict), positive, True, verb.negative)
    strict.update(map(_nominal_key, nominals))
    loose = {_stem_key(nominal) for nominal in nominals}
    if not nominals:
        loose = set(map(_verb_key, verbs))
    elif verbs and (noun := _VERBAL_NOUN.match(word)):  # arama is more than ara+m+a
        loose.add(_verbal_noun(noun[0]))
    if not standard_readings(word):
        strict.add(_with_copula(word))
        loose.add(_guessed_stem(word))
    return Slot(frozenset(strict), frozenset(loose), False)


def _reading_keys(reading: Reading) -> Iterator[tuple[str, int]]:
    if isinstance(reading, Nominal):
        yield _nominal_key(reading), 0
        yield _stem_key(reading), 0
        if reading.possessed:
            # Body parts come in pairs: gözleri doldu is gözü dolmak.
            yield _nominal_key(Nominal(*reading[:3], not reading.plural)), 0
        root = reading.stem
        if root.endswith("+Agt"):
            yield _verb_key(Verb(root.removesuffix("+Agt"), (), negative=False)), LOOSE | NO_VERB
        elif root in _STANDS_FOR_OLMAK and reading.case == "Nom" and not reading.possessed:
            for negative in {False, _STANDS_FOR_OLMAK[root]}:
                yield _verb_key(Verb("ol", (), negative)), LOOSE | NO_VERB
        return
    stems = [(reading.root, reading.voices[:n]) for n in range(len(reading.voices) + 1)]
    passive = "olun" if reading[:2] == ("ol", ("Pass",)) else reading.root
    if base := _PASSIVES.get(passive) or causative_base(reading.root):
        stems.append((base, ()))
    for stem in stems:
        for negative in {False, reading.negative}:
            yield _verb_key(Verb(*stem, negative)), 0 if stem == reading[:2] else DERIVED


def _exact(word: str) -> str:
    return f"={word}"


def _with_copula(word: str) -> str:
    return f"+{word}"


def _verbal_noun(stem: str) -> str:
    return f"M:{stem}"


def _guessed_stem(word: str) -> str:
    """For the rare nouns of idioms, which the analyser lacks."""
    return f"?{_NOUN_ENDING.sub('', word, count=1)}"


def _typed_plainly(word: str) -> str:
    return f"~{to_ascii(word)}"


def _verb_key(verb: Verb) -> str:
    return f"V:{verb.root}:{'+'.join(verb.voices)}:{verb.negative}"


def _nominal_key(nominal: Nominal) -> str:
    return f"N:{nominal.stem}:{nominal.case}:{nominal.possessed}:{nominal.plural}"


def _stem_key(nominal: Nominal) -> str:
    return f"N:{nominal.stem}"
