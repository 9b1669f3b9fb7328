"""A text with its expressions marked. It needs no script, so that a notebook can show it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY
from .._expression import LABELS
from .passages import Use, marked_runs

_KEY = (
    '<p class="dizgebert-key" lang="en"><span data-kind="VID">VID: idiom</span> '
    '<span data-kind="LVC">LVC: light verb</span> '
    '<span data-kind="literal">judged literal by the model</span> '
    "Tap a mark, or reach it with Tab, for its meaning.</p>"
)


class Html(str):
    """A string that notebooks show as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], *, spans_key: str = DEFAULT_KEY) -> str:
    """HTML for tagged Docs, a paragraph each. The pieces of one expression share a number.

    spans_key: The group that the component wrote; its literal uses are drawn too.
    """
    paragraphs = []
    for doc in [docs] if isinstance(docs, Doc) else docs:
        if not isinstance(doc, Doc):
            raise TypeError("render takes a Doc or several, such as nlp(text) or nlp.pipe(texts).")
        paragraphs.append(marked_paragraph(doc, spans_key))
    # The classes keep a notebook from reading dollar signs as mathematics.
    content = key_and_style() + "".join(paragraphs)
    return Html(f'<div lang="tr" class="tex2jax_ignore mathjax_ignore">{content}</div>')


@cache
def key_and_style() -> str:
    style = Path(__file__).with_name("templates").joinpath("marks.css").read_text(encoding="utf-8")
    return f"<style>{style}</style>{_KEY}"


def marked_paragraph(doc: Doc, spans_key: str) -> str:
    """Labels are drawn by the style sheet, so that copying gives the text alone."""
    text, runs = doc.text, marked_runs(doc, spans_key)
    piece_counts = Counter(use for _, _, uses in runs for use in uses)
    split_uses = [use for use, count in piece_counts.items() if count > 1]
    numbers = {use: f" {number}" for number, use in enumerate(split_uses, 1)}
    parts, done = [], 0
    for start, end, uses in runs:
        label = escape(", ".join(sorted(_name(use) + numbers.get(use, "") for use in uses)))
        kind = name if (name := _name(uses[0])) in (*LABELS, "literal") else "other"
        gloss = "<br>".join(map(_gloss, uses))
        parts += [
            escape(text[done:start]),
            f'<mark tabindex="0" data-kind="{kind}" data-label="{label}">{escape(text[start:end])}',
            f'<span role="tooltip">{gloss}</span></mark>',
        ]
        done = end
    return f'<div class="dizgebert">{"".join(parts)}{escape(text[done:])}</div>'


def _name(use: Use) -> str:
    return "literal" if use.literal else use.expression.label


def _gloss(use: Use) -> str:
    turkish, english = map(escape, use.expression.gloss or ("", ""))
    headword = escape(use.expression.headword)
    lines = [
        f"<b>{headword}</b>" if headword else '<i lang="en">Not in the lexicon</i>',
        '<i lang="en">The model judged this use literal. As an idiom:</i>'
        * (use.literal and bool(turkish or english)),
        turkish,
        english and f'<span lang="en">{english}</span>',
    ]
    return "<br>".join(filter(None, lines))
