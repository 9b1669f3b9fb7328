"""An idiom as schools and dictionaries write it, with brackets, slashes and placeholders."""

import re
from itertools import islice, product

from .._turkish.morphology import Nominal, is_name, readings
from .._turkish.spelling import lookup_form, lower, to_ascii
from .._turkish.typing_habits import mend
from .keys import INFINITIVES

BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
CASE_SUFFIX = r"-(?:[aeıi]|y[ıi]|d[ae]n?|y?l[ae]|n[ıi]n)\s"

_MOST_FORMS = 64
_OR = re.compile(r"\s*(?:,|/|\bveya\b|\bya da\b|\byahut\b)\s*")
_SOMEONE = r"(?:herhangi )?(?:bir(?:i|isi)(?:n[iı]n|n[ei]|yle|nden?)?|bir (?:şey|yer|iş|kimse)\w*)"
_PLACEHOLDER = re.compile(rf"{_SOMEONE}(?!\w)|herhangi |.*(?:\.\.\.|…)|-")
# Two words must follow it: `bir şeye benzememek` and `kendini bir yerde bulmak` are whole.
_BARE_PLACEHOLDER = re.compile(
    r"(?:^(?:bir(?:i|isi)(?:n[ie]|yle|nden?) |bir (?:şey|yer|iş|kimse)(?:y?[ie]|y?le|den?) ){1,2}"
    r"|(?<!\S)(?:birinin|birisinin|bir (?:şey|yer|iş|kimsen)in) )(?=\S+ \S)"
)
_BARE_OR = re.compile(r" (?:veya|ya da|yahut) (?![^(]*\))")
_NOTE = re.compile(r"\((?:[IVX]+|TDK|\w+\.[\w .]*|\d+)\)")  # (II), (mec.), (s. 45)
_OPTIONAL_SUFFIX = re.compile(r"(?<=\w)(?<!m[ae]k)\((\w{1,4}|l[ae]r\w{1,4})\)")
_DOTS = re.compile(r"\S*(?:\.\.\.|…)-\S*|\.\.\.|…")
_OPTIONAL = frozenset({"bile", "kadar", "da", "de", "mi", "mı", "mu", "mü", "hiç", "gibi", "bir"})

Choices = list[list[str]]  # the wordings so far, each as its words


def wordings(notation: str) -> list[str]:
    """The headword, and then the other wordings that its brackets and slashes stand for."""
    text = re.sub(f"^{CASE_SUFFIX}", "", _in_lower_case(_NOTE.sub(" ", notation)))
    if text.endswith(INFINITIVES):
        text = re.sub(r"(?<=m[ae]k); ", "/", _BARE_OR.sub("/", text))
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


def is_aside(bracket: str, before: list[str]) -> bool:
    """Nothing ties it to the words before it as an alternative, an option or a placeholder."""
    words = lower(bracket).split()
    if not words or _OR.search(bracket) or _PLACEHOLDER.match(bracket) or words[0] in _OPTIONAL:
        return False
    echoes = any(_share_stem(word, words[0]) for word in before[-_MOST_FORMS:])
    return not (echoes or _NOTE.match(f"({bracket})"))


def _expanded(phrase: str) -> Choices:
    choices: Choices = [[]]
    phrase = " ".join(map(_with_suffixes_slashed, phrase.split()))
    for number, part in enumerate(BRACKET.split(phrase)):
        if not number % 2:
            options = [word.split("/") for word in _DOTS.sub(" ", part).split()]
            tails = list(islice(product(*options), _MOST_FORMS))
            choices = [[*words, *filter(None, tail)] for words in choices for tail in tails]
        elif not _is_placeholder(part.strip(), choices[0]):
            choices += [x for words in choices for x in _with_bracket(words, part.strip())]
        del choices[_MOST_FORMS:]
    return choices


def _with_suffixes_slashed(word: str) -> str:
    """`as(ma)mak` is `asmak/asmamak`."""
    parts = _OPTIONAL_SUFFIX.split(word)
    options = [("", part) if number % 2 else (part,) for number, part in enumerate(parts)]
    return "/".join(map("".join, islice(product(*options), _MOST_FORMS)))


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
        is_inflection = fits and len(option) == 1 and _share_stem(option[0], words[-1])
        if is_alternative or shared or is_inflection:
            found.append(words[: _start_of_replaced(words, option)] + option)
        # A bare word may also be an adjective that can be left out.
        if not (is_alternative or is_inflection) and (not shared or "Nom" in shared):
            found.append(words + option)
    return found


def _start_of_replaced(words: list[str], option: list[str]) -> int:
    """A verb's alternative leaves the first word: `ilan etmek` alone is not `savaş açmak`."""
    echoes = [i for i, word in enumerate(words) if len(option) > 1 and _share_stem(word, option[0])]
    kept = int(len(words) > 1 and option[-1].endswith(INFINITIVES))
    return echoes[-1] if echoes else max(len(words) - len(option), kept)


def _share_stem(one: str, other: str) -> bool:
    first, second = (
        {word[:3]} | {x.stem for x in readings(word) if isinstance(x, Nominal)}
        for word in (lookup_form(one), lookup_form(other))
    )
    return bool(first & second)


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
