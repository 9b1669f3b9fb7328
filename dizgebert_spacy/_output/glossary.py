"""A glossary as a table, a page to print, or notes for Anki."""

from collections.abc import Sequence
from html import escape
from typing import BinaryIO

from .._formats.terminal import printable
from .._rendering.glossary import GlossaryRow
from .._rendering.pages import render_page
from .formats import GlossaryFormat
from .spreadsheets import write_csv, write_xlsx

_COLUMNS = {
    **{"headword": 26, "label": 8, "count": 8, "files": 7, "gloss_tr": 36, "gloss_en": 36},
    **{"example": 70, "file": 18, "line": 7, "place": 18},
}
_ANKI_HEADER = "#separator:tab\n#html:true\n#tags:dizgebert\n"


def write_glossary(
    rows: Sequence[GlossaryRow], files: Sequence[str], format: GlossaryFormat, stream: BinaryIO
) -> None:
    if format == "html":
        stream.write(render_page("glossary.html", files, rows=rows))
    elif format == "anki":
        stream.write((_ANKI_HEADER + "".join(map(_note, rows))).encode())
    else:
        (write_csv if format == "csv" else write_xlsx)(_COLUMNS, map(_cells, rows), stream)


def _cells(row: GlossaryRow) -> list[object]:
    counts = (row.count, len(row.files))
    return [
        row.headword,
        row.label,
        *counts,
        *row.gloss,
        row.example.text,
        row.file,
        row.line,
        row.place,
    ]


def _note(row: GlossaryRow) -> str:
    """The front and the back of a card."""
    before, pieces, after = row.example
    marked = (_field(x) if i % 2 else f"<b>{_field(x)}</b>" for i, x in enumerate(pieces))
    example = f"<i>{_field(before)}{''.join(marked)}{_field(after)}</i>"
    return (
        f"{_field(row.headword)}\t{'<br>'.join([*map(_field, filter(None, row.gloss)), example])}\n"
    )


def _field(text: str) -> str:
    """Anki reads `#` as a comment's start, and square brackets as sound or LaTeX."""
    plain = escape(printable(text).replace("\t", " "), quote=False)
    return plain.translate({ord(x): f"&#{ord(x)};" for x in '#["'})
