"""A Word file's paragraphs: the body's, in tables and text boxes too, and then the notes'."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..block import Block
from .archives import open_archive

_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
# A tracked deletion, and the second copy that Word keeps of a text box.
_LEFT_OUT = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    open_archive(path).close()
    main: Any = OpcPackage.open(str(path)).main_document_part
    notes = [x.target_part for kind in _NOTES for x in main.rels.values() if x.reltype == kind]
    roots = [main.element, *(parse_xml(part.blob) for part in notes)]
    texts = (text for root in roots for text in _paragraphs(root) if text)
    return (Block(text, number, {}) for number, text in enumerate(texts, start=1))


def _paragraphs(root: Any) -> Iterator[str]:
    """`Paragraph.text` would miss tracked insertions, fields and content controls."""
    for element in list(root.iter(*_LEFT_OUT)):
        element.clear()
    for paragraph in root.iter(_PARAGRAPH):
        runs = (x for x in paragraph.iter(_RUN) if next(x.iterancestors(_PARAGRAPH)) is paragraph)
        yield "".join(run.text for run in runs).strip()
