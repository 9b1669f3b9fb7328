"""Word files, PDFs, subtitles, workbooks, web pages and e-books.

Their libraries hold a document whole, in code that no check of ours can stop. So they
run in a process of their own, with limits on its memory and time.
"""

import atexit
import pickle
import subprocess
import sys
import threading
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..decoding import STDIN, name_of
from ..errors import InputError
from ..limits import DOCUMENT_MEMORY, DOCUMENT_SECONDS, MEGABYTE

_lock = threading.Lock()


def read_document(path: Path, kind: str, encoding: str | None = None) -> list[Any]:
    """Its `Block`s, or for a workbook each sheet's name and rows."""
    name = name_of(path)
    if path == STDIN or (path.exists() and not path.is_file()):
        raise InputError(name, None, f"{kind} input must be a file, not a pipe")
    try:
        seconds = DOCUMENT_SECONDS * (1 + path.stat().st_size / MEGABYTE)
    except OSError as error:
        raise InputError(name, None, error.strerror or str(error)) from error
    try:
        content, cause, notices = _ask((path.absolute(), kind, encoding, seconds))
    except (EOFError, OSError, pickle.UnpicklingError):
        cause = (
            f"reading it went past the limit of {DOCUMENT_MEMORY // MEGABYTE:,} MB of memory or "
            f"{seconds:.0f} seconds; it may be damaged"
        )
    if cause:
        raise InputError(name, None, cause)
    for notice in notices:
        warnings.warn(f"{name}: {notice}", stacklevel=1)
    return content


def _ask(request: tuple[Any, ...]) -> Any:
    with _lock:
        worker = _worker()
        try:
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except BaseException:
            _stop(worker)
            _worker.cache_clear()
            raise


@cache
def _worker() -> Any:
    # -P keeps modules in the user's folder from being imported.
    command = [sys.executable, "-P", "-m", f"{__name__}.worker"]
    pipe = subprocess.PIPE
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    atexit.register(_stop, worker)
    return worker


def _stop(worker: Any) -> None:
    worker.kill()
    with suppress(OSError), worker:  # which closes its pipes
        worker.wait()
