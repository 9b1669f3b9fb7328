"""Letters that a wrong decoding, a web page or a PDF has damaged."""

import html
import math
import re
import unicodedata
from functools import cache, lru_cache
from html.entities import html5
from itertools import accumulate, product

from .draft import Draft
from .morphology import commonness, is_name, readings, standard_readings
from .spelling import lookup_form, with_case_of

_ENTITY = re.compile(r"&(?:amp;){0,2}(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,15});")
_NON_ASCII = "çğıöşüÇĞİÖŞÜâîûÂÎÛé’‘“”…–—«»•\xa0\xad\ufeff"
_WRONG_CODECS = ("cp1252", "cp1254", "latin-1", "iso8859-9", "cp1250", "mac-roman", "cp437")
# Windows-1254 read as Windows-1252 or 1250.
_ONE_BYTE = str.maketrans("ðýþÐÝÞđţĐŢ", "ğışĞİŞğşĞŞ")
_WITH_ONE_BYTE = re.compile(r"\b(?=\w*?[ðýþÐÝÞđţĐŢ])\w+(?:['’]\w+)?")
_FOREIGN = re.compile("[áéíóúæøčěřšžăć]")
_LOOK_ALIKES = str.maketrans("șȘǧǦĝĜ", "şŞğĞğĞ")
_LOOK_ALIKE = re.compile("[șȘǧǦĝĜ]")
_COMPATIBLE = re.compile("[\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d6a4]")
_DECOMPOSED = re.compile(r"[^\W\d_][\u0300-\u036f]{1,3}")
_ACCENTS = {"¨": "ouOU", "¸": "csCS", "˘": "gG", "ˇ": "gG", "˙": "I", "ˆ": "aiıuAIU"}
_COMBINING = dict(zip(_ACCENTS, "\u0308\u0327\u0306\u0306\u0307\u0302", strict=True))
_DETACHED = re.compile(
    "|".join(rf"[{letters}]{accent}|{accent} ?[{letters}]" for accent, letters in _ACCENTS.items())
)
_LEADING = "|".join(f"{accent} ?[{letters}]" for accent, letters in _ACCENTS.items())
_GAP = re.compile(f" (?={_LEADING})")
# Letters and their accents, with the spaces that may lie inside a word: g ¨or ¨u ¸s ¨one.
_FRAGMENTS = re.compile(rf"(?:{_LEADING}|[^\W\d_]|(?<=\w){_GAP.pattern})+")
_MOST_FRAGMENTS = 12  # of one word
_WITH_LOST_LETTER = re.compile(r"(?<![\w\ufffd])(?=\w*\ufffd)[\w\ufffd]+")
_MOST_LOST_LETTERS = 3


def repair_encoding(draft: Draft) -> None:
    draft.replace(_ENTITY, _unescaped)
    table, pattern = _misread_utf8()
    draft.replace(pattern, lambda found: table[found[0]])


def repair_letters(draft: Draft) -> None:
    draft.replace(_WITH_ONE_BYTE, _decoded_as_turkish)
    draft.replace(_COMPATIBLE, lambda found: unicodedata.normalize("NFKC", found[0]))
    if _GAP.search(draft.text):
        inner = {i for run in _FRAGMENTS.finditer(draft.text) for i in _gaps_inside_words(run)}
        draft.replace(_GAP, lambda gap: "" if gap.start() in inner else " ")
    draft.replace(_DETACHED, _attached)
    draft.replace(_DECOMPOSED, _composed)
    draft.replace(_LOOK_ALIKE, lambda found: found[0].translate(_LOOK_ALIKES))
    if "\ufffd" in draft.text:
        draft.replace(_WITH_LOST_LETTER, lambda x: _filled_in(x[0]) if len(x[0]) < 25 else x[0])


def _unescaped(entity: re.Match[str]) -> str:
    name = entity[1] + ";"
    # `unescape` would also take the start of an unknown name, as in `&notlar;`.
    return html.unescape("&" + name) if name[0] == "#" or name in html5 else entity[0]


@cache
def _misread_utf8() -> tuple[dict[str, str], re.Pattern[str]]:
    """What each character looks like when its UTF-8 is read wrongly, once or twice."""
    table = {"Å\ufffd": "Ş", "Ä\ufffd": "Ğ", "â€\ufffd": "”"}
    for codec, character in product(_WRONG_CODECS, _NON_ASCII):
        once = _misread(character, codec)
        table.setdefault(once, character)
        if codec in _WRONG_CODECS[:3]:
            table.setdefault(_misread(once, codec), character)
    longest_first = sorted(table, key=len, reverse=True)
    return table, re.compile("|".join(map(re.escape, longest_first)))


def _misread(text: str, codec: str) -> str:
    return "".join(bytes([byte]).decode(codec, "ignore") or chr(byte) for byte in text.encode())


def _decoded_as_turkish(found: re.Match[str]) -> str:
    """Icelandic and Czech names have these letters by right."""
    word = found[0].translate(_ONE_BYTE)
    stem = lookup_form(word).partition("'")[0]
    is_turkish = readings(stem) or not (word.istitle() or _FOREIGN.search(stem))
    return word if is_turkish or (word[0] in "İŞ" and not _FOREIGN.search(stem)) else found[0]


def _gaps_inside_words(run: re.Match[str]) -> list[int]:
    """The spaces before accents whose removal gives the likeliest words."""
    typed = _GAP.split(run[0])
    if len(typed) == 1:
        return []
    fragments = [_DETACHED.sub(_attached, fragment) for fragment in typed]
    best = [(0.0, 0)]  # up to each fragment: the least cost, and where the last word starts
    for end in range(1, len(fragments) + 1):
        starts = range(max(end - _MOST_FRAGMENTS, 0), end)
        best.append(min((best[i][0] + _rarity("".join(fragments[i:end])), i) for i in starts))
    cuts = set()
    end = len(fragments)
    while end := best[end][1]:
        cuts.add(end)
    places = list(accumulate((len(fragment) + 1 for fragment in typed), initial=run.start()))
    return [places[i] - 1 for i in range(1, len(typed)) if i not in cuts]


def _rarity(typed: str) -> float:
    """Minus the logarithm of a word's probability, roughly."""
    word = lookup_form(typed)
    unknown = 20.0 + 1.5 * len(word)
    is_mixed = not typed.isupper() and typed[1:] != typed[1:].lower()
    if is_mixed or word.startswith("ğ") or (len(word) == 1 and word != "o"):
        return 2 * unknown
    if standard_readings(word):
        return math.log(500_000 / (commonness(word) + 0.01))
    return 18.0 if typed[0].isupper() and is_name(word) else unknown


def _attached(found: re.Match[str]) -> str:
    accent = next(character for character in found[0] if character in _ACCENTS)
    letter = found[0].strip(accent + " ").replace("ı", "i")
    return unicodedata.normalize("NFC", letter + _COMBINING[accent])


def _composed(found: re.Match[str]) -> str:
    # The dot is what `str.lower` leaves behind of a capital İ.
    return unicodedata.normalize("NFC", found[0].replace("i\u0307", "i"))


@lru_cache(maxsize=1000)
def _filled_in(word: str) -> str:
    """Put Turkish letters where a decoder gave up."""
    lost = word.count("\ufffd")
    if lost > _MOST_LOST_LETTERS or lost == len(word):
        return word
    template = lookup_form(word).replace("\ufffd", "{}")
    guesses = (template.format(*letters) for letters in product("ıüşçöğ", repeat=lost))
    best = max(filter(standard_readings, guesses), key=commonness, default=None)
    return with_case_of(word, best) if best else word
