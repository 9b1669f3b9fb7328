"""Output files appear whole or not at all, and never in place of an input."""

import os
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .decoding import STDIN

PARTIAL_SUFFIX = ".partial"


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written."""
    if output.is_dir():
        raise ValueError(f"{output} is a folder; give --output the name of a file")
    if not output.parent.is_dir():
        raise ValueError(f"{output}: the folder {output.parent} does not exist")
    if output.is_file() and any(_is_same_file(output, path) for path in inputs):
        raise ValueError(f"{output} is also an input; give --output another name")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and move the result there if nothing was raised."""
    if path.exists() and not path.is_file():
        # A pipe or a device such as /dev/null must not be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def _is_same_file(output: Path, path: Path) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except OSError:
        return False
    return os.path.samestat(output.stat(), status)
