"""The stretches of a Doc that an expression cannot leave."""

import re
import unicodedata
from dataclasses import dataclass

from spacy.tokens import Doc

from .morphology import Verb, readings
from .spelling import is_visible, lookup_form

_FINAL_MARKS = ".!?…"
_TRAILING_MARKS = _FINAL_MARKS + "\"')]”’»"
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = re.compile(r"[\f\u2029]")


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """A sentence's visible words, and the index in `doc` of each."""

    doc: Doc
    positions: list[int]
    words: list[str]

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Sentence":
        return Sentence(self.doc, self.positions[part], self.words[part])


def split_sentences(doc: Doc) -> list[Sentence]:
    """Split at blank lines, at boundaries that are set, and at final marks where none are."""
    sentences: list[Sentence] = []
    blank = ""
    must_start = True
    after_final_mark = False
    for token in doc:
        word, is_start = token.text, token.is_sent_start
        must_start = must_start or bool(is_start)
        if not is_visible(word):
            blank += word
            continue
        trails = after_final_mark and not word.strip(_TRAILING_MARKS)
        if (
            must_start
            or (blank and _is_blank_line(blank))
            or (after_final_mark and is_start is None and not trails)
        ):
            sentences.append(Sentence(doc, [], []))
        sentences[-1].positions.append(token.i)
        sentences[-1].words.append(word)
        blank, must_start = "", False
        after_final_mark = trails or (word[-1] in _FINAL_MARKS and _ends_sentence(word))
    return sentences


def _is_blank_line(blank: str) -> bool:
    return len(_LINE_BREAK.findall(blank)) > 1 or bool(_PARAGRAPH_BREAK.search(blank))


def _ends_sentence(word: str) -> bool:
    """Tell a final mark from the dot of an abbreviation or an ordinal.

    spaCy leaves the full stop on `bul.`, which it takes for an abbreviation, and on
    words that end in a decomposed letter.
    """
    bare = word.rstrip(_FINAL_MARKS)
    return (
        word[len(bare) :] != "."
        or not bare[-1:].isalnum()
        or not unicodedata.is_normalized("NFC", bare)
        or any(isinstance(reading, Verb) for reading in readings(lookup_form(bare)))
    )
