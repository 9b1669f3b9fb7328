"""A user's corrections, applied to tagged Docs.

A row is tied to its sentence by the sentence's letters, so it outlives sorting, another encoding,
and edits elsewhere in the text.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import PureWindowsPath

from spacy.tokens import Doc

from .._annotations import LITERAL_SUFFIX, read_expressions, write_expressions
from .._expression import Expression
from .._formats.corrections import Correction
from .._formats.record import Record
from .._formats.terminal import printable
from .._lexicon.entry import Entry
from .._lexicon.index import MatchIndex
from .._lexicon.matcher import Matcher
from .._output.table import context
from .._placing import on_tokens, on_words
from .._turkish.sentences import Sentence, split_sentences
from .._turkish.spelling import lookup_form, to_ascii

Marks = dict[tuple[int, ...], tuple[Expression, str]]  # by members, each with its use

_NO_LETTER = re.compile("[^a-z0-9]+")


def letters(text: str) -> str:
    """What is left of a text in any encoding that Excel saves."""
    return _NO_LETTER.sub("", to_ascii(lookup_form(text)))


@dataclass
class _Alike:
    """Rows that say the same of one sentence, which a corpus may have thousands of times."""

    row: Correction
    numbers: list[int] = field(default_factory=list)  # until they have been used
    places: set[tuple[str, int | None]] = field(default_factory=set)


class Corrector:
    def __init__(self, corrections: Sequence[Correction], matcher: Matcher, key: str) -> None:
        self._matcher = matcher
        self._groups = {"figurative": key, "literal": key + LITERAL_SUFFIX}
        self._by_sentence: dict[str, dict[Correction, _Alike]] = defaultdict(dict)
        for number, row in enumerate(corrections):
            content = row._replace(where="", file="", line=None)
            alike = self._by_sentence[letters(row.sentence)].setdefault(content, _Alike(row))
            alike.numbers.append(number)
            alike.places.add(_place(row.file, row.line))
        self._by_sentence.pop("", None)
        self._used: set[int] = set()

    def take_used(self) -> set[int]:
        """The numbers of the rows that have first fitted a text since the last call."""
        used, self._used = self._used, set()
        return used

    def correct(self, doc: Doc, record: Record) -> list[tuple[Expression, str]]:
        """Rewrite the Doc's groups, and give what the rows say of it."""
        marks: Marks = {
            x.members: (x, use)
            for use, key in self._groups.items()
            for x in read_expressions(doc, key)
        }
        verdicts: Marks = {}
        for alike, sentences in self._rows_for(doc, record):
            row = alike.row
            if found := _locate(row, sentences, marks, record):
                self._used.update(alike.numbers)
                alike.numbers.clear()
                use = row.use or marks.get(found.members, (found, "figurative"))[1]
                verdicts[found.members] = self._named(found, row, sentences), use
        if verdicts:
            # A row whose words were mended takes the place of the mark that it came from.
            stated = [
                set(x) for x, (_, use) in verdicts.items() if use != "none" and x not in marks
            ]
            kept = {x: y for x, y in marks.items() if all(len(own & set(x)) < 2 for own in stated)}
            for group, key in self._groups.items():
                write_expressions(
                    doc, key, (x for x, y in (kept | verdicts).values() if y == group)
                )
        return list(verdicts.values())

    def _rows_for(self, doc: Doc, record: Record) -> list[tuple[_Alike, list[Sentence]]]:
        """Rows from this very place come last, and so win over those of the sentence's twins."""
        text, sentences = record.text, split_sentences(doc)
        typed = split_sentences(doc, as_typed=True)
        stretches = {(x.places[0].start, x.places[-1].end) for x in typed} | {(0, len(text))}
        cells = {(text[start:end], start, end) for start, end in stretches}
        for span in (span for key in self._groups.values() for span in doc.spans[key]):
            if "…" in (cell := context(text, typed, span)):
                cells.add((cell, span.start_char, span.end_char))
        rows = []
        for cell, start, end in sorted(cells):
            if found := self._by_sentence.get(letters(printable(cell))):
                first = bisect_right(sentences, start, key=lambda x: x.places[-1].end)
                last = bisect_left(sentences, end, key=lambda x: x.places[0].start)
                rows += [(alike, sentences[first:last]) for alike in found.values() if first < last]
        here = _place(record.file, record.line)
        return sorted(rows, key=lambda row: here in row[0].places)

    def _named(self, found: Expression, row: Correction, sentences: list[Sentence]) -> Expression:
        """A headword that the row changes or adds brings its entry's label and gloss."""
        if row.headword and letters(row.headword) == letters(found.headword):
            return replace(found, label=row.label or found.label)
        if row.headword:
            entry = self._entries.get(letters(row.headword))
        else:
            entry = None if found.score is not None else self._matching_entry(found, sentences)
        if entry:
            return replace(found, label=entry.label, headword=entry.headword, gloss=entry.gloss)
        # The gloss of the headword that was there before is of no use.
        is_stale = row.gloss and found.gloss and letters(row.gloss[0]) == letters(found.gloss[0])
        gloss = found.gloss if not row.headword else None if is_stale else row.gloss
        headword = row.headword or found.headword
        return replace(found, label=row.label or found.label, headword=headword, gloss=gloss)

    def _matching_entry(self, found: Expression, sentences: list[Sentence]) -> Entry | None:
        for sentence in sentences:
            for placed in on_words([found], sentence):
                if match := MatchIndex(self._matcher(sentence.words)).closest(placed):
                    return match.entry
        return None

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {letters(entry.headword): entry for entry in reversed(self._matcher.entries)}


def _place(file: str, line: int | None) -> tuple[str, int | None]:
    return letters(PureWindowsPath(file).name), line


def _locate(
    row: Correction, sentences: list[Sentence], marks: Marks, record: Record
) -> Expression | None:
    """The row's words: a mark that has them, or the words as typed, or a dictionary form's use."""
    doc, wanted = sentences[0].doc, letters(row.expression)
    first, last = sentences[0].places[0].first_token, sentences[-1].places[-1].last_token
    inside = [x for x, _ in marks.values() if first <= x.members[0] <= last]
    found = [x for x in inside if letters(_text_of(x, doc, record.text)) == wanted]
    for search in (_as_typed, _as_listed):
        found = found or [
            on_tokens(x, own) for own in sentences for x in search(row.expression, own)
        ]
    found = [marks[x.members][0] if x.members in marks else x for x in found]
    return min(found, key=lambda x: abs(doc[x.members[0]].idx - (row.start or 0)), default=None)


def _text_of(expression: Expression, doc: Doc, text: str) -> str:
    if expression.extents:
        return "".join(text[start:end] for start, end in expression.extents)
    return "".join(doc[i].text for i in expression.members)


def _as_typed(expression: str, sentence: Sentence) -> Iterator[Expression]:
    """For each place of the last word, the nearest earlier places of the others."""
    wanted = list(filter(None, map(letters, expression.split())))
    spellings = _spellings(sentence)
    for last in spellings.get(wanted[-1], ()) if wanted else ():
        members = last
        for word in reversed(wanted[:-1]):
            if not (earlier := [x for x in spellings.get(word, ()) if x[-1] < members[0]]):
                break
            members = (*earlier[-1], *members)
        else:
            yield Expression(members, "VID")


def _spellings(sentence: Sentence) -> dict[str, list[tuple[int, ...]]]:
    """The words by their letters, as meant and as typed. `farkettim` was typed for two."""
    spellings: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    origin = sentence.doc[sentence.places[0].first_token].idx
    text = sentence.doc[sentence.places[0].first_token : sentence.places[-1].last_token + 1].text
    first = 0
    for i, word in enumerate(sentence.places):
        before = sentence.places[i - 1]
        first = first if i and before.end == word.start and letters(before.text) else i
        spellings[letters(word.text)].append((i,))
        for start in {first, i} if letters(word.text) else ():
            typed = text[sentence.places[start].start - origin : word.end - origin]
            spellings[letters(typed)].append(tuple(range(start, i + 1)))
    return spellings


def _as_listed(expression: str, sentence: Sentence) -> Iterator[Expression]:
    return (Expression(x.members, "VID") for x in _matcher_of(expression)(sentence.words))


@lru_cache(maxsize=100)
def _matcher_of(expression: str) -> Matcher:
    return Matcher([Entry(expression)])
