"""Readings of a word out of context, from the akana analyser."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import akana

from .spelling import possible_spellings

LONGEST_WORD = 40
CACHED_WORDS = 30_000

_MOST_SPELLINGS = 256
_CASES = frozenset({"Acc", "Dat", "Loc", "Abl", "Gen", "Ins", "Equ"})
_POSSESSIVES = frozenset({"P1sg", "P2sg", "P3sg", "P1pl", "P2pl", "P3pl"})
_VOICES = frozenset({"Caus", "Pass"})
_PAST_TENSES = frozenset({"Past", "CopPast"})
_VOICELESS = "çfhkpsşt"
_NEGATIONS = frozenset({"Neg", "NegAbil", "WithoutHavingDoneSo"})
_VERB_FORMERS = frozenset({"NounToVerb", "BecomeVerb", "CausVerb"})
_NOUN_FORMERS = frozenset({"DevN", "DevGi", "DevGin", "DevGen", "Agt"})
_DERIVATIONS = _NOUN_FORMERS | {"Ness", "With", "Without", "Dim", "Related", "Ly", "Manner"}
# Verb endings that akana lacks, and spoken ones, each with a stand-in that it knows.
_MISSING_ENDINGS = [
    (re.compile(pattern), stand_in)
    for pattern, stand_in in [
        (r"y?[ıiuü]n([ıiuü]z)?$", ""),
        (r"(?<=[ae])l[ıi]m$", ""),
        (r"s[ae]n([ıi]z)?[ae]$", ""),
        (r"(?<=m[ae])(m|y[ıi]z)$", "z"),
        (r"(?<=nc[ae])y[ae]$", ""),
        (r"(?<=m[ae])(s[ae]y|y[ae]bil).*", ""),
        (r"(?<=[ıiuü]yo)(?!r).*", "r"),
        (r"[ıu]c(a[mnzk].*)$", "acak"),
        (r"[iü]c(e[mnzk].*)$", "ecek"),
    ]
]
_LEXICAL_CAUSATIVE = re.compile(r"(?<=..)([dt]?[ıiuü]r|[ae]r|t)$")
_INFLECTED_WATER = re.compile(r"^suy(?=u)")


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


def readings(word: str) -> frozenset[Reading]:
    """All readings of a word in its lookup form; none for a word that is not Turkish."""
    return _readings(word) if len(word) <= LONGEST_WORD and word.isalpha() else frozenset()


@lru_cache(maxsize=CACHED_WORDS)
def _readings(word: str) -> frozenset[Reading]:
    found = _analyse(word)
    for ending, stand_in in _MISSING_ENDINGS:
        known, replaced = ending.subn(stand_in, word)
        if replaced and known:
            found |= {reading for reading in _analyse(known) if isinstance(reading, Verb)}
    if _INFLECTED_WATER.match(word):
        # akana lacks the irregular y of su; kum takes the same endings.
        like = _analyse(_INFLECTED_WATER.sub("kum", word))
        found |= {x._replace(stem="su") for x in like if isinstance(x, Nominal)}
    return frozenset(found)


@lru_cache(maxsize=CACHED_WORDS)
def real_spellings(word: str) -> tuple[str, ...]:
    """The Turkish words that look like `word` when typed without Turkish letters."""
    return tuple(filter(readings, islice(possible_spellings(word), _MOST_SPELLINGS)))


def respellings(word: str) -> tuple[str, ...]:
    """What the writer may have meant, if the word is unknown as it stands."""
    if len(word) > LONGEST_WORD or not word.isalpha() or readings(word):
        return ()
    return real_spellings(word)


@lru_cache(maxsize=CACHED_WORDS)
def causative_base(root: str) -> str | None:
    """The verb behind a causative that dictionaries list by itself: düş for düşür."""
    base = _LEXICAL_CAUSATIVE.sub("", root)
    is_verb = base != root and Verb(base, (), negative=False) in _analyse(base)
    return base if is_verb else None


def _analyse(word: str) -> set[Reading]:
    return {
        _reading(analysis["root"], analysis["morphemes"])
        for analysis in _analyser().analyze(word)
        if _is_plausible(word, analysis["root"], analysis["morphemes"])
    }


def _is_plausible(word: str, root: str, morphemes: list[str]) -> bool:
    """Refuse inflected letter names (b+u) and a past tense in -t after a voiced sound (al+tı)."""
    if len(root) == 1:
        return root == "o"
    is_past = not _PAST_TENSES.isdisjoint(morphemes[1:2])
    return not (is_past and word.startswith(root + "t") and root[-1] not in _VOICELESS)


def _reading(root: str, morphemes: list[str]) -> Reading:
    tags = set(morphemes)
    if (morphemes[0] == "Verb" or tags & _VERB_FORMERS) and not tags & _NOUN_FORMERS:
        stem = "+".join([root, *(tag for tag in morphemes if tag in _VERB_FORMERS)])
        voices = tuple(tag for tag in morphemes if tag in _VOICES)
        return Verb(stem, voices, negative=bool(tags & _NEGATIONS))
    return Nominal(
        stem="+".join([root, *(tag for tag in morphemes if tag in _DERIVATIONS)]),
        case=next((tag for tag in morphemes if tag in _CASES), "Nom"),
        possessed=bool(tags & _POSSESSIVES),
        plural="A3pl" in tags,
    )


@cache
def _analyser() -> Any:
    return akana.Morphology()
