"""What an entry is found by. The report holds these too, for its own search."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .._lexicon.bundled import DATA_PATH
from .._lexicon.entry import Entry
from .._turkish.spelling import lookup_form, to_ascii

RULES: dict[str, Any] = json.loads(Path(__file__).with_name("rules.json").read_bytes())
FILLERS = frozenset(RULES["fillers"].split())
STEMS_PATH = DATA_PATH / "stems.txt"
WORD = re.compile(r"[^\W_]+")

_ENGLISH = [(re.compile(pattern), result) for pattern, result in RULES["english"]]


class Terms(NamedTuple):
    # For each wording, each word followed by its stems. A verb's end in "-".
    forms: list[list[Sequence[str]]]
    meanings: dict[str, float]  # English phrases and their words as stems, each with its weight
    turkish_gloss: list[str]


def terms_of(entry: Entry, keywords: Sequence[str] = ()) -> Terms:
    turkish, english = entry.gloss or ("", "")
    weights, meanings = RULES["meaning"], dict[str, float]()
    senses = re.split("[;,]", re.sub(r"\(.*?\)", "", english))
    main = [*keywords[: RULES["mainKeywords"]], senses[0]]
    for phrase in (*keywords, *senses, english):
        stems = english_stems(WORD.findall(to_ascii(phrase).lower()))
        whole = (" ".join(stems), weights["main" if phrase in main else "other"])
        for term, weight in (whole, *((stem, weights["inPhrase"]) for stem in stems)):
            meanings[term] = max(weight, meanings.get(term, 0))
    forms = [list(map(with_stems, words(form))) for form in (entry.headword, *entry.variants)]
    return Terms(forms, meanings, words(turkish))


def words(text: str) -> list[str]:
    return [x for part in text.split() for x in WORD.findall(lookup_form(part).replace("'", ""))]


def english_stems(phrase: Iterable[str]) -> list[str]:
    """The same for British and American spellings, and for a word's regular forms."""
    return [english_stem(word) for word in phrase if word not in FILLERS]


@lru_cache(maxsize=50_000)
def english_stem(word: str) -> str:
    for pattern, result in _ENGLISH:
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
