"""The written forms behind spoken ones: edicem, gidiyo, yapmıycak."""

import re
from collections.abc import Iterator

from .spelling import VOWELS, high_vowel_after, last_vowel

_WORDS = {
    "bi": "bir",
    "bişey": "birşey",
    "bişi": "birşey",
    "bişiy": "birşey",
    "deyil": "değil",
    "bisey": "birşey",
    "bişe": "birşey",
    "hiçbişey": "hiçbirşey",
    "burda": "burada",
    "şurda": "şurada",
    "orda": "orada",
    "diil": "değil",
    "deil": "değil",
    "ii": "iyi",
    "diyim": "diyeyim",
}
_PRESENT = re.compile(r"(?<=[^aeoö])([ıiuü]?)y?o+r?(.*)$")
_PERSONS = {"m": "um", "n": "sun", "z": "uz", "nuz": "sunuz", "sunu": "sunuz", "la": "lar"}
_FUTURE = re.compile(r"(?<=..)[cç][ae]{1,2}(?:ğ[ıi]?|y[ıi])?([mnzk].*|s[ıi]n.*|[dt][ıi].*|)$")
_FUTURE_PERSONS = {"m": "ğIm", "z": "ğIz", "n": "ksIn", "nIz": "ksInIz", "": "k"}
_BEFORE_FUTURE = re.compile(r"([aeıiuü]*y[aeıiuü]?|[aeıiuü]*)$")
_NARROWED = re.compile(r"(?<=..)[ıiuü](?=y[ae])")
_WISH = re.compile(r"(?<=..)(?:[ıiuü]y?|[ae])[ıi]m$")


# Spoken verbs that end so may also be rare nouns: alacam, atıyım.
MAY_BE_SPOKEN = ("cam", "cem", "can", "cen", "yo", "yom", "yon", "ıyım", "iyim")


def written_forms(word: str) -> Iterator[str]:
    """Guesses, the likeliest first. Only those that are verbs can be right."""
    for present in _overlapping(_PRESENT, word):
        stem = word[: present.start()]
        stem += present[1] or high_vowel_after(stem)
        if present[1] or word[present.start()] == "y":
            yield stem + "yor" + _PERSONS.get(present[2], present[2])
    if future := _FUTURE.search(word):
        low = word[future.start() + 1]
        person = re.sub("[ıi]", "I", future[1])
        if person not in _FUTURE_PERSONS and person[0] in "mz":
            person = _FUTURE_PERSONS[person[0]] + person[1:]
        elif person[:1] != "k":
            person = _FUTURE_PERSONS.get(person, "k" + person)
        ending = f"{low}c{low}" + person.replace("I", high_vowel_after(low))
        for stem in _future_stems(word[: future.start()], low):
            yield stem + ending
    if narrowed := _NARROWED.search(word):  # anlıyamadım
        yield word[: narrowed.start()] + word[narrowed.end() + 1] + word[narrowed.end() :]
    if wish := _WISH.search(word):  # bakıyım
        stem = word[: wish.start()]
        yield stem + ("ayım" if last_vowel(stem) in "aıou" else "eyim")


def may_be_future(word: str) -> bool:
    return _FUTURE.search(word) is not None


def written_word(word: str) -> str | None:
    return _WORDS.get(word)


def _overlapping(pattern: re.Pattern[str], word: str) -> Iterator[re.Match[str]]:
    """koyuyo has two places that look like the present tense."""
    start = 1
    while found := pattern.search(word, start):
        yield found
        start = found.start() + 1


def _future_stems(spoken: str, low: str) -> Iterator[str]:
    if spoken in ("yi", "ye", "di", "de"):  # yemek and demek narrow their vowel
        yield spoken[0] + "iy"
        return
    bare = _BEFORE_FUTURE.sub("", spoken, count=1)
    link = spoken[len(bare) :]
    if "y" in link:  # koyucam, okuycam, diycem
        yield bare + link[: link.index("y") + 1]
    else:
        yield bare
        if bare in ("et", "git"):
            yield bare[:-1] + "d"
    if link[:1] and link[0] in VOWELS:  # başlıcam, etmiycem, okucam
        yield bare + low + "y"
        yield bare + link[0] + "y"
