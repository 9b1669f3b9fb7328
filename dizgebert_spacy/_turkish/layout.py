"""Markup, footnote marks and broken lines, none of which the writer meant as words."""

import re

from .draft import Draft
from .frequency import count
from .morphology import Verb, real_spellings, standard_readings
from .spelling import lookup_form

_LETTER = r"[^\W\d_]"
_INLINE = (
    "a|abbr|b|big|c|cite|code|del|em|font|i|ins|kbd|lang|mark|nobr|q|ruby|rt|s|small|span|strike"
    "|strong|sub|sup|time|tt|u|v|wbr"
)
_BLOCK = (
    "article|blockquote|body|center|dd|div|dt|h[1-6]|html|li|ol|p|section|table|td|th|title|tr|ul"
)
BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK})\b", re.IGNORECASE)
# An attribute needs its value, or `a <b ve c> d` would lose its words.
_ATTRIBUTE = r"""\s{1,9}[\w:-]{1,40}=(?:"[^"<>]{0,999}"|'[^'<>]{0,999}'|[^\s"'<>]{1,999})"""
_INVISIBLE_MARKUP = re.compile(
    rf"<sup\b[^<>]{{0,200}}>(?:<a\b[^<>]{{0,300}}>)?[\[(]?[\d,*]{{1,9}}[\])]?(?:</a>)?</sup>"
    rf"|</?(?:{_INLINE})(?:\.[\w.-]{{1,40}})?(?:{_ATTRIBUTE}){{0,20}} ?/?>"
    r"|<(?-i:v [A-ZÇĞİÖŞÜ])[\w ]{0,30}>|<\d[\d:.]{4,11}>|<!--[^<>]{0,999}-->"
    r"|\{\\[^{}\n]{1,200}\}|\{[ycfs]:[^{}\n]{1,30}\}"
    r"|\[/?(?:[bius]|url|color|size|font|quote|spoiler)(?:=[^\[\]\n]{1,300})?\]",
    re.IGNORECASE,
)
_SPACING_MARKUP = re.compile(
    rf"<(?i:{_BLOCK}|br|hr) ?/?>|</[A-Za-z][\w:]{{0,20}}>"
    rf"|<[A-Za-z][\w:]{{0,20}}(?:{_ATTRIBUTE}){{1,20}} ?/?>"
    r"|(?<![:\\])\\[Nh](?![^\s\\]{{0,40}}\\[^Nh])"
)
_LINK = re.compile(
    r"!?\[(?=[^\[\]\n]{1,300}\]\([^\s()]{0,999}[/.#][^\s()]{0,999}\))"
    r"|\]\((?=[^\s()]{0,999}[/.#])[^\s()]{1,999}\)"
    r"|\[\[(?:[^\[\]|\n]{1,99}\|)?(?=[^\[\]\n]{1,99}\]\])|(?<=\w)\]\]"
)
_EMPHASIS = re.compile(
    r"(?<![\w*_~`])[*_~`]{1,4}(?=[^\W_]|[\"“'(])(?<!\s~)(?<!^~)"
    r"|(?<=[^\W_]|[.,!?…:\"”')])[*_~`]{1,4}(?![\w*~`])"
    rf"|(?<={_LETTER})(?:\*\*|~~)(?=['’]?{_LETTER})"
    r"|^ {0,3}(?:#{1,6}|>{1,3})(?= \S)",
    re.MULTILINE,
)
_DOUBLED_APOSTROPHE = re.compile(r"'{2,5}|’’|‘‘|´´|``(?!`)(?![^`\n]{1,200}``)")
_FOOTNOTE = re.compile(
    r"\[(?:\^\w{1,20}|(?:not |dipnot )?\d{1,3}(?:[,;–-] ?\d{1,3}){0,9}|\*|kaynak belirtilmeli)\]"
    r"|(?<=[\w.,\]])\[[a-z]\]"
    rf"|(?:(?<={_LETTER}{{3}})|(?<=\b(?:el|iş|iç|su|ön|ev|ad))|(?<=[.,;:!?\"”’)]))"
    r"(?:⁽?[⁰¹²³⁴-⁹]+(?:[,˒⁻][⁰¹²³⁴-⁹]+)*⁾?|[†‡]+)"
    rf"|(?:(?<={_LETTER}{{3}})|(?<={_LETTER}{{3}}[.,]))\((?:\d{{1,2}}|\*)\)"
)
_PLAIN_FOOTNOTE = re.compile(
    r"(?<=[a-zçğıöşü]{4})\d{1,2}(?![\w'’]|[.,]\w)"
    r"|(?<=[a-zçğıöşü]{4}[.,])\d{1,2}(?=\s{1,9}[A-ZÇĞİÖŞÜ]|\s{0,9}$)"
)
_WORD_BEFORE = re.compile(rf"{_LETTER}*")
_HYPHENATION = re.compile(
    rf"(?<={_LETTER})(?:[-‐‑\xad¬][ \t]{{0,9}}(?:\r\n?|\n)[ \t]{{0,40}}|[-\xad¬] )(?={_LETTER})"
)
_INVISIBLE = re.compile(
    rf"(?<={_LETTER})[\xad\u200b-\u200f\u2060\ufeff]+|[\xad\u200b\u200e\u200f\u2060\ufeff]{{1,9}}(?=\w)"
)


def remove_markup(draft: Draft) -> None:
    draft.replace(_INVISIBLE_MARKUP, "")
    draft.replace(_SPACING_MARKUP, " ")
    draft.replace(_LINK, "")
    draft.replace(_DOUBLED_APOSTROPHE, _quote)
    draft.replace(_FOOTNOTE, " ")
    draft.replace(_EMPHASIS, "")


def join_broken_words(draft: Draft) -> None:
    draft.replace(_HYPHENATION, _without_hyphen)
    draft.replace(_INVISIBLE, _without_invisible)
    draft.replace(_PLAIN_FOOTNOTE, _without_number)


def _sides(found: re.Match[str]) -> tuple[str, str]:
    """The letters just before and just after."""
    before = found.string[max(found.start() - 40, 0) : found.start()].rstrip(".,")
    after = found.string[found.end() : found.end() + 40]
    left, right = _WORD_BEFORE.findall(before[::-1])[0], _WORD_BEFORE.findall(after)[0]
    return left[::-1], right


def _is_word(text: str) -> bool:
    return bool(standard_readings(lookup_form(text)))


def _quote(found: re.Match[str]) -> str:
    left, right = _sides(found)
    # Ankara''ya is an escaped apostrophe.
    return "'" if left.istitle() and right.islower() and len(right) < 5 else '"'


def _without_invisible(found: re.Match[str]) -> str:
    left, right = _sides(found)
    apart = "\u200b" in found[0] and _is_word(left) and _is_word(right)
    joined = lookup_form(left + right)
    is_one = count(joined) or (_is_word(joined) and not count(lookup_form(right)))
    return " " if apart and not is_one else ""


def _without_hyphen(found: re.Match[str]) -> str:
    left, right = _sides(found)
    if found[0][0] in "\xad¬":
        return ""
    if right[:1].isupper() and not left.isupper():
        return found[0]
    joined = _is_word(left + right)
    if found[0] == "- ":  # a dash, unless a line break has become this space
        return (
            "" if joined and not (_is_word(left) and _is_word(right) and len(right) < 3) else "- "
        )
    is_pair = _is_word(left) and _is_word(right) and min(len(left), len(right)) > 2
    return "" if joined or not is_pair or real_spellings(lookup_form(left + right)) else found[0]


def _without_number(found: re.Match[str]) -> str:
    """A footnote's number that lost its height. After a bare noun it is a model or a dose."""
    word = standard_readings(lookup_form(_sides(found)[0]))
    return " " if any(isinstance(x, Verb) or x.case != "Nom" for x in word) else found[0]
