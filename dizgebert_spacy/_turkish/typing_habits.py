"""What a word was meant to be, judged by itself: bindiiii, yumdunmu, farkettim, gozden."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from .frequency import commonest_spellings, count
from .morphology import (
    CACHED_WORDS,
    commonness,
    is_name,
    real_spellings,
    standard_readings,
    verb_readings,
)
from .spelling import VOWELS, high_vowel_after, last_vowel, to_ascii
from .spoken import written_forms, written_word

Parts = tuple[tuple[str, int], ...]  # each word, and where its typed letters end

_STRETCH = re.compile(r"(.)\1+")
_SURELY_STRETCHED = re.compile(r"(.)\1\1|([aeıioöuü])\2$")
_HIATUS = re.compile(f"(?<=[{VOWELS}])(?=[{VOWELS}])")
_SILENT_G = re.compile(f"(?<=[{VOWELS}])(?=[bdlmnrz])")
_CLITIC = re.compile(
    r"(?<=..)(?:m[ıiuü](?:y[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?|y(?:d[ıiuü]|m[ıiuü][sş])\w{0,5}"
    r"|d[ıiuü]r)?|[dt][ae]|k[iı])$"
)
_FINITE = re.compile(r"..([dt][ıiuü]([mnk]|n[ıiuü]z|l[ae]r)?|yor.*|m[ıiuü]ş.*|c[ae][kğ].*|m[ae]k)$")
# akana takes these for one word. Real compounds change a sound (hissetmek) or are listed so.
_TAKEN_FOR_ONE = re.compile(
    r"(fark|terk|hak|yok|arz|ayırt|park|sevk|sarf|alt|pes|dans|kat|vaat|devam|kabul)(?=e[td].)"
    r"|(yok|var|sağ|memnun)(?=ol)|(hoş)(?=gel|bul)|(bir|her|hiçbir)(?=şey)"
)
_SHORT_WORDS = frozenset({"el", "iç", "ön", "üç", "iş", "ad", "ev", "su", "söz", "ah", "ok", "ip"})
_COMMON = 5


@lru_cache(maxsize=CACHED_WORDS)
def mend(word: str, *, capitalised: bool = False) -> Parts:
    """The standard words behind a lookup form; none if it is right or cannot be mended.

    A capitalised word may be a name that nobody lists, so it takes more to change it.
    """
    if written := written_word(word):
        return () if capitalised and len(word) < 3 else ((written, len(word)),)
    if standard_readings(word):
        return _taken_for_one(word) or _stretched_homograph(word)
    if len(word) < 2 or count(word) or (capitalised and is_name(word)):
        return ()
    least = 1.0 if capitalised or is_name(word) else 0.0
    whole = _one_word(word, least)
    if whole and commonness(whole) >= 1:
        return _taken_for_one(whole, len(word)) or ((whole, len(word)),)
    parts = _with_clitic(word, capitalised) or (() if whole else _two_words(word, capitalised))
    if whole and not parts:
        return _taken_for_one(whole, len(word)) or ((whole, len(word)),)
    if not parts and _SURELY_STRETCHED.search(word):  # farkettimmm
        short = re.sub(r"(.)\1+$", r"\1", word)
        if short != word and (parts := mend(short, capitalised=capitalised)):
            return (*parts[:-1], (parts[-1][0], len(word)))
    return parts


def with_turkish_letters(word: str) -> str | None:
    """The commonest word that has the typed letters, or Turkish ones in their place."""
    if standard_readings(word):
        return word
    listed = commonest_spellings().get(to_ascii(word))
    if listed and _keeps_letters(word, listed) and standard_readings(listed):
        return listed
    return next((x for x in real_spellings(word) if _keeps_letters(word, x)), None)


def _keeps_letters(typed: str, meant: str) -> bool:
    # An ı may come from a capital I, so it proves nothing.
    return all(a == b or a not in "çğöşü" for a, b in zip(typed, meant, strict=True))


def _one_word(word: str, least: float) -> str | None:
    spoken = list(islice(written_forms(word), 5))
    for guess in spoken:
        if verb_readings(guess) and commonness(guess) >= least / 10:
            return guess
    if (respelled := with_turkish_letters(word)) and commonness(respelled) >= least / 10:
        return respelled
    guesses = [*_unstretched(word), *(word[:i] + "ğ" + word[i:] for i in _places(_HIATUS, word))]
    # aazı for ağzı: the lost ğ lengthens its vowel.
    guesses += [
        word[:i] + "ğ" + word[i + 1 :] for i in _places(_HIATUS, word) if word[i - 1] == word[i]
    ]
    found = [x for x in guesses if standard_readings(x)]
    if not found and not least:
        found = [x for x in map(with_turkish_letters, guesses[:3]) if x]
        found += [x for x in map(with_turkish_letters, spoken[:2]) if x and verb_readings(x)]
        found += [x for y in _unstretched(word) for x in written_forms(y) if verb_readings(x)]
    if not found and not least:
        silent = (word[:i] + "ğ" + word[i:] for i in _places(_SILENT_G, word)[:1])
        found = [x for x in silent if len(x) > 4 and commonness(x) > 0.2]
    best = max(found, key=commonness, default=None)
    sure = _SURELY_STRETCHED.search(word)
    return best if best and (sure or commonness(best) > least) else None


def _places(pattern: re.Pattern[str], word: str) -> list[int]:
    return [found.start() for found in pattern.finditer(word)][:3]


def _unstretched(word: str) -> Iterator[str]:
    """A run of letters stands for one or two of them. A doubled one inside is a misspelling."""
    runs = list(_STRETCH.finditer(word))
    if not any(len(run[0]) > 2 or run.end() == len(word) or run[1] in VOWELS for run in runs):
        return
    template = _STRETCH.sub("{}", word)
    for letters in islice(product(*((run[1], run[1] * 2) for run in runs)), 16):
        if (guess := template.format(*letters)) != word:
            yield guess


def _stretched_homograph(word: str) -> Parts:
    """akana reads some stretched words, such as attıı, by chance."""
    if not _SURELY_STRETCHED.search(word) or count(word):
        return ()
    best = max(filter(standard_readings, _unstretched(word)), key=commonness, default=None)
    return ((best, len(word)),) if best and commonness(best) > commonness(word) else ()


def _taken_for_one(word: str, length: int | None = None) -> Parts:
    if not (first := _TAKEN_FOR_ONE.match(word)):
        return ()
    seam, second = first.end(), word[first.end() :]
    roots = {verb.root for verb in verb_readings(word)}
    if second.startswith("şey") or any(first[0] + x.root in roots for x in verb_readings(second)):
        length = length or len(word)
        return ((first[0], min(seam, length - 1)), (second, length))
    return ()


def _with_clitic(word: str, capitalised: bool) -> Parts:
    if not (clitic := _CLITIC.search(word)):
        return ()
    seam, typed = clitic.start(), clitic[0]
    host: Parts = ((word[:seam], seam),) if count(word[:seam]) else ()
    host = mend(word[:seam]) or host
    if not host and standard_readings(word[:seam]):
        host = ((word[:seam], seam),)
    if not host or (capitalised and count(host[-1][0]) < _COMMON and not _is_finite(host[-1][0])):
        return ()
    before = host[-1][0]
    if typed[0] == "m":
        high = high_vowel_after(before)
        meant = re.sub("[ıiuü]", high, typed)
        agrees = to_ascii(high) == to_ascii(typed[1])
    elif typed[0] == "k":
        meant, agrees = "ki", True
    else:
        meant = "da" if last_vowel(before) in "aıou" else "de"
        agrees = meant[1] == typed[1]
    return (*host, (meant, len(word))) if agrees else ()


def _is_finite(word: str) -> bool:
    return bool(_FINITE.search(word) and verb_readings(word))


def _two_words(word: str, capitalised: bool) -> Parts:
    best: tuple[float, Parts] = (0.0, ())
    for seam in range(2, len(word) - 1):
        typed, rest = word[:seam], word[seam:]
        first = typed if count(typed) else commonest_spellings().get(typed)
        if not first or (seam < 3 and first not in _SHORT_WORDS) or not standard_readings(first):
            continue
        spoken = (guess for guess in written_forms(rest) if verb_readings(guess))
        second = rest if standard_readings(rest) else next(spoken, None)
        if not (second := second or commonest_spellings().get(rest)):
            continue
        if second.startswith(first[:-1]) and len(second) > 2 and second != first[:-1]:
            sure = to_ascii(second).startswith(to_ascii(first))  # gözgöze
        else:
            sure = False
        is_verb = len(second) > 3 and verb_readings(second) and commonness(second) >= 1
        sure = sure or (is_verb and (not capitalised or _is_finite(second) or second[:2] == "ed"))
        common = len(second) > 3 and min(count(first), count(second)) >= _COMMON
        if sure or (common and not capitalised and (first, second) == (typed, rest)):
            score = commonness(first) * commonness(second)
            best = max(best, (score, ((first, seam), (second, len(word)))))
    return best[1]
