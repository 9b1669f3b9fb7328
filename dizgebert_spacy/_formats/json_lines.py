"""One JSON object a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from .decoding import find_fault
from .errors import InputError


def read_objects(
    lines: Iterable[str], name: str
) -> Iterator[tuple[int, dict[str, Any]] | InputError]:
    """Each object with the number of its line."""
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield find_fault(line, name, number) or _parse(line, name, number)


def _parse(line: str, name: str, number: int) -> tuple[int, dict[str, Any]] | InputError:
    if line.lstrip().startswith("["):
        return InputError(name, number, "this is a JSON array; each line needs one object instead")
    try:
        value = json.loads(line)
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return InputError(name, number, "a \\u escape stands for half a character")
    except (ValueError, RecursionError) as error:
        detail = getattr(error, "msg", error)
        return InputError(name, number, f"not valid JSON ({detail}); each line needs one object")
    if not isinstance(value, dict):
        return InputError(name, number, "each line needs one JSON object, in braces")
    return number, value
