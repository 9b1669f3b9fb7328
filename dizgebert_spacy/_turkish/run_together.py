"""Two words typed as one: farkettim, gözgöze."""

import re

from .frequency import commonest_spellings, count, root_count
from .morphology import (
    commonness,
    standard_readings,
    verb_readings,
)
from .spoken import written_forms

Parts = tuple[tuple[str, int], ...]  # each word, and where its typed letters end

_FINITE = re.compile(r"..([dt][ıiuü]([mnk]|n[ıiuü]z|l[ae]r)?|yor.*|m[ıiuü]ş.*|c[ae][kğ].*|m[ae]k)$")
# akana takes these for one word. Real compounds change a sound (hissetmek) or are listed so.
_TAKEN_FOR_ONE = re.compile(
    r"(fark|terk|hak|yok|arz|ayırt|park|sevk|sarf|alt|pes|dans|vaat|baş|söz|farz|göç|mal)(?=e[td].)"
    r"|(yok|var|sağ|memnun|mal)(?=ol(?!uş))|hoş(?=gel|bul|gör[dmü][^lsr])|(boş|yer|söz)(?=ver(?!iş))"
    r"|(yer|satın)(?=al[^t])|yol(?=aç)|göz(?=yum)|el(?=koy)|rast(?=gel[^e]|gele[^$])|ele(?=geçir)"
)
_PAIRS = re.compile(
    r"(bir|her|hiçbir)(?=şey)|(hayal|düş)(?=kırıklı)|göz(?=önün|ardı|göze)|baş(?=başa|ağrı|belas|tacı)"
    r"|(ön|arka)(?=plan)|söz(?=konusu)|bir(?=araya)|el(?=ele$)|kol(?=kola$)|yüz(?=yüze|karası)"
    r"|üst(?=üste$)|iç(?=içe$)|sil(?=baştan)|alın(?=teri)|kıl(?=payı)|(sınır|saf|devre)(?=dışı)"
    r"|(sıra|çağ)(?=dışı)|kim(?=bilir$)|saçma(?=sapan)|ara(?=sıra$)|her(?=neyse$)|yan(?=yana$)"
    r"|beyaz(?=perde)|güler(?=yüz)|bir(?=arada)|doğru(?=dürüst|düzgün)|er(?=geç$)|kısır(?=döngü)"
    r"|el(?=birliğ)|kuş(?=bakışı)|baştan(?=başa$|sona$)|göz(?=bebeğ)|bel(?=kemiğ)"
)
_SHORT_WORDS = frozenset({"el", "iç", "ön", "üç", "iş", "ad", "ev", "su", "söz", "ah", "ok", "ip"})
COMMON = 3
_COMMON_VERB = 20


def split_if_two(word: str, length: int) -> Parts:
    return taken_for_one(word, length) or ((word, length),)


def taken_for_one(word: str, length: int | None = None) -> Parts:
    first = _TAKEN_FOR_ONE.match(word) or _PAIRS.match(word)
    if first is None:
        return ()
    second, length = word[first.end() :], length or len(word)
    if not (standard_readings if first.re is _PAIRS else verb_readings)(second):
        return ()
    return ((first[0], min(first.end(), length - 1)), (second, length))


def is_finite(word: str) -> bool:
    return bool(_FINITE.search(word) and verb_readings(word))


def two_words(word: str, capitalised: bool) -> Parts:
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
        is_verb = is_verb and (not capitalised or is_finite(second) or second[:2] == "ed")
        sure = doubled or is_verb
        common = len(second) > 3 and min(count(first), count(second)) >= COMMON
        if sure or (common and not capitalised and (first, second) == (typed, rest)):
            score = commonness(first) * commonness(second)
            best = max(best, (score, ((first, seam), (second, len(word)))))
    return best[1]
