"""Standard forms that akana lacks, each read through a stand-in that it knows."""

import re
from collections.abc import Iterator

from .analyser import Nominal, Reading, Verb, analyse
from .spelling import is_harmonic


def _compile(pattern: str) -> re.Pattern[str]:
    """A, I and D stand for the letters that a suffix alternates between."""
    return re.compile(pattern.replace("A", "[ae]").replace("I", "[ıiuü]").replace("D", "[dt]"))


_PERSON = "(?:m|n|k|nIz|lAr|Im|sIn|Iz|sInIz)?"
# These also look like other words: edin, etmem.
_AMBIGUOUS = [
    (_compile("(?<=..[ıiuü])n(Iz)?$"), "p"),
    (_compile("(?<=mA)(m|yIz)$"), "z"),
    (_compile("(?<=A)lIm$"), ""),
    (_compile("(?<=sA)n(Iz)?A$"), ""),
    (_compile("(?<=mA)(sAy|yAbil).*"), ""),
    (_compile("(?<=..AmA)(sA(?!l[ıi]).*|yA.+)$"), "z"),
]
_MAY_BE_AMBIGUOUS = _compile("(In|InIz|mAyIz|AlIm|mAm|sAn(Iz)?A)$|mA(sA|yA.)")
_MAY_BE_MISREAD = _compile("n(?:Iz)?$|m(?:Am$|AyIz$|AsA|AyA[bl]|AyAy)|lIm$|sAn(?:Iz)?A$|ver")
_RARE = [
    (_compile("(?<=ken)ki.*$"), ""),
    (_compile("(?<=AmA)dAn$"), "z"),
    (_compile("(?<=Abile)y(im|di.*)$"), ""),
    (_compile("(?<=ncA)yA$"), ""),
    (_compile("(?<=..[rzş])[cç]AsInA$"), ""),
    (_compile("(?<=..A)sI(yA|cA|[mn]|mIz|nIz)?$"), ""),
    (_compile("(?<=mA)(ksIzIn|ktAnsA|lI.+|ktA.+|yAlI|yA)$"), ""),
    (_compile("(?<=..A)(sIn|sInIz|lAr)$"), ""),
]
_AUXILIARY = _compile("(?<=..I)(?=ver)|(?<=..A)(?=bil|dur|gel|kal|yaz|gör|koy)")
_AFTER_TENSE = _compile(
    "(?:(?<=[rzşk])|(?<=DI)|(?<=sA)|(?<=lI)|(?<=tA)|(?<=DI[mnk])|(?<=DInIz)|(?<=sIn)|(?<=I[mz]))"
    f"(?:(?:y?(?:sA|DI|mIş)){_PERSON}|DIr(?:lAr)?|y?ken|lAr|sInIz)$"
)
_COPULA = _compile(
    f"(?:(?<=[aeıioöuü])y|(?<![aeıioöuü]))(?:(?:DI|mIş|sA){_PERSON}|ken|I[mz])$"
    "|(?:DIr(?:lAr)?|sIn(?:Iz)?|(?<=DA)lAr)$"
)
_COMPOUND_PLURAL = _compile("(?<=.....)lAr(?=I)")
# Irregular stems, each with a regular noun that takes the same endings.
_IRREGULAR = [
    (re.compile(pattern), stand_in, stem)
    for pattern, stand_in, stem in [
        ("^suy(?=u)", "kum", "su"),
        ("^şunlar", "kumlar", "şu"),
        ("^birbir(?=i|leri)", "dil", "birbiri"),
        ("^kendi(?=[smnl]|$)", "kedi", "kendi"),
        ("^hatr(?=ı)", "kat", "hatır"),
        ("^içer(?=de)", "yer", "içeri"),
        ("^dışar(?=da)", "kar", "dışarı"),
        ("^yukar(?=da)", "kar", "yukarı"),
        ("^gibi(?=.)", "kedi", "gibi"),
        ("^değil(?=(i[mz]|sin(iz)?|ler|(di|miş|se)(m|n|k|niz|ler)?|dir|ken)$)", "", "değil"),
    ]
]
_MAY_BE_IRREGULAR = re.compile("|".join(pattern.pattern[1:] for pattern, _, _ in _IRREGULAR))


def missing_readings(word: str, *, known: bool) -> set[Reading]:
    """`known` says that akana reads the word, so that only homographs are looked for."""
    found: set[Reading] = set(_irregular(word)) if _MAY_BE_IRREGULAR.match(word) else set()
    if known and not _MAY_BE_MISREAD.search(word):
        return found
    if _MAY_BE_AMBIGUOUS.search(word):
        found.update(_verbs_with(word, _AMBIGUOUS))
    if auxiliary := _AUXILIARY.search(word):
        found.update(_compound_verbs(word, auxiliary.start()))
    if known or found:
        return found
    return set(_verbs_with(word, _RARE)) or _under_copula(word) or set(_compound_plurals(word))


def without_copula(word: str) -> str | None:
    """istifi for istifiydi. The stem need not be a word."""
    ending = _COPULA.search(word, max(len(word) - 9, 2))
    return word[: ending.start()] if ending and is_harmonic(word, ending.start()) else None


def _verbs(word: str) -> set[Verb]:
    return {reading for reading in analyse(word)[0] if isinstance(reading, Verb)}


def _verbs_with(word: str, endings: list[tuple[re.Pattern[str], str]]) -> Iterator[Verb]:
    for pattern, stand_in in endings:
        if (ending := pattern.search(word)) and is_harmonic(word, ending.start()):
            yield from _verbs(word[: ending.start()] + stand_in)


def _compound_verbs(word: str, seam: int) -> Iterator[Verb]:
    """atıverdi and bakakaldı are forms of atmak and bakmak."""
    first, second = word[:seam], word[seam:]
    converb = first + {"a": "rak", "e": "rek"}.get(first[-1], "p")
    if verbs := _verbs(converb):
        endings = _verbs(second)
        for ending in endings | missing_readings(second, known=bool(endings)):
            if isinstance(ending, Verb) and len(ending.root) == 3:
                for verb in verbs:
                    yield verb._replace(negative=verb.negative or ending.negative)


def _under_copula(word: str) -> set[Reading]:
    ending = _AFTER_TENSE.search(word, 4)
    if ending and is_harmonic(word, ending.start()):
        stem = word[: ending.start()]
        verbs = _verbs(stem)
        found = verbs | missing_readings(stem, known=bool(verbs))
        if any(isinstance(reading, Verb) for reading in found):
            return {reading for reading in found if isinstance(reading, Verb)}
    bare = without_copula(word)
    if bare is None or len(bare) < 4:
        return set()
    return {reading for reading in analyse(bare)[0] if isinstance(reading, Nominal)}


def _compound_plurals(word: str) -> Iterator[Nominal]:
    """The plural goes inside a compound's possessive: gözyaşı, gözyaşları."""
    if (plural := _COMPOUND_PLURAL.search(word)) and is_harmonic(word, plural.start()):
        stem, ending = word[: plural.start()], word[plural.start() :]
        for singular in (stem + marker for marker in (*"ıiuü", "sı", "si")):
            if Nominal(singular, "Nom", possessed=False, plural=False) in analyse(singular)[0]:
                yield from _like(("kat" if ending[1] == "a" else "dil") + ending, singular)


def _irregular(word: str) -> Iterator[Nominal]:
    for pattern, stand_in, stem in _IRREGULAR:
        if start := pattern.match(word):
            # Without a stand-in, all that follows the stem is a copula.
            yield from _like(stand_in + word[start.end() :] if stand_in else "ev", stem)


def _like(stand_in: str, stem: str) -> Iterator[Nominal]:
    for reading in analyse(stand_in)[0]:
        if isinstance(reading, Nominal) and "+" not in reading.stem:
            yield reading._replace(stem=stem)
