"""Keys that say when a word of a text can stand for a word of a headword.

A text's word has every key that it could answer to. A headword's word, a slot, asks for
one of its strict keys or, failing that, of its loose keys.
"""

import re
from functools import cache
from typing import NamedTuple

from .._turkish.morphology import (
    LONGEST_WORD,
    Nominal,
    Reading,
    Verb,
    causative_base,
    readings,
    real_spellings,
)
from .._turkish.spelling import lookup_form, to_ascii

_LETTERS = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
INFINITIVES = ("mak", "mek")


class Slot(NamedTuple):
    strict: frozenset[str]
    loose: frozenset[str]
    is_verb: bool


def words_of(text: str) -> list[str]:
    """The lookup forms of the words in a headword, or in a token such as `yumdu.sonra`."""
    return [word for part in text.split() for word in _LETTERS.findall(lookup_form(part))]


def word_keys(token: str, *, plain_keyboard: bool) -> set[str]:
    """`plain_keyboard` says that even a known word may be missing its Turkish letters."""
    keys = set()
    for word in words_of(token):
        keys.add(_exact(word))
        found = readings(word)
        if (plain_keyboard or not found) and len(word) <= LONGEST_WORD:
            keys.add(_typed_plainly(word))
            found = found.union(*map(readings, real_spellings(word)))
        for reading in found:
            keys.update(_keys_answered(reading))
    return keys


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
        return Slot(frozenset(strict), frozenset({_verb_key(verb._replace(negative=False))}), True)
    strict.update(map(_nominal_key, nominals))
    loose = {_stem_key(nominal) for nominal in nominals}
    if not nominals:
        loose = {_verb_key(verb._replace(negative=False)) for verb in verbs}
    return Slot(frozenset(strict), frozenset(loose), False)


def _keys_answered(reading: Reading) -> list[str]:
    if isinstance(reading, Nominal):
        keys = [_nominal_key(reading), _stem_key(reading)]
        if reading.possessed:
            # Body parts come in pairs: gözleri doldu is gözü dolmak.
            keys.append(_nominal_key(reading._replace(plural=not reading.plural)))
        return keys
    stems = [(reading.root, reading.voices[:n]) for n in range(len(reading.voices) + 1)]
    if base := causative_base(reading.root):
        stems.append((base, ()))
    polarities = {False, reading.negative}
    return [_verb_key(Verb(*stem, negative)) for stem in stems for negative in polarities]


def _exact(word: str) -> str:
    return f"={word}"


def _typed_plainly(word: str) -> str:
    return f"~{to_ascii(word)}"


def _verb_key(verb: Verb) -> str:
    return f"V:{verb.root}:{'+'.join(verb.voices)}:{verb.negative:d}"


def _nominal_key(nominal: Nominal) -> str:
    return f"N:{nominal.stem}:{nominal.case}:{nominal.possessed:d}{nominal.plural:d}"


def _stem_key(nominal: Nominal) -> str:
    return f"N:{nominal.stem}"
