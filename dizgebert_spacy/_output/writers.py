"""From tagged records to bytes. No writer keeps a Doc once it has asked for the next."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from typing import BinaryIO

from spacy.tokens import DocBin

from .._formats.record import Tagged
from .._formats.terminal import without_controls
from .._rendering.displacy import render
from .cupt import cupt_chunks
from .formats import OutputFormat
from .json_lines import jsonl_chunks
from .table import csv_chunks
from .text import text_chunks

_PAGE_START = """<!DOCTYPE html>
<html lang="tr">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Deyimler</title>
<style>
body { font: 17px/1.5 system-ui, sans-serif; max-width: 55em; margin: 2em auto; padding: 0 1em; }
h2 { font-size: 1em; color: #555; border-bottom: 1px solid #ccc; overflow-wrap: anywhere; }
</style>
</head>
<body>
"""


def write_tagged(
    results: Iterable[Tagged], format: OutputFormat, stream: BinaryIO, *, colour: bool = False
) -> None:
    on_terminal = stream.isatty()
    if format == "spacy":
        if on_terminal:
            raise ValueError("a DocBin is not text; give --output FILE.spacy")
        docs = DocBin(store_user_data=True, docs=(result.doc for result in results))
        stream.write(docs.to_bytes())
        return
    writers: dict[str, Callable[[Iterable[Tagged]], Iterator[str]]] = {
        "text": partial(text_chunks, colour=colour),
        "jsonl": jsonl_chunks,
        "csv": csv_chunks,
        "cupt": cupt_chunks,
        "html": _html_chunks,
    }
    if format != "cupt":
        # Only cupt has a use for a block of comments without words.
        results = (result for result in results if result.record.text)
    for chunk in writers[format](results):
        stream.write((without_controls(chunk) if on_terminal and not colour else chunk).encode())


def _html_chunks(results: Iterable[Tagged]) -> Iterator[str]:
    yield _PAGE_START
    file = None
    for result in results:
        if result.record.file != file:
            file = result.record.file
            yield f"<h2>{escape(file)}</h2>\n"
        yield render(result.doc, spans_key=result.spans_key) + "\n"
    yield "</body>\n</html>\n"
