"""Users' files as a stream of records.

A reader yields the error of a bad record, so that it can go on, and raises that of a bad file.
"""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from .._turkish.spelling import is_visible
from .columns import listed, name_key
from .cupt import parse_sentence
from .decoding import STDIN, find_fault, name_of, read_blocks, read_lines
from .errors import InputError
from .inputs import ReadOptions, format_of
from .json_lines import read_objects
from .record import Record
from .tables import find_header, likely_names, read_table, sample_lines

Items = Iterator[Record | InputError]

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
) -> Iterator[Record]:
    """The records that have text. Errors are raised, unless `on_error` takes them."""
    for path in files:
        for item in _read_file(path, options):
            if isinstance(item, Record):
                if item.sentence is not None or is_visible(item.text):
                    yield item
            elif on_error is None:
                raise item
            else:
                on_error(item)


def _read_file(path: Path, options: ReadOptions) -> Items:
    name = name_of(path)
    lines = read_lines(path, options.encoding)
    try:
        match options.format or format_of(path):
            case "text":
                yield from _read_text(lines, name, options.paragraphs)
            case "csv" | "tsv":
                yield from _read_csv(lines, name, options.column)
            case "jsonl":
                yield from _read_jsonl(lines, name, options.column)
            case "cupt" | "conllu":
                yield from _read_cupt(lines, name)
            case "spacy":
                yield from _read_docbin(path, name)
    except InputError as error:
        yield error


def _read_text(lines: Iterator[str], name: str, paragraphs: bool) -> Items:
    singles = ((number, [line.rstrip("\n")]) for number, line in enumerate(lines, start=1))
    for number, block in read_blocks(lines) if paragraphs else singles:
        text = "\n".join(block)
        yield find_fault(text, name, number) or Record(_composed(text), name, number)


def _read_csv(lines: Iterator[str], name: str, column: str | None) -> Items:
    sample, lines = sample_lines(lines)
    header = find_header(sample, set().union(*_wanted_keys(column)))
    if header is None:
        if fault := find_fault("".join(sample), name, 1):
            raise fault
        if names := likely_names(sample):
            raise InputError(name, None, _no_text_column(names, column))
        return
    key = _text_column(header.names, column, name, header.line)
    for row in read_table(lines, header, name):
        yield row if isinstance(row, InputError) else _record(*row, key, name)


def _read_jsonl(lines: Iterator[str], name: str, column: str | None) -> Items:
    for item in read_objects(lines, name):
        if isinstance(item, InputError):
            yield item
            continue
        number, fields = item
        try:
            yield _record(number, fields, _text_column(list(fields), column, name, number), name)
        except InputError as error:
            yield error


def _read_cupt(lines: Iterator[str], name: str) -> Items:
    for number, block in read_blocks(lines):
        try:
            sentence = parse_sentence(block, number, name)
        except InputError as error:
            yield error
        else:
            yield Record(sentence.text, name, number, sentence=sentence)


def _read_docbin(path: Path, name: str) -> Items:
    try:
        data = sys.stdin.buffer.read() if path == STDIN else path.read_bytes()
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), start=1):
            record = Record(doc.text, name, number, doc_bytes=doc.to_bytes())
            yield find_fault(record.text.replace("\n", " "), name, number) or record
    except OSError as error:
        raise InputError(name, None, error.strerror or str(error)) from error
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(name, None, "this is not a spaCy DocBin, or it is damaged") from error


def _record(line: int, fields: dict[str, Any], key: str, name: str) -> Record | InputError:
    text = fields.pop(key)
    if not isinstance(text, str | None):
        return InputError(name, line, f"the field {key!r} must hold a string")
    return Record(_composed(text or ""), name, line, fields)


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
