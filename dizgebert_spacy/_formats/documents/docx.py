"""A Word file's paragraphs: the body's, in tables and text boxes too, and then the notes'."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..block import Block
from ..errors import InputError
from .archives import open_archive

_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_STRICT = b"http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"
_HIDDEN = f"{qn('w:rPr')}/{qn('w:vanish')}"
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
# A tracked deletion, and the second copy that Word keeps of a text box.
_LEFT_OUT = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    with open_archive(path) as archive:
        if _STRICT in archive.read("_rels/.rels"):
            cause = "it is a Strict Open XML document; save it as an ordinary Word document (.docx)"
            raise InputError(path.name, None, cause)
    main: Any = OpcPackage.open(str(path)).main_document_part
    notes = [x.target_part for kind in _NOTES for x in main.rels.values() if x.reltype == kind]
    roots = [main.element, *(parse_xml(part.blob) for part in notes)]
    texts = (text for root in roots for text in _paragraphs(root) if text)
    return (Block(text, number, {}) for number, text in enumerate(texts, start=1))


def _paragraphs(root: Any) -> Iterator[str]:
    """`Paragraph.text` would miss tracked insertions, fields and content controls."""
    hidden = [run for run in root.iter(_RUN) if _is_hidden(run)]
    for element in [*root.iter(*_LEFT_OUT), *hidden]:
        element.clear()
    for element in root.iter(qn("w:br")):
        element.attrib.clear()  # A page's or a column's break has no text; a line's has.
    carried: dict[Any, list[str]] = {}
    for paragraph in root.iter(_PARAGRAPH):
        runs = (x for x in paragraph.iter(_RUN) if next(x.iterancestors(_PARAGRAPH)) is paragraph)
        parts = carried.pop(paragraph, [])
        parts += (run.text for run in runs)
        following = next(paragraph.itersiblings(_PARAGRAPH, qn("w:tbl"), qn("w:sdt")), None)
        if _has_lost_its_mark(paragraph) and following is not None and following.tag == _PARAGRAPH:
            carried[following] = parts
        else:
            yield "".join(parts).strip()


def _is_hidden(element: Any) -> bool:
    vanish = element.find(_HIDDEN)
    return vanish is not None and vanish.get(qn("w:val")) not in ("0", "false", "off")


def _has_lost_its_mark(paragraph: Any) -> bool:
    properties = paragraph.find(qn("w:pPr"))
    if properties is None:
        return False
    marks = properties.iterfind(f"{qn('w:rPr')}/*")
    return _is_hidden(properties) or any(x.tag in _LEFT_OUT for x in marks)
