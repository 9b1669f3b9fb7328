"""Where a row's sentence and words are in a Doc.

Both go by their letters, so a row outlives another encoding, and edits elsewhere in the text.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc

from ..._annotations import read_span
from ..._expression import Expression
from ..._formats.terminal import printable
from ..._lexicon.entry import Entry
from ..._lexicon.matcher import Matcher
from ..._lexicon.notation import wordings
from ..._output.table import context
from ..._placing import on_tokens
from ..._turkish.sentences import Sentence, split_sentences
from ..._turkish.spelling import lookup_form, to_ascii

_NO_LETTER = re.compile("[^a-z0-9]+")


class Stretch(NamedTuple):
    """What a `sentence` cell stands for."""

    sentences: list[Sentence]
    marks: list[Expression]


class Occurrence(NamedTuple):
    words: Expression
    stretch: Stretch
    is_marked: bool
    start: int


def letters(text: str) -> str:
    """What is left of a text in any encoding that Excel saves."""
    return _NO_LETTER.sub("", to_ascii(lookup_form(text)))


def bounds(expression: Expression, doc: Doc) -> tuple[int, int]:
    """Those of its tokens, as in the table."""
    span = doc[expression.members[0] : expression.members[-1] + 1]
    return span.start_char, span.end_char


def find_stretches(
    doc: Doc, text: str, keys: Iterable[str], wanted: Container[str]
) -> dict[str, list[Stretch]]:
    """By their letters, in the text's order."""
    sentences, typed = split_sentences(doc), split_sentences(doc, as_typed=True)
    spans = sorted((span for key in keys for span in doc.spans[key]), key=lambda x: x.start)
    limits = {(x.places[0].start, x.places[-1].end) for x in typed} | {(0, len(text))}
    cells = {(start, end, text[start:end]) for start, end in limits}
    for span in spans:
        if "…" in (cell := context(text, typed, span)):
            cells.add((span.start_char, span.end_char, cell))
    ranges: dict[tuple[str, int, int], None] = {}
    for start, end, cell in sorted(cells):
        if (key := letters(printable(cell))) in wanted:
            first = bisect_right(sentences, start, key=lambda x: x.places[-1].end)
            ranges[key, first, bisect_left(sentences, end, key=lambda x: x.places[0].start)] = None
    found = defaultdict(list)
    for key, first, last in ranges:
        if own := sentences[first:last]:
            first = bisect_left(spans, own[0].places[0].first_token, key=lambda x: x.start)
            last = bisect_right(spans, own[-1].places[-1].last_token, key=lambda x: x.start)
            found[key].append(Stretch(own, [read_span(x) for x in spans[first:last]]))
    return found


def find_occurrences(expression: str, stretch: Stretch, text: str) -> list[Occurrence]:
    """The marks that have the words, and the words as typed, or else a dictionary form's uses."""
    doc, wanted = stretch.sentences[0].doc, letters(expression)
    found = {x.members: x for x in stretch.marks if letters(_text_of(x, doc, text)) == wanted}
    marks = {x.members: x for x in stretch.marks}
    taken = {member for members in found for member in members}
    for search in (_as_typed, _as_listed):
        for x in (on_tokens(x, own) for own in stretch.sentences for x in search(expression, own)):
            if taken.isdisjoint(x.members):
                found[x.members] = marks.get(x.members, x)
                taken.update(x.members)
        if found:
            break
    return [Occurrence(found[x], stretch, x in marks, doc[x[0]].idx) for x in sorted(found)]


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
    return Matcher([Entry(wording) for wording in wordings(expression)])
