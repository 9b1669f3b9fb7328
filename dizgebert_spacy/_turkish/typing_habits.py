"""What a word was meant to be, judged by itself: bindiiii, yumdunmu, farkettim, gozden."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from .frequency import commonest_spellings, count, root_count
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
_TRIPLED = re.compile(r"(.)\1\1")
_HIATUS = re.compile(f"(?<=[{VOWELS}])(?=[{VOWELS}])")
_SILENT_G = re.compile(f"(?<=[{VOWELS}])(?=[bdlmnrz])")
_CLITIC = re.compile(
    r"(?<=..)(?:m[ıiuü](?:y[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?|y(?:d[ıiuü]|m[ıiuü][sş])\w{0,5}"
    r"|d[ıiuü]r)?|[dt][ae]|k[iı])$"
)
_QUESTION = re.compile(r"(?<=..[rz])m[ıiuü](s[ıiuü]n([ıiuü]z)?|y[ıiuü][mz]|yd[ıiuü])$")
_FINITE = re.compile(r"..([dt][ıiuü]([mnk]|n[ıiuü]z|l[ae]r)?|yor.*|m[ıiuü]ş.*|c[ae][kğ].*|m[ae]k)$")
# akana takes these for one word. Real compounds change a sound (hissetmek) or are listed so.
_TAKEN_FOR_ONE = re.compile(
    r"(fark|terk|hak|yok|arz|ayırt|park|sevk|sarf|alt|pes|dans|vaat|baş|söz|farz|göç|mal)(?=e[td].)"
    r"|(yok|var|sağ|memnun|mal)(?=ol(?!uş))|hoş(?=gel|bul|gör[dmü][^lsr])|(boş|yer|söz|el)(?=ver[^i]|veri[^ş])"
    r"|(yer|satın)(?=al[^t])|yol(?=aç)|göz(?=yum)|el(?=koy)|rast(?=gel[^e]|gele[^$])|ele(?=geçir)"
)
_PAIRS = re.compile(
    r"(bir|her|hiçbir)(?=şey)|(hayal|düş)(?=kırıklı)|göz(?=önün|ardı|göze)|baş(?=başa|ağrı|belas|tacı)"
    r"|(ön|arka)(?=plan)|söz(?=konusu)|bir(?=araya)|el(?=ele$)|kol(?=kola$)|yüz(?=yüze|karası)"
    r"|üst(?=üste$)|iç(?=içe$)|sil(?=baştan)|alın(?=teri)|kıl(?=payı)|(sınır|saf|devre)(?=dışı)"
)
_FOR_FUN = str.maketrans("wq", "vk")
_SHORT_WORDS = frozenset({"el", "iç", "ön", "üç", "iş", "ad", "ev", "su", "söz", "ah", "ok", "ip"})
_COMMON = 3
_COMMON_VERB = 20


@lru_cache(maxsize=CACHED_WORDS)
def mend(word: str, *, capitalised: bool = False) -> Parts:
    """The standard words behind a lookup form; none if it is right or cannot be mended.

    A capitalised word may be a name that nobody lists, so it takes more to change it.
    """
    if written := written_word(word):
        return () if capitalised and len(word) < 3 else _split(written, len(word))
    if parts := _taken_for_one(word):
        return parts
    if standard_readings(word):
        return _stretched_homograph(word) or _question_homograph(word)
    if len(word) < 2 or count(word) or (capitalised and is_name(word)):
        return ()
    least = 1.0 if capitalised or is_name(word) else 0.0
    whole = _one_word(word, least)
    if whole and count(whole):
        return _split(whole, len(word))
    parts = _with_clitic(word, capitalised)
    if whole and not (parts and _is_finite(parts[-2][0])):
        return _split(whole, len(word))
    parts = parts or _two_words(word, capitalised)
    if not parts and not capitalised and (plain := word.translate(_FOR_FUN)) != word:
        found = with_turkish_letters(plain)
        return _split(found, len(word)) if found and commonness(found) >= 1 else ()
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
    respelled = with_turkish_letters(word)
    if respelled and (count(respelled) > 2 if least else commonness(respelled) > 0):
        return respelled
    if (least or len(word) < 4) and not _TRIPLED.search(word):
        return None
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
        found = [x for x in silent if len(x) > 4 and count(x)]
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


def _question_homograph(word: str) -> Parts:
    """edermisin also reads as a noun that nobody uses."""
    clitic = _QUESTION.search(word)
    if clitic is None or count(word) or verb_readings(word):
        return ()
    host = word[: clitic.start()]
    return ((host, len(host)), (clitic[0], len(word))) if verb_readings(host) else ()


def _split(word: str, length: int) -> Parts:
    return _taken_for_one(word, length) or ((word, length),)


def _taken_for_one(word: str, length: int | None = None) -> Parts:
    first = _TAKEN_FOR_ONE.match(word) or _PAIRS.match(word)
    if first is None:
        return ()
    second, length = word[first.end() :], length or len(word)
    if not (standard_readings if first.re is _PAIRS else verb_readings)(second):
        return ()
    return ((first[0], min(first.end(), length - 1)), (second, length))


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
        doubled = len(second) > 2 and second.startswith(first)  # gözgöze
        roots = [verb for verb in verb_readings(second) if "+" not in verb.root]
        is_verb = len(second) > 3 and root_count(roots) >= _COMMON_VERB
        is_verb = is_verb and (not capitalised or _is_finite(second) or second[:2] == "ed")
        sure = doubled or is_verb
        common = len(second) > 3 and min(count(first), count(second)) >= _COMMON
        if sure or (common and not capitalised and (first, second) == (typed, rest)):
            score = commonness(first) * commonness(second)
            best = max(best, (score, ((first, seam), (second, len(word)))))
    return best[1]
