"""Where one stretch of characters without spaces holds several words and marks."""

import re
from collections.abc import Iterator

from .morphology import standard_readings
from .spelling import is_visible, lookup_form
from .typing_habits import mend

_LETTERS = r"[^\W\d_]"
_ADDRESS = re.compile(
    r"://|www\.|@|\.(?:com|net|org|gov|edu|info|io|tr|html?|php|txt|pdf|docx?|jpg|png|csv)\b"
)
_ABBREVIATIONS = "Dr|Prof|Doç|Yrd|Av|Sn|Op|Uzm|Alb|Org|Hz|No|Cad|Sok|Mah|Apt|Ltd|Şti|vb|vs|bkz|örn"
_PIECE = re.compile(
    rf"(?:{_LETTERS}\.){{2,}}|(?:{_ABBREVIATIONS}|[A-ZÇĞİÖŞÜ]|[IVX]{{2,5}}|\d{{1,4}})\.(?![.\d])"
    r"|(?:\d+[.,:/](?=\d))*[^\W_]+(?:['’`´][^\W_]+)*|\.{2,}|\S"
)
_SEAM = re.compile(r"[^\w\s'’`´&@#+=]+|_")
_SUFFIX = re.compile("(?:[yn]?[aeıiuü][mn]?|s[ıiuü]|[dtl][aeıiuü][nr]?|yl[ae]|nd[ae])?")
_EDGE_LETTERS = re.compile(rf"{_LETTERS}*")


def pieces(text: str, *, repaired: bool) -> Iterator[tuple[int, int]]:
    """The ranges of the words and marks in a token, or in tokens that a repair has touched.

    A token that needed no repair stays whole, unless a mark stands in it between words.
    """
    if not repaired and not _holds_words(text):
        if is_visible(text):
            yield 0, len(text)
        return
    for chunk in re.finditer(r"\S+", text):
        if _ADDRESS.search(chunk[0]):
            yield chunk.span()
        else:
            found = _PIECE.finditer(text, *chunk.span())
            yield from (piece.span() for piece in found if is_visible(piece[0]))


def _holds_words(token: str) -> bool:
    if len(token) < 5 or _ADDRESS.search(token):
        return False
    for seam in _SEAM.finditer(token):
        start, end = seam.span()
        if start == 0 or end == len(token):
            continue
        left = _EDGE_LETTERS.findall(token[max(start - 40, 0) : start][::-1])[0][::-1]
        right = _EDGE_LETTERS.findall(token[end : end + 40])[0]
        if seam[0] in "-‐‑/_*":  # e-posta and km/saat are one word
            if _is_word(left) and _is_word(right):
                return True
        elif seam[0] in '"”»)' and _SUFFIX.fullmatch(right):  # after a quotation
            continue
        elif any(len(side) > 2 and _is_word(side) for side in (left, right)):
            return True
    return False


def _is_word(text: str) -> bool:
    word = lookup_form(text)
    return len(word) > 1 and bool(standard_readings(word) or mend(word))
