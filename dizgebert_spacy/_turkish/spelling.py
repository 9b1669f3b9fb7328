"""Casing and letters. Nothing here keeps character offsets, so it is never applied to a Doc."""

import re
import unicodedata
from collections.abc import Container, Iterator

_TURKISH_LETTERS = "çğıöşüÇĞİÖŞÜ"
_TO_ASCII = str.maketrans(_TURKISH_LETTERS + "âîûÂÎÛ", "cgiosuCGIOSU" + "aiuAIU")
_WITHOUT_CIRCUMFLEX = str.maketrans("âîû", "aiu")
_STRAIGHT_QUOTES = str.maketrans("’‘ʼ`´“”", "'''''\"\"")
_INVISIBLE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zs", "Zl", "Zp"})
_TURKISH_LETTER = re.compile(f"[{_TURKISH_LETTERS}]")
_PLAIN_WORD = re.compile(f"[a-zA-Z{_TURKISH_LETTERS}.,]+")
_TWINS = {"c": "cç", "g": "gğ", "i": "iı", "o": "oö", "s": "sş", "u": "uü"}
_ALPHABET = " abcçdefgğhıijklmnoöpqrsştuüvwxyz"
VOWELS = "aeıioöuü"
_HIGH_AFTER = dict(zip(VOWELS, "ıiıiuüuü", strict=True))
_INVARIANT_SUFFIX = re.compile("yor|ken|bil")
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
    if _PLAIN_WORD.fullmatch(word):
        return word if word.islower() else lower(word)
    return normalize(word).translate(_WITHOUT_CIRCUMFLEX)


def alphabetical_key(text: str) -> list[int]:
    """Turkish order, in which a space comes first and other characters last."""
    letters = " ".join(map(lookup_form, text.split()))
    return [
        _ALPHABET.find(x) if x in _ALPHABET else len(_ALPHABET) + ord(x)
        for x in letters
        if x != "'"
    ]


def with_case_of(model: str, word: str) -> str:
    """A lower-case word in the capitals of the word that it replaces."""
    if len(model) > 1 and model.isupper():
        return upper(word)
    return upper(word[:1]) + word[1:] if model[:1].isupper() else word


def last_vowel(word: str) -> str:
    return next((letter for letter in reversed(word) if letter in VOWELS), "")


def high_vowel_after(word: str) -> str:
    """The vowel that a suffix such as -di or mi takes after the word."""
    return _HIGH_AFTER.get(last_vowel(word), "i")


def is_harmonic(word: str, start: int) -> bool:
    """Whether the suffixes from `start` on agree with the vowels before them."""
    before = last_vowel(word[:start])
    for letter in _INVARIANT_SUFFIX.sub(lambda suffix: suffix[0].upper(), word[start:]):
        if letter in VOWELS:
            low = "a" if before in "aıou" else "e"
            if letter not in (low, _HIGH_AFTER.get(before)):
                return False
        if letter.lower() in VOWELS:
            before = letter.lower()
    return True


def possible_spellings(word: str, starts: Container[str] | None = None) -> Iterator[str]:
    """The ways to put Turkish letters back into a lower-case word, vowel harmony allowing.

    `starts` holds the first three letters that a spelling may have.
    """
    return _extend("", "", to_ascii(word), starts)


def _extend(start: str, vowels: str, rest: str, starts: Container[str] | None) -> Iterator[str]:
    if len(start) == 3 and starts is not None and start not in starts:
        return
    if not rest:
        yield start
        return
    letters = _TWINS.get(rest[0], rest[0])
    # Roots break harmony freely, so it binds only from the third vowel on.
    if len(vowels) >= 2 and rest[0] in "iou":
        letters = "".join(x for x in letters if x in _HARMONIC_AFTER[vowels[-1]]) or rest[0]
    for letter in letters:
        yield from _extend(start + letter, vowels + letter * (letter in VOWELS), rest[1:], starts)


def _is_visible_character(character: str) -> bool:
    return unicodedata.category(character) not in _INVISIBLE_CATEGORIES
