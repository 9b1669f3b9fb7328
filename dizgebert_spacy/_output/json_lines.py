"""JSON lines: an object for each record."""

import json
from typing import Any

from spacy.tokens import Span

from .._annotations import extents, piece_texts, read_span
from .._formats.record import Tagged
from .._formats.terminal import without_controls


def json_line(result: Tagged) -> str:
    record = result.record
    if not record.text:  # a cupt file's comments
        return ""
    line = {
        "text": record.text,
        "source": {"file": record.file, "line": record.line, **record.place},
        "idioms": [describe(span) for span in result.idioms],
        "idioms_literal": [describe(span) for span in result.literal],
    }
    for name, value in record.fields.items():
        key = name
        while key in line or (key != name and key in record.fields):
            key = f"input_{key}"
        line[key] = value
    # Some readers take U+2028 and U+0085 for the end of a line.
    return without_controls(json.dumps(line, ensure_ascii=False)) + "\n"


def describe(span: Span) -> dict[str, Any]:
    """An expression as plain values. Its text is its members, without the gaps."""
    expression = read_span(span)
    return {
        "text": " ".join(word for piece in piece_texts(span) for word in piece.split()),
        "label": expression.label,
        "segments": [list(extent) for extent in extents(span)],
        "headword": expression.headword,
        "gloss": span._.gloss,
        "score": _rounded(expression.score),
        "literal_prob": _rounded(expression.literal_prob),
    }


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(float(probability), 4)
