"""Output files appear whole or not at all, and never in place of a user's own."""

import errno
import os
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from stat import S_ISREG
from typing import IO, Any, BinaryIO

from .decoding import STDIN
from .inputs import refuse_url
from .own_outputs import may_be_replaced, stamp

PARTIAL_SUFFIX = ".partial"

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def check_output(output: Path | None, inputs: Iterable[Path], *, force: bool = False) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written.

    output: None for standard output.
    """
    name = output or "standard output"
    if any(is_output(path, output) for path in inputs):
        raise ValueError(f"{name} is also an input; give --output another name")
    if output is None or _is_stream(output):
        return
    refuse_url(output)
    if output.is_dir():
        raise ValueError(f"{output} is a folder; give --output the name of a file")
    if not output.parent.is_dir():
        raise ValueError(f"{output}: the folder {output.parent} does not exist")
    if output.exists() and not force and not may_be_replaced(output):
        raise ValueError(f"{output} has content that dizgebert did not write; --force replaces it")


def is_output(path: Path, output: Path | None) -> bool:
    """Whether `path` is the regular file that the results go to."""
    read, written = _status(sys.stdin if path == STDIN else path), _status(output or sys.stdout)
    return bool(read and written and S_ISREG(read.st_mode) and os.path.samestat(read, written))


@contextmanager
def open_output(path: Path | None, *, is_binary: bool = False) -> Iterator[BinaryIO]:
    """A file is written beside `path`, and moved there if nothing was raised."""
    try:
        if path is None:
            if is_binary and sys.stdout.isatty():
                raise ValueError("this format is not text; give --output FILE")
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif _is_stream(path):
            with path.open("ab") as stream:
                yield stream
        else:
            with _whole_file(path) as stream:
                yield stream
    except OSError as error:
        is_ours = str(error.filename).endswith(PARTIAL_SUFFIX)
        if is_ours or (error.filename is None and error.errno in _WRITE_ERRORS):
            error.filename = str(path or "standard output")
        raise


@contextmanager
def _whole_file(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        stamp(partial)
        try:
            partial.replace(target)
        except PermissionError:
            others = (target.with_stem(f"{target.stem} ({n})") for n in count(2))
            kept = partial.rename(next(x for x in others if not x.exists()))
            raise ValueError(
                f"{path} cannot be replaced, perhaps since it is open; the result is in {kept}"
            ) from None
    finally:
        partial.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or a name such as /dev/stdout for a file that the shell has opened."""
    while path.is_symlink() and path.exists() and not _is_descriptor(path):
        path = path.parent / path.readlink()
    return path.exists() and not path.is_dir() and (_is_descriptor(path) or not path.is_file())


def _is_descriptor(path: Path) -> bool:
    folder = path.parent.resolve()
    return folder.name == "fd" and folder.parts[1] in ("dev", "proc")


def _status(file: Path | IO[Any]) -> os.stat_result | None:
    try:
        return file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
