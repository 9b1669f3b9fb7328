"""The stretches of a Doc that an expression cannot leave."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from .layout import BLOCK_TAG
from .morphology import Nominal, standard_readings, verb_readings
from .spelling import lookup_form
from .words import Word, normalise, words_as_typed

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FINAL_MARKS = ".!?…"
_TRAILING_MARKS = _FINAL_MARKS + "\"')]”’»"
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\x85\u2028]")
_NEW_LINE = re.compile(rf"{_LINE_BREAK.pattern}|<|\\N")
_PARAGRAPH_BREAK = re.compile(r"[\f\u2029]")
_ORDINAL = re.compile(r"\d{1,4}|[IVXL]{1,6}")


class Words(list[str]):
    """A sentence's words, with what the matcher cannot tell from their text."""

    guessed: frozenset[int] = frozenset()  # given their Turkish letters
    line_starts: frozenset[int] = frozenset()  # where a capital is no sign of a name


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
    """Split at blank lines, at boundaries that are set, and at final marks where none are.

    With `as_typed` the words are the visible tokens, and a boundary inside a token is left out.
    """
    text, places, guessed, starts = normalise(doc)
    cuts, line_starts = _boundaries(text, places, starts)
    sentences = []
    for start, end in pairwise([*cuts, len(places)]):
        own = places[start:end]
        words = Words([place[0] for place in own])
        if guessed or line_starts:
            words.guessed = frozenset(i - start for i in range(start, end) if i in guessed)
            words.line_starts = frozenset(i - start for i in range(start, end) if i in line_starts)
        sentences.append(Sentence(doc, own, words))
    return _as_typed(doc, sentences) if as_typed else sentences


def _boundaries(
    text: str, places: list[Word], starts: list[bool | None]
) -> tuple[list[int], set[int]]:
    """The words that begin a sentence, and those that begin a line."""
    cuts = [0] if places else []
    line_starts = set()
    mark: int | None = None  # where the final marks before this word begin
    done = done_end = 0
    for i, (word, start, end, first, last) in enumerate(places):
        trails = False
        if i and (mark is not None or first != done or starts[first] or start - done_end > 1):
            between = text[done_end:start]
            trails = mark is not None and not word.strip(_TRAILING_MARKS)
            # Inside a token, only the next one can tell whether boundaries are set.
            is_open = starts[max(first, min(done, len(starts) - 1))] is None
            if (
                any(starts[done : first + 1])
                or (between != " " and _is_break(between, is_open))
                or (mark is not None and is_open and not trails and _ends_sentence(places, mark, i))
            ):
                cuts.append(i)
            if _NEW_LINE.search(between):
                line_starts.add(i)
        done, done_end = last + 1, end
        if not trails:
            mark = i if word[-1] in _FINAL_MARKS else None
    return cuts, line_starts


def _as_typed(doc: "Doc", meant: list[Sentence]) -> list[Sentence]:
    # Each pair is the last token of one sentence and the first of the next.
    gaps = [
        (before.places[-1].last_token, after.places[0].first_token)
        for before, after in pairwise(meant)
    ]
    cuts = {_cut(doc, last, first) for last, first in gaps if last < first}
    sentences: list[Sentence] = []
    done = 0
    for place in words_as_typed(doc):
        if not sentences or not cuts.isdisjoint(range(done, place.first_token + 1)):
            sentences.append(Sentence(doc, [], []))
        sentences[-1].places.append(place)
        sentences[-1].words.append(place.text)
        done = place.first_token + 1
    return sentences


def _cut(doc: "Doc", last: int, first: int) -> int:
    """Markup between two sentences goes with the one that it touches."""
    between = range(last + 1, first + 1)
    spaced = (i for i in between if doc[i - 1].whitespace_ or doc[i - 1].is_space)
    return next((i for i in between if doc[i].is_sent_start), None) or next(spaced, first)


def _is_break(between: str, is_open: bool) -> bool:
    return (
        len(_LINE_BREAK.findall(between)) > 1
        or bool(_PARAGRAPH_BREAK.search(between))
        or (is_open and bool(BLOCK_TAG.search(between)))
    )


def _ends_sentence(places: list[Word], mark: int, following: int) -> bool:
    """Tell final marks from a pause, and from the dot of an abbreviation or an ordinal."""
    written = "".join(place.text for place in places[mark:following])
    bare = written.rstrip(_TRAILING_MARKS)
    marks, after = written[len(bare) :], places[following].text
    before = bare or (places[mark - 1].text if mark else "")
    if "!" in marks or "?" in marks:
        return True
    if ".." in marks or "…" in marks:
        return not after[0].islower() and not (
            _is_noun(before) and _is_verb(after.rstrip(_TRAILING_MARKS))
        )
    if bare:  # spaCy leaves the full stop on `bul.`, which it takes for an abbreviation
        return not bare[-1].isalnum() or _is_verb(bare)
    return not (_ORDINAL.fullmatch(before) and after[0].islower())


def _is_verb(word: str) -> bool:
    return bool(verb_readings(lookup_form(word)))


def _is_noun(word: str) -> bool:
    """Whether the word can be a noun, and does not look like a past tense."""
    found = standard_readings(lookup_form(word))
    is_past = re.search("[dt][ıiuü][mnk]?$", lookup_form(word)) and _is_verb(word)
    return not is_past and any(isinstance(reading, Nominal) for reading in found)
