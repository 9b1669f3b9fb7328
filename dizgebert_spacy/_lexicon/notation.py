"""A line of an idiom list as schools and dictionaries write it."""

import re
from itertools import islice, product
from typing import NamedTuple

from .._turkish.morphology import Nominal, is_name, readings
from .._turkish.spelling import lookup_form, lower, to_ascii
from .._turkish.typing_habits import mend
from .keys import INFINITIVES

_MOST_FORMS = 64
_MARKER = re.compile(
    r"(?:\(?\d{1,5}\s?[.)\]:\-–]+|\d{1,5}\t|\(?[a-zçğıöşü]\)|[^\w\s(\['\"“.…]+)\s*"
)
_BEFORE_MEANING = re.compile(r"\s*(?::|\t|\s-+|-+\s|[–—=→])[\s>]*")
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_OR = re.compile(r"\s*(?:,|/|\bveya\b|\bya da\b|\byahut\b)\s*")
_SOMEONE = r"(?:herhangi )?(?:bir(?:i|isi)(?:n[iı]n|n[ei]|yle|nden?)?|bir (?:şey|yer|iş|kimse)\w*)"
_PLACEHOLDER = re.compile(rf"{_SOMEONE}(?!\w)|herhangi |.*(?:\.\.\.|…)|-")
_BARE_PLACEHOLDER = re.compile(r"^(?:birinin|birisinin|bir şeyin) (?=\S+ \S)")
_DOTS = re.compile(r"\S*(?:\.\.\.|…)-\S*|\.\.\.|…")
_OPTIONAL = frozenset({"bile", "kadar", "da", "de", "mi", "mı", "mu", "mü", "hiç", "gibi", "bir"})

Choices = list[list[str]]  # the wordings so far, each as its words


class ListLine(NamedTuple):
    wording: str  # still with its brackets and slashes
    meaning: str
    has_marker: bool  # a number or a bullet


def split_line(line: str) -> ListLine:
    line = line.strip()
    marker = _MARKER.match(line)
    line = line[marker.end() :] if marker else line
    outside = _BRACKET.sub(lambda found: "_" * len(found[0]), line)
    cut = _BEFORE_MEANING.search(outside)
    wording, meaning = (line[: cut.start()], line[cut.end() :]) if cut else (line, "")
    return ListLine(wording.strip(' *_"“”').rstrip(".;,"), meaning.strip(), bool(marker))


def wordings(notation: str) -> list[str]:
    """The headword, and then the other wordings that its brackets and slashes stand for."""
    text = _in_lower_case(notation)
    phrases = re.split(r"\s*/\s*(?![^(]*\))", text)
    is_whole = all(x.endswith(INFINITIVES) or " / " in text for x in phrases)
    if not (is_whole and all(" " in phrase for phrase in phrases)):
        phrases = ["/".join(phrases)]
    forms = (
        re.sub(r" (?=[,;!?'’])", "", " ".join(words))
        for phrase in phrases
        for words in _expanded(phrase)
    )
    bare = (_BARE_PLACEHOLDER.sub("", form) for form in forms)
    return list(dict.fromkeys(x for form in bare for x in _as_read(form)))


def _expanded(phrase: str) -> Choices:
    choices: Choices = [[]]
    for number, part in enumerate(_BRACKET.split(phrase)):
        if not number % 2:
            options = [word.split("/") for word in _DOTS.sub(" ", part).split()]
            tails = list(islice(product(*options), _MOST_FORMS))
            choices = [[*words, *filter(None, tail)] for words in choices for tail in tails]
        elif not _is_placeholder(part.strip(), choices[0]):
            choices += [x for words in choices for x in _with_bracket(words, part.strip())]
        del choices[_MOST_FORMS:]
    return choices


def _is_placeholder(bracket: str, before: list[str]) -> bool:
    opens_list = not before and bracket.startswith("bir ")
    return opens_list or bool(_PLACEHOLDER.match(bracket))


def _with_bracket(words: list[str], bracket: str) -> Choices:
    """TDK writes `veya` before an alternative, but copies of it often drop that word."""
    found = []
    is_alternative = bool(words and _OR.match(bracket))
    for option in (x.strip("!?").split() for x in _OR.split(bracket) if x.strip("!? ")):
        is_verb = option[-1].endswith(INFINITIVES)
        fits = bool(words) and (is_verb or len(option) <= len(words)) and option[0] not in _OPTIONAL
        shared = _shared_cases(option[-1], words[-1]) if fits else set()
        if is_alternative or shared:
            found.append(words[: _start_of_replaced(words, option)] + option)
        # A bare word may also be an adjective that can be left out.
        if not is_alternative and (not shared or "Nom" in shared):
            found.append(words + option)
    return found


def _start_of_replaced(words: list[str], option: list[str]) -> int:
    echoes = [i for i, word in enumerate(words) if len(option) > 1 and word[:3] == option[0][:3]]
    return echoes[-1] if echoes else max(len(words) - len(option), 0)


def _shared_cases(one: str, other: str) -> set[str]:
    """The forms in which one word can stand in the other's place. A verb's is ""."""
    if one.endswith(INFINITIVES) or other.endswith(INFINITIVES):
        return {""} if one.endswith(INFINITIVES) and other.endswith(INFINITIVES) else set()
    first, second = (
        {x.case if isinstance(x, Nominal) else "" for x in readings(lookup_form(word))}
        for word in (one, other)
    )
    return first & second if first and second else {"Nom"}


def _in_lower_case(text: str) -> str:
    """A name keeps its capital."""
    words = text.split()
    has_style = text.isupper() or (len(words) > 1 and all(not x[0].islower() for x in words))
    if text.isupper() and text.isascii():
        text = text.lower()  # Its I may be either letter, which `_as_read` settles.
    first = next((x for x in words if x[0].isalpha()), "")

    def cased(word: str) -> str:
        is_proper = "'" in word or "’" in word or is_name(lookup_form(word))
        if word[1:].islower() and (is_proper or not (has_style or word == first)):
            return word
        return lower(word)

    return " ".join(map(cased, text.split()))


def _as_read(form: str) -> list[str]:
    """As the normaliser would read it in a text, where the form as typed never arrives."""
    parts = [
        [meant for meant, _ in mend(lookup_form(word))] if word.isalpha() and word.islower() else []
        for word in form.split()
    ]
    meant = " ".join(" ".join(x) or word for x, word in zip(parts, form.split(), strict=True))
    is_respelled = to_ascii(meant).replace(" ", "") == to_ascii(form).replace(" ", "")
    return [meant] if is_respelled else [form, meant]
