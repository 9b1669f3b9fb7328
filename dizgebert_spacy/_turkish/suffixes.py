"""A small analyser in pure Python, for platforms on which akana has no wheel.

It knows the roots in roots.txt and the regular suffixes, under akana's names for them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from .spelling import VOWELS, high_vowel_after

ROOTS_PATH = Path(__file__).with_name("roots.txt")

# A state's moves, as suffix:tag:next state. A, I, D, C and K alternate, a letter in brackets
# only keeps vowels or consonants apart, and the empty state ends the word.
_MOVES = {
    "Noun": "lI:With:Noun sIz:Without:Noun lIK:Ness:Noun CI:Agt:Noun CIK:Dim:Noun sAl:Related:Noun "
    "lA:NounToVerb:Verb lAn:NounToVerb:Verb lAş:BecomeVerb:Verb ::number",
    "number": "lAr:A3pl:owner lArI:P3pl:n-case ::owner",
    "owner": "(I)m:P1sg:case (I)n:P2sg:case (I)mIz:P1pl:case (I)nIz:P2pl:case (s)I:P3sg:n-case "
    "::case",
    "case": "(y)I:Acc: (y)A:Dat:copula DA:Loc:ki DAn:Abl:copula (n)In:Gen:ki (y)lA:Ins:copula "
    "CA:Equ:copula ki:RelClitic:n-case kü:RelClitic:n-case ::copula",
    "n-case": "nI:Acc: nA:Dat:copula nDA:Loc:ki nDAn:Abl:copula nIn:Gen:ki (y)lA:Ins:copula "
    "nCA:Equ: ::copula",
    "ki": "ki::n-case kiler::case ::copula",
    "copula": "(y)DI::short-person (y)sA::short-person (y)mIş::person (y)ken:: lAr::copula "
    "::person",
    "person": "(y)Im::dir sIn::dir (y)Iz::dir sInIz::dir lAr::dir ::dir",
    "dir": "DIr:: DIrlAr:: ::",
    "short-person": "m:: n:: k:: nIz:: lAr:: ::",
    "Verb": "DIr:Caus:Verb t:Caus:Verb Il:Pass:Verb (I)n:Pass:Verb nIl:Pass:Verb (y)Abil::positive "
    "mA:Neg:negative (y)AmA:NegAbil:negative mIyor:Neg:copula (y)AmIyor:NegAbil:copula "
    "mAdAn:WithoutHavingDoneSo: (y)IcI:Agt:Noun ::positive",
    "positive": "Iyor::copula Ar::copula (I)r::copula ::tense",
    "negative": "z::copula m:: yIz:: ::tense",
    "tense": "DI::past sA::past mIş::number (y)AcAK::number mAlI::copula mAk::case mA::number "
    "(y)Iş::number DIK::number (y)An::number (y)ArAk:: (y)Ip:: (y)IncA:: DIkçA:: (y)AlIm:: "
    "(y)AyIm:: (y)A:: sIn:: sInlAr:: (y)In:: (y)InIz:: ::",
    "past": "(y)DI::short-person (y)sA::short-person lArDI:: ::short-person",
}
# The letters that these suffixes of a verb's voice may follow.
_ONLY_AFTER = {"t": f"[{VOWELS}rl]", "DIr": f"[^{VOWELS}]", "(I)n:Pass": f"[{VOWELS}l]"}
_VOICELESS = "çfhkpsşt"

Analysis = tuple[str, tuple[str, ...]]  # a root, and its part of speech followed by tags
_Suffix = tuple[str, tuple[str, ...], str, str]  # its letters, tags, next state and last high vowel


def parse(word: str) -> Iterator[Analysis]:
    for end in range(1, len(word) + 1):
        stem, rest = word[:end], word[end:]
        for root, kind, bound, high in _stems().get(stem, ()):
            if stem == (bound if rest[:1] in tuple(VOWELS) else root):
                yield from ((root, (kind, *x)) for x in _endings(kind, rest, high, stem[-1]))
            elif kind == "Verb" and _is_progressive(root, stem, rest):
                yield from ((root, (kind, *x)) for x in _endings("copula", rest[4:], "u", "r"))


def _is_progressive(root: str, stem: str, rest: str) -> bool:
    """Before -ıyor a root's last vowel drops: anla, anlıyor."""
    vowel = high_vowel_after(stem if len(stem) > 1 else root)
    return root[-1] in VOWELS and stem == root[:-1] and rest.startswith(f"{vowel}yor")


def stem_before_vowel(root: str, kind: str) -> str:
    """kitab for the noun kitap, and gid for the verb git."""
    return next((x[2] for x in _stems().get(root, ()) if x[:2] == (root, kind)), root)


@cache
def _stems() -> dict[str, list[tuple[str, str, str, str]]]:
    """A line has a root, `-` after a verb's, and then its form with a vowel: `kitap kitabı`."""
    stems = defaultdict(list)
    for line in ROOTS_PATH.read_text(encoding="utf-8").splitlines():
        listed, _, with_vowel = line.partition(" ")
        root, kind = listed.rstrip("-"), "Verb" if listed.endswith("-") else "Noun"
        bound, high = with_vowel[:-1] or root, with_vowel[-1:] or high_vowel_after(root)
        shortened = root[:-1] if kind == "Verb" and root[-1] in VOWELS else root
        for stem in {root, bound, shortened}:
            stems[stem].append((root, kind, bound, high))
    return stems


def _endings(state: str, rest: str, high: str, last: str) -> Iterator[tuple[str, ...]]:
    """`high` is the vowel that I stands for here, and `last` the letter before `rest`."""
    if not state:
        yield from [] if rest else [()]
        return
    for suffix, tags, following, next_high in _suffixes(state, high, last):
        if suffix.endswith("K"):
            suffix = suffix[:-1] + ("ğ" if rest[len(suffix) :][:1] in tuple(VOWELS) else "k")
        if rest.startswith(suffix):
            later = _endings(following, rest[len(suffix) :], next_high, suffix[-1:] or last)
            yield from (tags + x for x in later)


@cache
def _suffixes(state: str, high: str, last: str) -> list[_Suffix]:
    suffixes: list[_Suffix] = []
    for move in _MOVES[state].split():
        template, tag, following = move.split(":")
        only = _ONLY_AFTER.get(template) or _ONLY_AFTER.get(f"{template}:{tag}", ".")
        suffix = _spelled(template, high, last)
        clashes = last in VOWELS and suffix[:1] in tuple(VOWELS)
        if not clashes and (state != "Verb" or re.match(only, last)):
            suffixes.append(
                (suffix, (tag,) if tag else (), following, high_vowel_after(high + suffix))
            )
    return suffixes


def _spelled(template: str, high: str, last: str) -> str:
    if template.startswith("("):
        is_needed = (last in VOWELS) != (template[1] == "I")
        template = template[1] * is_needed + template[3:]
    text = high + last * (last not in VOWELS)
    for letter in template:
        vowel, is_hard = high_vowel_after(text), text[-1] in _VOICELESS
        choices = {"I": vowel, "A": "ae"[vowel in "iü"], "D": "dt"[is_hard], "C": "cç"[is_hard]}
        text += choices.get(letter, letter)
    return text[len(text) - len(template) :]
