"""Casing and letters. Nothing here keeps character offsets, so it is never applied to a Doc."""

import re
import unicodedata
from collections.abc import Iterator

_TURKISH_LETTERS = "çğıöşüÇĞİÖŞÜ"
_TO_ASCII = str.maketrans(_TURKISH_LETTERS + "âîûÂÎÛ", "cgiosuCGIOSU" + "aiuAIU")
_WITHOUT_CIRCUMFLEX = str.maketrans("âîû", "aiu")
_STRAIGHT_QUOTES = str.maketrans("’‘ʼ`´“”", "'''''\"\"")
_INVISIBLE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zs", "Zl", "Zp"})
_TURKISH_LETTER = re.compile(f"[{_TURKISH_LETTERS}]")
_TWINS = {"c": "cç", "g": "gğ", "i": "iı", "o": "oö", "s": "sş", "u": "uü"}
_VOWELS = "aeıioöuü"
_HARMONIC_AFTER = {
    "a": "ıiu",  # i and u for loanwords and -abil, -ki
    "e": "iü",
    "ı": "ıi",
    "i": "i",
    "o": "u",
    "ö": "ü",
    "u": "ui",
    "ü": "üi",
}


def lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def upper(text: str) -> str:
    return text.replace("i", "İ").upper()


def to_ascii(text: str) -> str:
    """The text as typed on a keyboard without Turkish letters."""
    return text.translate(_TO_ASCII)


def has_turkish_letter(text: str) -> bool:
    return _TURKISH_LETTER.search(unicodedata.normalize("NFC", text)) is not None


def is_visible(text: str) -> bool:
    """Whether a token is a word or a mark, rather than white space or control codes."""
    return text[:1].isalnum() or any(map(_is_visible_character, text))


def normalize(word: str) -> str:
    """The word composed and in lower case, without invisible characters or curly quotes."""
    if not word.isalnum():
        word = "".join(filter(_is_visible_character, word)).translate(_STRAIGHT_QUOTES)
    # The dot is what `str.lower` leaves behind of a capital İ.
    return lower(unicodedata.normalize("NFC", word)).replace("i\u0307", "i")


def lookup_form(word: str) -> str:
    """The normal form without circumflexes, which writers use or drop at will."""
    return normalize(word).translate(_WITHOUT_CIRCUMFLEX)


def possible_spellings(word: str) -> Iterator[str]:
    """The ways to put Turkish letters back into a lower-case word, vowel harmony allowing."""
    return _extend("", to_ascii(word))


def _extend(start: str, rest: str) -> Iterator[str]:
    if not rest:
        yield start
        return
    vowels = [letter for letter in start if letter in _VOWELS]
    letters = _TWINS.get(rest[0], rest[0])
    # Roots break harmony freely, so it binds only from the third vowel on.
    if len(vowels) >= 2 and rest[0] in "iou":
        letters = "".join(x for x in letters if x in _HARMONIC_AFTER[vowels[-1]]) or rest[0]
    for letter in letters:
        yield from _extend(start + letter, rest[1:])


def _is_visible_character(character: str) -> bool:
    return unicodedata.category(character) not in _INVISIBLE_CATEGORIES
