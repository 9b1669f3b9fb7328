"""`tag`'s table: an expression a row."""

from bisect import bisect_right

from spacy.tokens import Span

from .._formats.block import describe_place
from .._formats.record import Tagged
from .._turkish.sentences import Sentence, split_sentences
from .json_lines import describe

COLUMNS = {
    **{"file": 18, "line": 7, "expression": 24, "label": 8, "use": 11, "headword": 24},
    **{"gloss_tr": 32, "gloss_en": 32, "score": 8, "literal_prob": 13, "start": 7, "end": 7},
    **{"sentence": 90, "place": 18},
}
# Text without full stops is one endless sentence, and Excel's cells end at 32,767 characters.
_MOST_CONTEXT = 2000


def table_rows(result: Tagged) -> list[list[object]]:
    record, uses = result.record, result.uses()
    sentences = split_sentences(result.doc, as_typed=True) if uses else []
    rows = []
    for span, use in uses:
        found = describe(span)
        gloss = found["gloss"] or {}
        cells = [record.file, record.line, found["text"], found["label"], use, found["headword"]]
        cells += [gloss.get("tr"), gloss.get("en"), found["score"], found["literal_prob"]]
        cells += [found["segments"][0][0], found["segments"][-1][1]]
        rows.append([*cells, context(record.text, sentences, span), describe_place(record.place)])
    return rows


def context(text: str, sentences: list[Sentence], span: Span) -> str:
    """What the `sentence` cell shows."""
    number = bisect_right(sentences, span.start, key=lambda x: x.places[0].first_token) - 1
    first, last = sentences[number].places[0].start, sentences[number].places[-1].end
    start = max(first, span.start_char - _MOST_CONTEXT)
    end = min(last, span.end_char + _MOST_CONTEXT)
    return "…" * (start > first) + text[start:end] + "…" * (end < last)
