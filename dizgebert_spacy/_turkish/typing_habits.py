"""What a word was meant to be, judged by itself: bindiiii, yumdunmu, farkettim, gozden."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from .frequency import commonest_spellings, count
from .morphology import (
    CACHED_ANALYSES,
    Nominal,
    commonness,
    is_name,
    real_spellings,
    standard_readings,
    verb_readings,
)
from .run_together import COMMON, Parts, is_finite, split_if_two, taken_for_one, two_words
from .spelling import VOWELS, high_vowel_after, last_vowel, to_ascii
from .spoken import MAY_BE_SPOKEN, may_be_future, written_forms, written_word

_STRETCH = re.compile(r"(.)\1+")
_SURELY_STRETCHED = re.compile(r"(.)\1\1|([aeıioöuü])\2$")
_TRIPLED = re.compile(r"(.)\1\1")
_HIATUS = re.compile(f"(?<=[{VOWELS}])(?=[{VOWELS}])")
# Stretching for effect falls on the last syllable, so another must follow.
_LONG_VOWEL = re.compile(f"(?<=..)([ae])\\1(?=[mn].?[{VOWELS}])")
_SILENT_G = re.compile(f"(?<=[{VOWELS}])(?=[bdlmnrz])")
_CLITIC = re.compile(
    r"(?<=..)(?:m[ıiuü](?:y[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?|y(?:d[ıiuü]|m[ıiuü][sş])\w{0,5}"
    r"|d[ıiuü]r)?|[dt][ae]|k[iı])$"
)
_CLITIC_ON_VERB = re.compile(
    r"((?<=..[rz])m[ıiuü](s[ıiuü]n([ıiuü]z)?|y[ıiuü][mz]|yd[ıiuü])|(?<=..[ıiuü]p)[dt][ae])$"
)
_MAY_BE_HOMOGRAPH = re.compile(rf"[{VOWELS}]{{2}}|(.)\1\1|[rz]m[ıiuü][sy]|p[dt][ae]$|c[ae][mn]$")
_FOR_FUN = str.maketrans("wq", "vk")
_SUFFIXES = frozenset({"in", "ın", "ün", "nü", "dır", "dür", "sı", "yı", "nın", "nün", "lı"})
_RARE = 0.05


@lru_cache(maxsize=CACHED_ANALYSES)
def mend(word: str, *, capitalised: bool = False) -> Parts:
    """The standard words behind a lookup form; none if it is right or cannot be mended.

    A capitalised word may be a name that nobody lists, so it takes more to change it.
    """
    if written := written_word(word):
        return () if capitalised and len(word) < 3 else split_if_two(written, len(word))
    if parts := taken_for_one(word):
        return parts
    if standard_readings(word):
        return () if count(word) or not _MAY_BE_HOMOGRAPH.search(word) else _homograph(word)
    if not count(word) and (noun := _noun_with_soft_g(word)):
        return ((noun, len(word)),)
    if len(word) < 2 or count(word) or (capitalised and is_name(word)):
        return ()
    least = 1.0 if capitalised or is_name(word) else 0.0
    whole = _one_word(word, least)
    if whole and count(whole):
        return split_if_two(whole, len(word))
    parts = _with_clitic(word, capitalised)
    if whole and not (parts and is_finite(parts[-2][0])):
        return split_if_two(whole, len(word))
    parts = parts or two_words(word, capitalised)
    if not parts and not capitalised and (plain := word.translate(_FOR_FUN)) != word:
        found = with_turkish_letters(plain)
        return split_if_two(found, len(word)) if found and commonness(found) >= 1 else ()
    if not parts and _SURELY_STRETCHED.search(word):  # farkettimmm
        short = re.sub(r"(.)\1+$", r"\1", word)
        if short != word and len(short) > 3 and (parts := mend(short, capitalised=capitalised)):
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
    # The vowel before a future may be the stem's own: dilicek is dilemek sooner than dilmek.
    for guess in sorted(spoken, key=commonness, reverse=True) if may_be_future(word) else spoken:
        if verb_readings(guess) and commonness(guess) >= least / 10:
            return guess
    respelled = with_turkish_letters(word)
    if respelled and (count(respelled) > 2 if least else commonness(respelled) > 0):
        # A short word may be a suffix that stands apart: dir, nu.
        return respelled if respelled not in _SUFFIXES else None
    if (least or len(word) < 4) and not _TRIPLED.search(word):
        return None
    guesses = [*_unstretched(word), *_with_soft_g(word)]
    found = [x for x in guesses if standard_readings(x)]
    if not found and not least:
        found = [x for x in map(with_turkish_letters, guesses[:3]) if x]
        found += [x for x in map(with_turkish_letters, spoken[:2]) if x and verb_readings(x)]
        found += [x for y in _unstretched(word) for x in written_forms(y) if verb_readings(x)]
    if not found and not least:
        silent = (word[:i] + "ğ" + word[i:] for i in _places(_SILENT_G, word)[:1])
        found = [x for x in silent if len(x) > 4 and count(x)]
    best = max(found, key=commonness, default=None)
    sure = _SURELY_STRETCHED.search(word)
    return best if best and (sure or commonness(best) > least) else None


def _places(pattern: re.Pattern[str], word: str) -> list[int]:
    return [found.start() for found in pattern.finditer(word)][:3]


def _unstretched(word: str) -> Iterator[str]:
    """A run of letters stands for one or two of them."""
    runs = list(_STRETCH.finditer(word))

    def is_own(run: re.Match[str]) -> bool:
        return len(run[0]) == 2 and run.end() < len(word) and run[1] not in VOWELS

    if all(map(is_own, runs)):
        return
    template = _STRETCH.sub("{}", word)
    # The tt of ettimmm is the word's own.
    choices = [(run[0],) if is_own(run) else (run[1], run[1] * 2) for run in runs]
    for letters in islice(product(*choices), 16):
        if (guess := template.format(*letters)) != word:
            yield guess


def _homograph(word: str) -> Parts:
    """akana reads some slips by chance, as words that nobody uses: ayaını, edermisin."""
    clitic = _CLITIC_ON_VERB.search(word)
    if clitic and not verb_readings(word) and verb_readings(host := word[: clitic.start()]):
        if clitic[0][0] == "m":
            return ((host, len(host)), (clitic[0], len(word)))
        return _with_clitic(word, False) if commonness(word) < _RARE else ()
    guesses = list(_with_soft_g(word))
    if len(word) > 4 and _SURELY_STRETCHED.search(word):
        guesses += _unstretched(word)
    if commonness(word) < _RARE and word.endswith(MAY_BE_SPOKEN):
        guesses += filter(verb_readings, written_forms(word))
    best = max(filter(standard_readings, guesses), key=commonness, default=None)
    return split_if_two(best, len(word)) if best and commonness(best) > commonness(word) else ()


def _with_soft_g(word: str) -> Iterator[str]:
    for i in _places(_HIATUS, word):
        yield word[:i] + "ğ" + word[i:]
        if word[i - 1] == word[i]:  # aazı for ağzı: the lost ğ lengthens its vowel
            yield word[:i] + "ğ" + word[i + 1 :]
            if word[i] in "aeoö" and i + 1 < len(word):  # kulaama: and swallows the next one
                yield word[:i] + "ğ" + high_vowel_after(word[i]) + word[i + 1 :]


def _noun_with_soft_g(word: str) -> str | None:
    """A known noun in -k whose ğ and possessive vowel became one long vowel: yanaama."""
    for long in _LONG_VOWEL.finditer(word):
        start = word[: long.start() + 1]
        guess = start + "ğ" + high_vowel_after(start) + word[long.end() :]
        stems = {x.stem for x in standard_readings(guess) if isinstance(x, Nominal)}
        if start + "k" in stems and commonness(guess):
            return guess
    return None


def _with_clitic(word: str, capitalised: bool) -> Parts:
    if not (clitic := _CLITIC.search(word)):
        return ()
    seam, typed = clitic.start(), clitic[0]
    host: Parts = ((word[:seam], seam),) if count(word[:seam]) else ()
    host = mend(word[:seam]) or host
    if not host and standard_readings(word[:seam]):
        host = ((word[:seam], seam),)
    if not host or (capitalised and count(host[-1][0]) < COMMON and not is_finite(host[-1][0])):
        return ()
    before = host[-1][0]
    if typed[0] == "t" and before[-1] not in "çfhkpsşt":
        return ()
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
