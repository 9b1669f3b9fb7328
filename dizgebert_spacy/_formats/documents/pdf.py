"""A PDF's lines of text, with where they stand on their pages."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from ..block import Block
from ..errors import InputError
from .page_layout import Line, paragraphs

# PDFium joins a word that was hyphenated over two lines, and leaves one of these for the hyphen.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    pages, scanned = [], []
    with pypdfium2.PdfDocument(path) as document:
        for number, page in enumerate(document, start=1):
            pages.append(list(_lines(page.get_textpage(), number)))
            if not pages[-1] and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                scanned.append(number)
            page.close()
    if not any(pages):
        raise InputError(
            path.name, None, "the PDF has no text; if it is a scan, run OCR on it first"
        )
    if scanned:
        notice = f"{len(scanned):,} page(s), such as page {scanned[0]}, have a picture but no text"
        warnings.warn(f"{notice}; a scan needs OCR", stacklevel=1)
    for number, (page_number, text) in enumerate(paragraphs(pages), start=1):
        yield Block(text, number, {"page": page_number})


def _lines(text: Any, page: int) -> Iterator[Line]:
    # One character for each index, which `get_text_range` does not promise.
    codes = (raw.FPDFText_GetUnicode(text, i) for i in range(text.count_chars()))
    characters = "".join(chr(x) if 0 < x < 0x110000 else " " for x in codes)
    for found in _LINE.finditer(characters):
        if content := found[0].strip():
            first = found.start() + found[0].index(content)
            left = text.get_charbox(first, loose=True)[0]
            right = text.get_charbox(first + len(content) - 1, loose=True)[2]
            # A note's mark or a drop cap may stand at either end.
            middle = first + len(content[: len(content) // 2 + 1].rstrip()) - 1
            _, bottom, _, top = text.get_charbox(middle, loose=True)
            words = re.sub("[\x02\ufffe]", "\xad", " ".join(content.split()))
            whole = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield Line(whole, page, left, right, bottom, max(top - bottom, 1))
