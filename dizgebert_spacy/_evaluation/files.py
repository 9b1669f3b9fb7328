"""Benchmark files: tables with named columns, and DocBins."""

import ast
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .._formats.columns import listed, name_key
from .._formats.decoding import name_of, read_lines
from .._formats.errors import InputError
from .._formats.tables import find_header, likely_names, read_table, sample_lines

_Item = TypeVar("_Item")


def read_items(
    path: Path, columns: Sequence[str], parse: Callable[[dict[str, str]], _Item | None]
) -> list[_Item]:
    """A table's rows, parsed. `parse` gives None for a row that the protocol leaves out."""
    name = name_of(path)
    sample, lines = sample_lines(read_lines(path))
    header = find_header(sample, [name_key(column) for column in columns])
    present = header.names if header else likely_names(sample)
    spelled = {name_key(x): x for x in present}
    if header is None or any(name_key(column) not in spelled for column in columns):
        cause = f"the columns {listed(list(columns))} are needed, and it has {listed(present)}"
        raise InputError(name, None, cause)
    items = []
    for row in read_table(lines, header, name):
        if isinstance(row, InputError):
            raise row
        line, cells = row
        try:
            items.append(parse({x: cells[spelled[name_key(x)]].strip() for x in columns}))
        except ValueError as error:
            raise InputError(name, line, str(error)) from None
    return [item for item in items if item is not None]


def list_cell(row: dict[str, str], column: str, kind: type) -> list[Any]:
    """A cell that holds a Python list literal."""
    try:
        items = ast.literal_eval(row[column])
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        items = None
    if not isinstance(items, list) or not all(type(x) is kind and x != "" for x in items):
        example = "[0, 1]" if kind is int else "['a', 'b'], without empty items"
        raise ValueError(f"{column} must be a list such as {example}")
    return items


def read_docs(path: Path) -> Iterator[Doc]:
    stored = path.read_bytes()
    try:
        docs = DocBin().from_bytes(stored)
    except ValueError:
        raise ValueError(f"{path} is not a DocBin (a .spacy file).") from None
    return docs.get_docs(Vocab())
