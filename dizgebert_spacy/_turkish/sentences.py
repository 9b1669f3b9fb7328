"""The stretches of a Doc that an expression cannot leave."""

import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .morphology import Verb, readings
from .spelling import lookup_form
from .words import Word, words_as_meant, words_as_typed

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FINAL_MARKS = ".!?…"
_TRAILING_MARKS = _FINAL_MARKS + "\"')]”’»"
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = re.compile(r"[\f\u2029]")


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    doc: "Doc"
    places: list[Word]
    words: list[str]  # the text of each place

    def __len__(self) -> int:
        return len(self.words)

    @property
    def positions(self) -> list[int]:
        """The token that each word starts in."""
        return [place.first_token for place in self.places]


def split_sentences(doc: "Doc", *, as_typed: bool = False) -> list[Sentence]:
    """Split at blank lines, at boundaries that are set, and at final marks where none are."""
    sentences: list[Sentence] = []
    after_final_mark = False
    done = 0
    for place in words_as_typed(doc) if as_typed else words_as_meant(doc):
        word = place.text
        passed = [doc[i] for i in range(done, place.first_token + 1)]
        trails = after_final_mark and not word.strip(_TRAILING_MARKS)
        if (
            not sentences
            or any(token.is_sent_start for token in passed)
            or _is_blank_line("".join(token.text for token in passed[:-1]))
            or (after_final_mark and doc[place.first_token].is_sent_start is None and not trails)
        ):
            sentences.append(Sentence(doc, [], []))
        sentences[-1].places.append(place)
        sentences[-1].words.append(word)
        done = place.last_token + 1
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
