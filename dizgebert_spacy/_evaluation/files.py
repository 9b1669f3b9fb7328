"""Benchmark files: tables with named columns."""

import ast
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from .._formats.columns import listed, name_key
from .._formats.errors import InputError
from .._formats.tables import read_tables

_Item = TypeVar("_Item")


def read_items(
    path: Path, columns: Sequence[str], parse: Callable[[dict[str, str]], _Item | None]
) -> list[_Item]:
    """A table's rows, parsed. `parse` gives None for a row that the protocol leaves out."""
    keys = set(map(name_key, columns))
    [table] = read_tables(path, "csv", lambda cell: name_key(cell) in keys)
    spelled = {name_key(x): x for x in table.likely_names}
    if table.header is None or not keys.issubset(spelled):
        present = listed(table.likely_names)
        raise table.error(
            None, f"the columns {listed(list(columns))} are needed, and it has {present}"
        )
    items = []
    for row in table.named_rows():
        if isinstance(row, InputError):
            raise row
        line, cells = row
        try:
            items.append(parse({x: cells[spelled[name_key(x)]].strip() for x in columns}))
        except ValueError as error:
            raise table.error(line, str(error)) from None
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
