"""What an entry is found by. The report holds these too, for its own search."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .._lexicon.bundled import DATA_PATH
from .._lexicon.entry import Entry
from .._turkish.spelling import lookup_form, to_ascii

RULES: dict[str, Any] = json.loads(Path(__file__).with_name("rules.json").read_bytes())
FILLERS = frozenset(RULES["fillers"].split())
INTENSIFIERS = frozenset(RULES["intensifiers"].split())
IRREGULAR = {form: base for base, forms in RULES["irregular"].items() for form in forms.split()}
SYNONYMS = {word: group for group in map(str.split, RULES["synonyms"]) for word in group}
STEMS_PATH = DATA_PATH / "stems.txt"
WORD = re.compile(r"[^\W_]+")

# The rules name a group as JavaScript does: $1.
_ENGLISH, _ENGLISH_PHRASES = (
    [(re.compile(pattern), result.replace("$", "\\")) for pattern, result in RULES[name]]
    for name in ("english", "englishPhrases")
)
_ACCENT = re.compile("[\u0300-\u036f]")


class Terms(NamedTuple):
    # For each wording, each word followed by its stems. A verb's end in "-".
    forms: list[list[Sequence[str]]]
    meanings: dict[str, float]  # English phrases and their words as stems, each with its weight
    turkish_gloss: list[str]
    turkish_senses: list[list[Sequence[str]]]  # like the forms, without intensifiers


def terms_of(entry: Entry, keywords: Sequence[str] = ()) -> Terms:
    turkish, english = entry.gloss or ("", "")
    weights, meanings = RULES["meaning"], dict[str, float]()
    senses = _senses(english)
    main = [*keywords[: RULES["mainKeywords"]], senses[0]]
    for phrase in (*keywords, *senses, english):
        stems = english_stems(phrase)
        whole = (" ".join(stems), weights["main" if phrase in main else "other"])
        for term, weight in (whole, *((stem, weights["inPhrase"]) for stem in stems)):
            meanings[term] = max(weight, meanings.get(term, 0))
    forms = [list(map(with_stems, words(form))) for form in (entry.headword, *entry.variants)]
    said = [essential(words(sense)) for sense in _senses(turkish)]
    said += [[x] for sense in said for x in SYNONYMS.get(" ".join(sense), ()) if [x] not in said]
    turkish_senses = [list(map(gloss_stems, sense)) for sense in said]
    return Terms(forms, meanings, words(turkish), turkish_senses)


def _senses(gloss: str) -> list[str]:
    return re.split("[;,]", re.sub(r"\(.*?\)", "", gloss))


def essential(phrase: list[str]) -> list[str]:
    """The words other than intensifiers, if there are any."""
    return [word for word in phrase if to_ascii(word) not in INTENSIFIERS] or phrase


def gloss_stems(word: str) -> Sequence[str]:
    """A gloss names a verb by its infinitive, so its stems need no analyser."""
    if len(word) < 5 or not word.endswith(("mak", "mek")):
        return (word,)
    verb = word[:-3]
    before_vowel = re.sub("(?<=..)[ae]$", "", re.sub("(?:(?<=e)|(?<=gi))t$", "d", verb))
    return (word, *(f"{x}-" for x in dict.fromkeys((verb, before_vowel))))


def words(text: str) -> list[str]:
    return [x for part in text.split() for x in WORD.findall(lookup_form(part).replace("'", ""))]


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text)).replace("ı", "i")


def english_stems(phrase: str) -> list[str]:
    """The same for British and American spellings, for a word's forms, and for n't and not."""
    phrase = unaccented(phrase).lower()
    for pattern, result in _ENGLISH_PHRASES:
        phrase = pattern.sub(result, phrase)
    return [english_stem(word) for word in WORD.findall(phrase) if word not in FILLERS]


@lru_cache(maxsize=50_000)
def english_stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    for pattern, result in _ENGLISH:
        if pattern.search(word):
            word = pattern.sub(result, word, count=1)
    return word


def with_stems(word: str) -> Sequence[str]:
    return (stored_stems().get(word) or _analysed(word)).split()


@cache
def stored_stems() -> dict[str, str]:
    """For each listed word, a line with the word and its stems."""
    lines = STEMS_PATH.read_text(encoding="utf-8").splitlines()
    return {line.partition(" ")[0]: line for line in lines}


def write_stems(entries: Iterable[Entry]) -> None:
    """With them stored, a look-up does not wait for the analyser."""
    listed = {word for x in entries for form in (x.headword, *x.variants) for word in words(form)}
    STEMS_PATH.write_text("".join(f"{_analysed(x)}\n" for x in sorted(listed)), encoding="utf-8")


@lru_cache(maxsize=50_000)
def _analysed(word: str) -> str:
    from .._turkish.morphology import Verb, readings
    from .._turkish.suffixes import stem_before_vowel

    found = [reading for reading in readings(word) if "+" not in reading[0]]
    if word.endswith(("mak", "mek")) and (not found or any(isinstance(x, Verb) for x in found)):
        verbs, nouns = {word[:-3], re.sub("(?<=..)m[ae]$", "", word[:-3])}, set()
    else:
        verbs = {x.root for x in found if isinstance(x, Verb)}
        nouns = {x[0] for x in found if not isinstance(x, Verb)}
    stems = {x for noun in nouns for x in (noun, stem_before_vowel(noun, "Noun"))}
    for verb in filter(None, verbs):
        # Before -ıyor a last vowel drops or rises: anla, anlıyor; de, diyor.
        before_yor = (
            verb.rstrip("ae")
            if len(verb) > 2
            else verb.replace("e", "i")
            if verb in ("de", "ye")
            else verb
        )
        stems.update(f"{x}-" for x in (verb, stem_before_vowel(verb, "Verb"), before_yor))
    return " ".join([word, *sorted(stems - {word})])
