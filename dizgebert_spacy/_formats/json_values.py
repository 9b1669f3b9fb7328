"""JSON lines, and the items of a JSON array, read as a stream."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any, TextIO

from .decoding import find_fault, lines_of, name_of, open_text
from .errors import InputError
from .limits import DEEPEST_JSON, LONGEST_RECORD, MOST_BLANK_LINES, TOO_LONG

Values = Iterator[tuple[int, dict[str, Any] | str] | InputError]

_SPACE = re.compile(r"\s*")
_EXPECTED = "the file needs one object a line, or one array of them"
_TOO_DEEP = f"the JSON is nested deeper than the limit of {DEEPEST_JSON} levels"


def read_values(path: Path, encoding: str | None = None) -> Values:
    """Each object or string with the number of its line, or with its number in the array."""
    name = name_of(path)
    with open_text(path, encoding) as text:
        start: list[str] = []
        while len(start) < MOST_BLANK_LINES and ((x := text.read(1)).isspace() or x == "\ufeff"):
            start.append(x)
        if x == "[":
            try:
                yield from _items(text, name)
            except InputError as error:
                cause = f"{error.args[2]}; the rest of the file was not read"
                raise InputError(name, None, cause) from None
        else:
            lines = lines_of(text, name)
            first = x if x == "\n" else x + next(lines, "")
            yield from _lines(chain(["\n"] * start.count("\n"), [first], lines), name)


def _lines(lines: Iterable[str], name: str) -> Values:
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            yield find_fault(line, name, number) or _checked(json.loads(line), line, name, number)
        except RecursionError:
            yield InputError(name, number, _TOO_DEEP)
        except ValueError as error:
            cause = f"not valid JSON ({getattr(error, 'msg', error)}); {_EXPECTED}"
            yield InputError(name, number, cause)


def _items(text: TextIO, name: str) -> Values:
    """The text after the opening bracket. The buffer always has room for the longest item."""
    buffer, at, decode = "", 0, json.JSONDecoder().raw_decode
    for number in count(1):
        if len(buffer) - at < 2 * LONGEST_RECORD and (more := text.read(2 * LONGEST_RECORD)):
            buffer, at = buffer[at:] + more, 0
        start = at = _after_space(buffer, at)
        if not (number == 1 and buffer.startswith("]", at)):
            try:
                value, at = decode(buffer, start)
            except RecursionError:
                raise InputError(name, None, f"item {number}: {_TOO_DEEP}") from None
            except ValueError as error:
                cause = f"item {number} is not valid JSON ({getattr(error, 'msg', error)})"
                may_be_long = len(buffer) - start > LONGEST_RECORD
                raise InputError(name, None, cause + f", or {TOO_LONG}" * may_be_long) from None
            item = buffer[start:at]
            found = find_fault(item, name, number) or _checked(value, item, name, number)
            yield found.of_item(number) if isinstance(found, InputError) else found
        at = _after_space(buffer, at) + 1
        if buffer[at - 1 : at] == "]" and not buffer[at:].strip():
            return
        if buffer[at - 1 : at] != ",":
            raise InputError(name, None, f"not valid JSON after item {number}; {_EXPECTED}")


def _after_space(buffer: str, at: int) -> int:
    return _SPACE.match(buffer, at).end()  # type: ignore[union-attr]


def _checked(value: Any, source: str, name: str, number: int) -> Any:
    if not isinstance(value, dict | str | None):
        return InputError(name, number, "expected a JSON object, in braces, or a string")
    if source.count("[") + source.count("{") > DEEPEST_JSON and _is_too_deep(value):
        return InputError(name, number, _TOO_DEEP)
    if "\\u" in source and re.search("[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)):
        return InputError(name, number, "a \\u escape stands for half a character")
    return number, "" if value is None else value


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_JSON):
        nested = (
            x.values() if isinstance(x, dict) else x for x in level if isinstance(x, dict | list)
        )
        level = list(chain.from_iterable(nested))
    return any(isinstance(x, dict | list) for x in level)
