"""From tagged records to bytes, in two steps, since only the first can run beside the model."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from html import escape
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from spacy.tokens import DocBin

from .._formats.cupt import HEADER
from .._formats.record import Tagged
from .._formats.terminal import without_controls
from .._rendering.marked_text import key_and_style, marked_paragraph
from .cupt import cupt_text
from .formats import OutputFormat
from .json_lines import json_line
from .spreadsheets import Rows, write_csv, write_xlsx
from .table import COLUMNS, table_rows
from .text import readable_text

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


class Writer(NamedTuple):
    extract: Callable[[Tagged], Any]  # gives plain values, which keep no Doc
    write: Callable[[Iterable[Any], BinaryIO], None]


def writer_for(
    format: OutputFormat, *, colour: bool = False, short_names: Mapping[str, str] = {}
) -> Writer:
    """short_names: What a page shows in place of each file's path."""
    writers = {
        "text": Writer(partial(readable_text, colour=colour), partial(_write_text, raw=colour)),
        "jsonl": Writer(json_line, _write_text),
        "csv": Writer(table_rows, partial(_write_table, write_csv)),
        "xlsx": Writer(table_rows, partial(_write_table, write_xlsx)),
        "cupt": Writer(cupt_text, _write_cupt),
        "spacy": Writer(_docbin, _write_docbin),
        "html": Writer(_html, partial(_write_html, short_names)),
    }
    return writers[format]


def _write_text(chunks: Iterable[str], stream: BinaryIO, *, raw: bool = False) -> None:
    is_escaped = stream.isatty() and not raw
    for chunk in chunks:
        stream.write((without_controls(chunk) if is_escaped else chunk).encode())


def _write_table(write: Callable[..., None], rows: Iterable[Rows], stream: BinaryIO) -> None:
    write(COLUMNS, chain.from_iterable(rows), stream)


def _write_cupt(chunks: Iterable[str], stream: BinaryIO) -> None:
    _write_text(chain([HEADER], chunks), stream)


def _docbin(result: Tagged) -> DocBin:
    return DocBin(store_user_data=True, docs=[result.doc] if result.record.text else [])


def _write_docbin(parts: Iterable[DocBin], stream: BinaryIO) -> None:
    docs = DocBin(store_user_data=True)
    for part in parts:
        docs.merge(part)
    stream.write(docs.to_bytes())


def _html(result: Tagged) -> tuple[str, str]:
    return result.record.file, marked_paragraph(result.doc, result.spans_key)


def _write_html(
    short_names: Mapping[str, str], parts: Iterable[tuple[str, str]], stream: BinaryIO
) -> None:
    _write_text([_PAGE_START, key_and_style()], stream)
    previous = None
    for file, paragraph in parts:
        heading = f"<h2>{escape(short_names.get(file, file))}</h2>\n" * (file != previous)
        _write_text([heading, paragraph, "\n"], stream)
        previous = file
    _write_text(["</body>\n</html>\n"], stream)
