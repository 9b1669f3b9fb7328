"""A web page's blocks of visible text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from ..block import Block
from ..decoding import read_whole
from ..errors import InputError
from ..limits import DEEPEST_HTML

_LONGEST_PAGE = 100_000_000  # characters
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "button",
        "caption",
        "center",
        "dd",
        "details",
        "dialog",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
        "li",
        "main",
        "nav",
        "ol",
        "option",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "textarea",
        "th",
        "tr",
        "ul",
    ]
)
_UNSEEN = frozenset(
    ["head", "script", "style", "template", "noscript", "svg", "iframe", "object", "rt"]
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_CHAPTERS = ("h1", "h2")
# The elements that no other tag closes, and so pile up. Parsing them takes quadratic time.
_NESTING = re.compile(r"<(/?)(?:div|table|ul|ol|dl|blockquote|section|article)\b", re.IGNORECASE)
_LONGEST_CHAPTER_NAME = 100
# XHTML may close any element in its own tag. Read as HTML, a `<title/>` would swallow the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*)(\s[^<>]*)?/>", re.IGNORECASE)


def read(path: Path, encoding: str | None) -> Iterator[Block]:
    blocks = visible_blocks(read_whole(path, encoding, _LONGEST_PAGE), path.name)
    chapter = ""
    for number, (tag, text) in enumerate(blocks, start=1):
        chapter = chapter_name(text) if tag in _CHAPTERS else chapter
        yield Block(text, number, {"chapter": chapter} if chapter else {})


def chapter_name(heading: str) -> str:
    name = " ".join(heading.split())
    return name if len(name) <= _LONGEST_CHAPTER_NAME else name[:_LONGEST_CHAPTER_NAME] + "…"


def visible_blocks(page: str, name: str) -> Iterator[tuple[str, str]]:
    """Each text with the tag of the block that holds it. Two line breaks also end a block."""
    page = _SELF_CLOSED.sub(r"<\1\2></\1>", page)
    _check_depth(page, name)
    parts: list[str] = []
    open_tags = ["body"]
    waiting: list[Any] = [LexborHTMLParser(page).root]  # None closes a block
    while waiting:
        node = waiting.pop()
        if node is None or (node.tag in _BLOCKS and _is_seen(node)):
            for text in re.split(r"\n\s*\n", "".join(parts)):
                if lines := [" ".join(x.split()) for x in text.split("\n") if x.strip()]:
                    yield open_tags[-1], "\n".join(lines)
            parts = []
            if node is None:
                open_tags.pop()
                continue
            open_tags.append(node.tag)
            waiting.append(None)
        if node.tag == "-text":
            text = node.text_content or ""
            parts.append(text if open_tags[-1] == "pre" else text.replace("\n", " "))
        elif node.tag == "br":
            parts.append("\n")
        elif node.is_element_node and _is_seen(node):
            waiting += reversed(list(node.iter(include_text=True)))


def _is_seen(node: Any) -> bool:
    attributes = node.attributes
    is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or "")
    return not (is_hidden or node.tag in _UNSEEN)


def _check_depth(page: str, name: str) -> None:
    depth = 0
    for tag in _NESTING.finditer(page):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > DEEPEST_HTML:
            cause = f"its elements are nested deeper than the limit of {DEEPEST_HTML:,} levels"
            raise InputError(name, None, cause)
