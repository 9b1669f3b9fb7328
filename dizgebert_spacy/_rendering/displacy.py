"""displaCy's span view, with the members of each expression marked and its gaps left bare."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from spacy.displacy.render import SpanRenderer
from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY
from .passages import Run, Use, passages

_COLOURS = {"VID": "#f6b26b", "LVC": "#8ecbf0"}
_LITERAL_COLOUR = "#cfd4da"
_OTHER_COLOUR = "#cdb8f0"

# displaCy's own templates place labels absolutely, so those of short neighbours collide.
_TEMPLATES = {
    "span": (
        '<span style="display: inline-flex; flex-direction: column; gap: 2px; line-height: 1.4; '
        'margin-bottom: 0.3em"><b>{text}</b>{span_slices}{span_starts}</span>'
    ),
    "slice": "",
    "start": (
        '<span style="display: flex; border-top: 4px solid {bg}; border-radius: 3px 3px 0 0">'
        '<small style="background: {bg}; color: #000; font: bold 0.62em/1.2 sans-serif; '
        'padding: 0 4px 2px; border-radius: 0 0 3px 3px; white-space: nowrap">{label}</small>'
        "</span>"
    ),
}


class Html(str):
    """A string that notebooks show as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], *, spans_key: str = DEFAULT_KEY) -> str:
    """HTML for tagged Docs, a sentence a line. The pieces of one expression share a number.

    spans_key: The group that the component wrote; its literal uses are drawn too.
    """
    lines: list[str] = []
    for doc in [docs] if isinstance(docs, Doc) else docs:
        if not isinstance(doc, Doc):
            raise TypeError("render takes a Doc or several, such as nlp(text) or nlp.pipe(texts).")
        lines += _render_sentences(list(passages(doc, spans_key)))
    # The classes keep a notebook from reading dollar signs as mathematics.
    return Html(f'<div lang="tr" class="tex2jax_ignore mathjax_ignore">{"".join(lines)}</div>')


def _render_sentences(sentences: list[list[Run]]) -> Iterator[str]:
    piece_counts = Counter(use for runs in sentences for run in runs for use in run.uses)
    split_uses = [use for use, count in piece_counts.items() if count > 1]
    numbers = {use: number for number, use in enumerate(split_uses, 1)}
    renderer = SpanRenderer({"template": _TEMPLATES})
    for runs in sentences:
        spans: list[dict[str, Any]] = []
        for index, run in enumerate(runs):
            for use in run.uses:
                label = _label(use, numbers.get(use))
                renderer.colors[label.upper()] = _colour(use)
                spans.append({"start_token": index, "end_token": index + 1, "label": label})
        yield renderer.render_spans([run.text for run in runs], spans, None)


def _label(use: Use, number: int | None) -> str:
    """displaCy writes a label into the page unescaped, which lets it carry a tooltip."""
    expression = use.expression
    name = "literal" if use.literal else expression.label
    label = escape(f"{name} {number}" if number else name)
    tooltip = "\n".join(filter(None, (expression.headword, *(expression.gloss or ()))))
    return f'<span title="{escape(tooltip)}">{label}</span>' if tooltip else label


def _colour(use: Use) -> str:
    return _LITERAL_COLOUR if use.literal else _COLOURS.get(use.expression.label, _OTHER_COLOUR)
