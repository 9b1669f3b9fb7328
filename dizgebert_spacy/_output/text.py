"""For reading: each record, and under it a line for each expression."""

from rich.style import Style
from spacy.tokens import Span

from .._annotations import extents, piece_texts, read_span
from .._formats.block import describe_place
from .._formats.record import Tagged
from .._formats.terminal import printable

_STYLES = {
    "VID": Style(color="yellow", bold=True, underline=True),
    "LVC": Style(color="cyan", bold=True, underline=True),
    "literal": Style(underline=True),
    "note": Style(dim=True),
}


def readable_text(result: Tagged, *, colour: bool) -> str:
    def show(text: str, style: str) -> str:
        return _STYLES[style].render(printable(text)) if colour else printable(text)

    record = result.record
    uses = [(x, x.label_ if use == "figurative" else use) for x, use in result.uses()]
    pieces = [(*extent, style) for span, style in uses for extent in extents(span)]
    place = f" [{describe_place(record.place)}]" if record.place else ""
    parts = [show(f"{record.file}:{record.line}:{place}", "note"), " "]
    done = 0
    for start, end, style in sorted(pieces):
        if end > done:  # Expressions can share a word.
            start = max(start, done)
            parts += [printable(record.text[done:start]), show(record.text[start:end], style)]
            done = end
    parts += [printable(record.text[done:]), "\n"]
    for span, style in uses:
        words = " … ".join(piece_texts(span))
        parts += ["    ", show(words, style), "  ", show(_note(span, style), "note"), "\n"]
    return "".join(parts) if record.text else ""


def _note(span: Span, style: str) -> str:
    expression = read_span(span)
    if style == "literal":
        return f"literal  {expression.headword}".rstrip()
    gloss = " / ".join(filter(None, expression.gloss or ()))
    return f"{expression.label}  {': '.join(filter(None, (expression.headword, gloss)))}".rstrip()
