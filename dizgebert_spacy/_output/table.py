"""CSV as Turkish Excel reads it: an expression a row."""

import csv
import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from spacy.tokens import Span

from .._formats.record import Tagged
from .._formats.terminal import printable
from .._turkish.sentences import Sentence, split_sentences
from .json_lines import describe

_COLUMNS = (
    *("file", "line", "expression", "label", "use", "headword", "gloss_tr", "gloss_en"),
    *("score", "literal_prob", "start", "end", "sentence"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")
# Text without full stops is one endless sentence, and Excel's cells end at 32,767 characters.
_MOST_CONTEXT = 2000


def csv_chunks(results: Iterable[Tagged]) -> Iterator[str]:
    yield "\ufeff" + _row(_COLUMNS)
    for result in results:
        uses = result.uses()
        sentences = split_sentences(result.doc, as_typed=True) if uses else []
        for span, use in uses:
            found = describe(span)
            gloss = found["gloss"] or {}
            place = bisect_right(sentences, span.start, key=lambda x: x.places[0].first_token) - 1
            cells = [result.record.file, result.record.line, found["text"], found["label"], use]
            cells += [found["headword"], gloss.get("tr"), gloss.get("en")]
            cells += [found["score"], found["literal_prob"]]
            cells += [found["segments"][0][0], found["segments"][-1][1]]
            yield _row([*cells, _context(result.record.text, sentences[place], span)])


def _context(text: str, sentence: Sentence, span: Span) -> str:
    first, last = sentence.places[0].start, sentence.places[-1].end
    start = max(first, span.start_char - _MOST_CONTEXT)
    end = min(last, span.end_char + _MOST_CONTEXT)
    return "…" * (start > first) + text[start:end] + "…" * (end < last)


def _row(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=";").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", ",")
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return value
