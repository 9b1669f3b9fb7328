"""A PDF's paragraphs, without running heads and page numbers."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from ..block import Block
from ..errors import InputError
from .page_layout import line_spacing, paragraphs
from .page_lines import page_lines
from .running_heads import running_heads

_LONGEST_STAMP = 40  # characters, such as a scanner's name


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    pages, pictured = [], []
    with pypdfium2.PdfDocument(path) as document:
        for number, page in enumerate(document, start=1):
            pages.append(list(page_lines(page, number)))
            if any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(number)
            page.close()
    spacing = line_spacing(pages)
    heads, asides = running_heads(pages, spacing)
    bodies = [[x for x in page if x not in heads] for page in pages]
    if not any(bodies):
        raise InputError(
            path.name, None, "the PDF has no text; if it is a scan, run OCR on it first"
        )
    if scanned := [n for n in pictured if sum(len(x.text) for x in bodies[n - 1]) < _LONGEST_STAMP]:
        notice = f"{len(scanned):,} page(s), such as page {scanned[0]}, have a picture"
        warnings.warn(f"{notice} but little or no text; a scan needs OCR", stacklevel=1)
    lines = [line for body in bodies for line in body]
    for number, (page_number, text) in enumerate(paragraphs(lines, asides, spacing), start=1):
        yield Block(text, number, {"page": page_number})
