"""Example sentences of TDK's dictionaries, weakly labelled by the matcher."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from .._formats.marked import MarkedText
from .._lexicon.entry import Entry
from .._lexicon.keys import words_of
from .._lexicon.matcher import Matcher
from .._turkish.sentences import split_sentences
from .docs import mark_match

_PLACEHOLDER = re.compile(r"\((?:bir[ie]|bir şey|bir iş|bir yer|-)[^)]*\)")
_PARENTHESIS = re.compile(r"(?:(\S+) )?\((veya )?([^)]*)\)")
_EXAMPLE = re.compile(r": '?([^:<]+?)'?(?: -)?</i>")
_LIGHT_VERBS = ("etmek", "olmak", "yapmak", "kılmak", "eylemek", "bulunmak", "edilmek")
_HELD_OUT_SHARE = 10  # one idiom in ten; half of those are for dev and half for test
_MOST_GAP = 3


class DictionaryExample(NamedTuple):
    entry: Entry
    text: str
    is_idiom: bool  # listed in the dictionary of idioms, not only in the general one


def split_of(headword: str) -> str:
    digest = hashlib.sha256(" ".join(words_of(headword)).encode()).digest()
    return {0: "dev", 1: "test"}.get(int.from_bytes(digest) % (2 * _HELD_OUT_SHARE), "train")


def read_examples(folder: Path, lexicon: Mapping[str, Entry]) -> list[DictionaryExample]:
    """Each sentence once. `lexicon` gives the label of the headwords that it has."""
    examples: dict[str, DictionaryExample] = {}
    for listed, texts, is_idiom in _listed(folder):
        headword, *variants = wordings(listed)
        words = words_of(headword)
        if len(words) > 1:
            is_light = len(words) == 2 and words[1] in _LIGHT_VERBS and not is_idiom
            label = lexicon.get(headword, Entry(headword, "LVC" if is_light else "VID")).label
            entry = Entry(headword, label, tuple(variants))
            for text in texts:
                example = DictionaryExample(entry, text, is_idiom)
                examples.setdefault(" ".join(words_of(text)), example)
    return list(examples.values())


def locate(example: DictionaryExample, nlp: Language) -> MarkedText | None:
    matcher = Matcher([example.entry])
    for sentence in split_sentences(nlp.make_doc(example.text)):
        for match in matcher(sentence.words):
            if match.gap <= _MOST_GAP and match.loose_words <= 1:
                return MarkedText(example.text, (mark_match(sentence, match, "figurative"),))
    return None


def wordings(listed: str) -> list[str]:
    """Spell out a headword's parentheses, which hold optional or alternative words."""
    listed = _PLACEHOLDER.sub("", listed)
    found = _PARENTHESIS.search(listed)
    if not found:
        return [" ".join(re.sub(r"[,!?.]", " ", listed).split())]
    before, is_alternative, inside = found[1] or "", found[2], found[3]
    choices = [before, *inside.split(" veya ")]
    if not is_alternative:
        choices.append(f"{before} {inside}")
    start, end = listed[: found.start()], listed[found.end() :]
    return list(dict.fromkeys(x for choice in choices for x in wordings(start + choice + end)))


def _listed(folder: Path) -> Iterator[tuple[str, list[str], bool]]:
    """Each headword, its examples, and whether the dictionary of idioms lists it."""
    for entry in json.loads((folder / "atasozleri.json").read_text(encoding="utf-8")):
        if entry["turu2"] == "Deyim":
            yield entry["sozum"], _EXAMPLE.findall(entry["anlami"]), True
    with gzip.open(folder / "gts.jsonl.gz", "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            is_verb = entry["headword"].rstrip(") ").endswith(("mak", "mek"))
            if (is_verb and "isim" not in entry["tags"]) or "mecaz" in entry["tags"]:
                yield entry["headword"], entry["examples"], False
