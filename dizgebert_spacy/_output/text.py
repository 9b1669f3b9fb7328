"""For reading: each record, and under it a line for each expression."""

from collections.abc import Iterable, Iterator

from rich.style import Style
from spacy.tokens import Span

from .._annotations import extents, piece_texts, read_span
from .._formats.record import Tagged
from .._formats.terminal import printable

_STYLES = {
    "VID": Style(color="yellow", bold=True, underline=True),
    "LVC": Style(color="cyan", bold=True, underline=True),
    "literal": Style(underline=True),
    "note": Style(dim=True),
}


def text_chunks(results: Iterable[Tagged], *, colour: bool) -> Iterator[str]:
    def show(text: str, style: str) -> str:
        return _STYLES[style].render(printable(text)) if colour else printable(text)

    for result in results:
        record = result.record
        uses = [(x, x.label_ if use == "figurative" else use) for x, use in result.uses()]
        pieces = [(*extent, style) for span, style in uses for extent in extents(span)]
        parts = [show(f"{record.file}:{record.line}:", "note"), " "]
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
        yield "".join(parts)


def _note(span: Span, style: str) -> str:
    expression = read_span(span)
    if style == "literal":
        return f"literal  {expression.headword}".rstrip()
    gloss = " / ".join(filter(None, expression.gloss or ()))
    return f"{expression.label}  {': '.join(filter(None, (expression.headword, gloss)))}".rstrip()
