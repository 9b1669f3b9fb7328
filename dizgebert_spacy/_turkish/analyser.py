"""The akana analyser, or ours where it is not installed, without impossible readings."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from .suffixes import parse

_CASES = frozenset({"Acc", "Dat", "Loc", "Abl", "Gen", "Ins", "Equ"})
_POSSESSIVES = frozenset({"P1sg", "P2sg", "P3sg", "P1pl", "P2pl", "P3pl"})
_VOICES = frozenset({"Caus", "Pass"})
_PAST_TENSES = frozenset({"Past", "CopPast"})
_VOICELESS = "çfhkpsşt"
_NEGATIONS = frozenset({"Neg", "NegAbil", "WithoutHavingDoneSo"})
_VERB_FORMERS = frozenset({"NounToVerb", "BecomeVerb", "CausVerb"})
_NOUN_FORMERS = frozenset({"DevN", "DevGi", "DevGin", "DevGen", "Agt"})
_DERIVATIONS = _NOUN_FORMERS | {"Ness", "With", "Without", "Dim", "Related", "Ly", "Manner"}
_NAMES = frozenset({"Prop", "Abbrv"})
_HARD_K = re.compile(r"([dt][ıiuü]|c[ae])k[ıiuü]$")
_TAKES_KI = re.compile(
    r"([dt][ae]|[ıiuü][nm]|[ae][nm]|önce|sonra|evvel|şimdi|sabah|gündüz|gece|sene|sefer|yıl|ay|yaz"
    r"|kış|defa|karşı|aşağı|yukarı|öte|beri)k[iü]"
)


class Verb(NamedTuple):
    root: str
    voices: tuple[str, ...]
    negative: bool


class Nominal(NamedTuple):
    """Any word that is not a verb. Its copula is left out."""

    stem: str
    case: str
    possessed: bool
    plural: bool


Reading = Verb | Nominal


def analyse(word: str) -> tuple[set[Reading], set[Reading]]:
    """The readings as an ordinary word, and those as a name or an abbreviation."""
    ordinary: set[Reading] = set()
    names: set[Reading] = set()
    for root, morphemes, is_name in _analyser()(word):
        if _is_plausible(word, root, morphemes):
            found = names if is_name else ordinary
            found.add(_reading(root, morphemes))
    return ordinary, names


def _is_plausible(word: str, root: str, morphemes: tuple[str, ...]) -> bool:
    if len(root) == 1:  # an inflected letter name: b+u
        return root == "o"
    if "RelClitic" in morphemes:  # bindi+ki
        return _TAKES_KI.search(word) is not None
    if morphemes[-1] == "Opt":  # atmaya is a verbal noun, not "may he not throw"
        return "Neg" not in morphemes
    if "PastPart" in morphemes or "FutPart" in morphemes:  # bin+dik+i would be bindiği
        return _HARD_K.search(word) is None
    is_past = not _PAST_TENSES.isdisjoint(morphemes[1:2])  # al+tı would be aldı
    return not (is_past and word.startswith(root + "t") and root[-1] not in _VOICELESS)


def _reading(root: str, morphemes: tuple[str, ...]) -> Reading:
    form = _reading_of_endings(morphemes)
    return tuple.__new__(type(form), (root + form[0], *form[1:]))


@lru_cache(maxsize=4000)
def _reading_of_endings(morphemes: tuple[str, ...]) -> Reading:
    tags = set(morphemes)
    if (morphemes[0] == "Verb" or tags & _VERB_FORMERS) and not tags & _NOUN_FORMERS:
        stem = "".join(f"+{tag}" for tag in morphemes if tag in _VERB_FORMERS)
        voices = tuple(tag for tag in morphemes if tag in _VOICES)
        without = "Inf" in tags and "Without" in tags  # etmeksizin
        return Verb(stem, voices, negative=without or bool(tags & _NEGATIONS))
    return Nominal(
        stem="".join(f"+{tag}" for tag in morphemes if tag in _DERIVATIONS),
        case=next((tag for tag in morphemes if tag in _CASES), "Nom"),
        possessed=bool(tags & _POSSESSIVES),
        plural="A3pl" in tags,
    )


@cache
def _analyser() -> Callable[[str], Iterable[tuple[str, tuple[str, ...], bool]]]:
    if find_spec("akana") is None:
        return lambda word: ((root, morphemes, False) for root, morphemes in parse(word))
    from akana import Morphology

    analyze = Morphology().analyze
    return lambda word: {
        (x["root"], tuple(x["morphemes"]), x["secondary_pos"] in _NAMES) for x in analyze(word)
    }
