"""From a file's bytes to its lines."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from .errors import InputError

STDIN = Path("-")
LONGEST_RECORD = 1_000_000  # characters

_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1254"]  # Of those that fit, the first wins.
_UTF8_TURKISH_LETTER = re.compile("|".join("çğıöşü").encode())
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_ENCODING_HINT = "if the file is text, save it as UTF-8 or give --encoding"
_MARK_ERRORS = "dizgebert_spacy.mark"

# A bad byte becomes a lone surrogate, so that the error can wait for its line and record.
codecs.register_error(_MARK_ERRORS, lambda error: ("\udcff", error.end))


def name_of(path: Path) -> str:
    """The path as text that any output can hold."""
    return "<stdin>" if path == STDIN else str(path).encode(errors="replace").decode()


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Lines ending in "\\n", of which `find_fault` must see each: some stand for bad ones."""
    try:
        with ExitStack() as stack:
            stream: Any = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            )
            if path.suffix.lower() == ".gz":
                stream = stack.enter_context(gzip.open(stream))
            sample = stream.read(_SAMPLE_BYTES)
            encoding = encoding or _guess_encoding(sample, name_of(path))
            whole = io.BufferedReader(_Rewound(sample, stream))
            yield from _bounded_lines(io.TextIOWrapper(whole, encoding, _MARK_ERRORS))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(name_of(path), None, f"the gzip data is damaged ({error})") from error
    except OSError as error:
        raise InputError(name_of(path), None, error.strerror or str(error)) from error
    except UnicodeError as error:
        raise InputError(name_of(path), 1, f"{error}; check --encoding") from error


def find_fault(text: str, name: str, first_line: int) -> InputError | None:
    """Why the lines of one record cannot be used, if they cannot."""
    if found := _NOT_TEXT.search(text):
        line = first_line + text.count("\n", 0, found.start())
        what = "a NUL byte" if found[0] == "\0" else "a byte that does not fit the file's encoding"
        return InputError(name, line, f"{what}; {_ENCODING_HINT}")
    if len(text) - text.endswith("\n") > LONGEST_RECORD:
        cause = f"the record is longer than the limit of {LONGEST_RECORD:,} characters; split it"
        return InputError(name, first_line, cause)
    return None


def read_blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The runs of lines between blank ones, each with the number of its first line.

    A run ends as soon as it is too long for `find_fault`, and its rest is passed over.
    """
    block: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, start=1):
        if line.strip() and size <= LONGEST_RECORD + 1:
            start = start if block else number
            block.append(line.rstrip("\r\n"))
            size += len(block[-1]) + 1
        if block and (not line.strip() or size > LONGEST_RECORD + 1):
            yield start, block
            block = []
        if not line.strip():
            size = 0
    if block:
        yield start, block


def _guess_encoding(sample: bytes, name: str) -> str:
    end = len(sample)
    if end == _SAMPLE_BYTES:
        # Stop between two characters, in UTF-8 and UTF-16 alike.
        end = next((i for i in range(end - 2, 0, -2) if sample[i : i + 2].isascii()), end)
    # By default, a few words rich in Turkish letters count as noise.
    matches = from_bytes(
        sample[:end], cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    )
    if not matches:
        cause = f"this is not UTF-8, UTF-16 or Windows-1254; {_ENCODING_HINT}"
        raise InputError(name, None, cause)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index)
    if encoding == "cp1254" and _UTF8_TURKISH_LETTER.search(sample):
        cause = "UTF-8 is mixed with other bytes; --encoding utf-8 names the lines that hold them"
        raise InputError(name, None, cause)
    return encoding


def _bounded_lines(text: io.TextIOWrapper) -> Iterator[str]:
    limit = LONGEST_RECORD + 2  # with a byte-order mark and a line break
    while line := text.readline(limit):
        # Joined files have a byte-order mark at the start of each part.
        yield line.removeprefix("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(limit)


class _Rewound(io.RawIOBase):
    """A stream with what was read from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        # A terminal would wait for a second end of input.
        self._rest = rest if len(head) == _SAMPLE_BYTES else io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)
