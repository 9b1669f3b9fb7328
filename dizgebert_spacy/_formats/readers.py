"""Users' files as a stream of records.

A reader yields the error of a bad record, so that it can go on, and raises that of a bad file.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from .._turkish.spelling import is_visible
from .block import Block, Place
from .columns import listed, name_key
from .cupt import parse_sentence
from .decoding import find_fault, name_of, read_blocks, read_lines
from .docbin import read_docbin
from .documents import read_document
from .errors import InputError
from .inputs import InputFormat, ReadOptions, format_of
from .json_values import read_values
from .plain_text import SAMPLE_LINES, is_double_spaced, wrap_width, wrapped_paragraphs
from .record import Record
from .tables import read_tables

Notify = Callable[[str], None]
Items = Iterator[Record | InputError]

_LONGEST_SAMPLE_LINE = 10_000  # It shows that nothing was wrapped.
# A column with a name from the first set wins over one from the second.
_TEXT_KEYS = (
    {"text", "texts", "metin", "metinler", "sentence", "sentences", "cumle", "cumleler", "tumce"},
    {"content", "icerik", "body", "fulltext", "paragraph", "paragraf", "yazi", "tweet"}
    | {"comment", "yorum", "review", "message", "mesaj", "ileti"},
)


def read_records(
    files: Iterable[Path],
    options: ReadOptions,
    on_error: Callable[[InputError], None] | None = None,
    notify: Notify = lambda notice: None,
) -> Iterator[Record]:
    """The records that have text. Errors are raised, unless `on_error` takes them."""
    wrapped: list[str] = []

    def on_wrapped(name: str) -> None:
        if not wrapped:
            notify(f"reading hard-wrapped text such as {name} as paragraphs; --lines stops that")
        wrapped.append(name)

    for path in files:
        for item in _read_file(path, options, notify, on_wrapped):
            if isinstance(item, Record):
                if item.sentence is not None or is_visible(item.text):
                    yield item
            elif on_error is None:
                raise item
            else:
                on_error(item)


def _read_file(path: Path, options: ReadOptions, notify: Notify, on_wrapped: Notify) -> Items:
    name = name_of(path)
    try:
        match kind := options.format or format_of(path):
            case "text":
                yield from _read_text(read_lines(path, options.encoding), name, options, on_wrapped)
            case "csv" | "tsv" | "workbook":
                yield from _read_tables(path, kind, options, notify)
            case "jsonl" | "json":
                yield from _read_json(path, name, options)
            case "cupt" | "conllu":
                yield from _read_cupt(read_lines(path, options.encoding), name)
            case "spacy":
                yield from _read_docbin(path, name)
            case _:
                yield from _of_blocks(read_document(path, kind, options.encoding), name)
    except InputError as error:
        yield error


def _read_text(lines: Iterator[str], name: str, options: ReadOptions, on_wrapped: Notify) -> Items:
    sample: list[str] = []
    for line in islice(lines, SAMPLE_LINES):
        sample.append(line)
        if len(line) > _LONGEST_SAMPLE_LINE:
            break
    lines = chain(sample, lines)
    if options.paragraphs:
        blocks = read_blocks(lines)
    elif not options.lines and (width := wrap_width(sample)):
        on_wrapped(name)
        blocks = wrapped_paragraphs(lines, width, double_spaced=is_double_spaced(sample))
    else:
        blocks = ((n, [x.rstrip("\n")]) for n, x in enumerate(lines, start=1) if not x.isspace())
    for number, block in blocks:
        text = "\n".join(block)
        yield find_fault(text, name, number) or Record(_composed(text), name, number)


def _read_tables(path: Path, kind: InputFormat, options: ReadOptions, notify: Notify) -> Items:
    keys = set().union(*_wanted_keys(options.column))
    tables = read_tables(
        path, kind, lambda cell: name_key(cell) in keys, options.encoding, needs_header=True
    )
    for table in tables:
        if table.header is None:
            error = table.error(None, _no_text_column(table.likely_names, options.column))
            if any(x.header for x in tables):
                notify(f"left out {error}")
            elif table.likely_names:
                raise error
            continue
        try:
            key = _text_column(table.header[1], options.column, table.name, table.header[0])
        except InputError as ambiguous:
            yield table.error(*ambiguous.args[1:])
            continue
        place: Place = {"sheet": table.sheet} if table.sheet else {}
        for row in table.named_rows():
            yield row if isinstance(row, InputError) else _record(*row, key, table.name, place)


def _read_json(path: Path, name: str, options: ReadOptions) -> Items:
    for item in read_values(path, options.encoding):
        if isinstance(item, InputError):
            yield item
            continue
        number, value = item
        if isinstance(value, str):
            yield Record(_composed(value), name, number)
            continue
        try:
            key = _text_column(list(value), options.column, name, number)
            yield _record(number, value, key, name, {})
        except InputError as error:
            yield error


def _of_blocks(blocks: Iterable[Block], name: str) -> Items:
    for text, number, place in blocks:
        fault = find_fault(text, name, number)
        yield fault.of_item(number) if fault else Record(_composed(text), name, number, place=place)


def _read_cupt(lines: Iterator[str], name: str) -> Items:
    for number, block in read_blocks(lines):
        try:
            sentence = parse_sentence(block, number, name)
        except InputError as error:
            yield error
        else:
            yield Record(sentence.text, name, number, sentence=sentence)


def _read_docbin(path: Path, name: str) -> Items:
    for number, doc in enumerate(read_docbin(path), start=1):
        fault = find_fault(text := doc.text, name, number)
        yield (
            fault.of_item(number) if fault else Record(text, name, number, doc_bytes=doc.to_bytes())
        )


def _record(
    line: int, fields: dict[str, Any], key: str, name: str, place: Place
) -> Record | InputError:
    text = fields.pop(key)
    if not isinstance(text, str | None):
        return InputError(name, line, f"the field {key!r} must hold a string")
    return Record(_composed(text or ""), name, line, fields, place=place)


def _composed(text: str) -> str:
    # The tokenizer leaves punctuation on a word that ends in a decomposed letter.
    return unicodedata.normalize("NFC", text)


def _wanted_keys(column: str | None) -> tuple[set[str], ...]:
    return _TEXT_KEYS if column is None else ({name_key(column)},)


def _text_column(names: list[str], column: str | None, name: str, line: int) -> str:
    if column is not None and names.count(column) == 1:
        return column
    for keys in _wanted_keys(column):
        found = [candidate for candidate in names if name_key(candidate) in keys]
        if len(found) == 1:
            return found[0]
        if found:
            cause = f"several columns may hold the text; choose with --column from {listed(names)}"
            raise InputError(name, line, cause)
    raise InputError(name, line, _no_text_column(names, column))


def _no_text_column(names: list[str], column: str | None) -> str:
    wanted = "text, metin or cümle" if column is None else repr(column)
    return f"no column or field is named {wanted}; choose with --column from {listed(names)}"
