"""From a file's bytes to its lines."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from .errors import InputError
from .limits import GZIP_BYTES, LONGEST_RECORD, TOO_LONG, check_unpacked, count_blanks

STDIN = Path("-")

_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1254"]
_UTF8_TURKISH_LETTER = re.compile("|".join("çğıöşü").encode())
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_ENCODING_HINT = "if the file is text, save it as UTF-8 (or, for input texts, give --encoding)"
_MARK_ERRORS = "dizgebert_spacy.mark"

# A bad byte becomes a lone surrogate, so that the error can wait for its line and record.
codecs.register_error(_MARK_ERRORS, lambda error: ("\udcff", error.end))


def name_of(path: Path) -> str:
    """The path as text that any output can hold."""
    return "<stdin>" if path == STDIN else str(path).encode(errors="replace").decode()


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Whatever goes wrong in reading it becomes an `InputError`."""
    try:
        with ExitStack() as stack:
            stream: Any = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            )
            if stream.isatty():
                stream = io.BytesIO(stream.read())  # A terminal ends its input only once.
            if path.suffix.lower() == ".gz":
                stream = stack.enter_context(_BoundedGzip(fileobj=stream))
            stream = io.BufferedReader(stream, _SAMPLE_BYTES)
            yield io.TextIOWrapper(stream, encoding or _encoding_of(stream.peek()), _MARK_ERRORS)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(name_of(path), None, f"the gzip data is damaged ({error})") from error
    except OSError as error:
        raise InputError(name_of(path), None, error.strerror or str(error)) from error
    except UnicodeError as error:
        raise InputError(name_of(path), 1, f"{error}; check --encoding") from error


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    with open_text(path, encoding) as text:
        yield from lines_of(text, name_of(path))


def lines_of(text: TextIO, name: str) -> Iterator[str]:
    """Lines ending in "\\n", of which `find_fault` must see each: some stand for bad ones."""
    limit = LONGEST_RECORD + 2  # with a byte-order mark and a line break
    blanks = 0
    while line := text.readline(limit):
        blanks = count_blanks(blanks, line.isspace(), name)
        # Joined files have a byte-order mark at the start of each part.
        yield line.removeprefix("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(limit)


def read_whole(path: Path, encoding: str | None, most: int) -> str:
    """For formats that are parsed in one piece. `most` is in characters."""
    with open_text(path, encoding) as stream:
        text = stream.read(most + 1)
    if len(text) > most:
        raise InputError(name_of(path), None, f"it is longer than the limit of {most:,} characters")
    if fault := _bad_character(text, name_of(path), 1):
        raise fault
    return text.removeprefix("\ufeff")


def decoded(data: bytes, encoding: str | None, name: str) -> str:
    text = data.decode(encoding or _encoding_of(data), _MARK_ERRORS)
    if fault := _bad_character(text, name, 1):
        raise fault
    return text


def find_fault(text: str, name: str, first_line: int) -> InputError | None:
    """Why the lines of one record cannot be used, if they cannot."""
    if len(text) - text.endswith("\n") > LONGEST_RECORD:
        return InputError(name, first_line, TOO_LONG)
    return _bad_character(text, name, first_line)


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


def _bad_character(text: str, name: str, first_line: int) -> InputError | None:
    if not (found := _NOT_TEXT.search(text)):
        return None
    line = first_line + text.count("\n", 0, found.start())
    what = "a NUL byte" if found[0] == "\0" else "a byte that does not fit the file's encoding"
    return InputError(name, line, f"{what}; {_ENCODING_HINT}")


def _encoding_of(sample: bytes) -> str:
    import chardet

    # Offered always, Excel's "CSV (MS-DOS)" would take some Windows text, such as "5 €".
    dos, windows = (sum(map(sample.count, "ıü".encode(x))) for x in ("cp857", "cp1254"))
    encodings = _ENCODINGS + ["cp857"] * (dos > windows)
    found = chardet.detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=encodings, no_match_encoding="utf-8"
    )
    # Read a byte a letter, UTF-8 with one stray byte would be garbled without an error.
    is_narrow = found["encoding"] in ("Windows-1254", "cp857")
    is_mixed = is_narrow and _UTF8_TURKISH_LETTER.search(sample)
    return "utf-8" if is_mixed else found["encoding"] or "utf-8"


class _BoundedGzip(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        try:
            check_unpacked(self.tell(), self.fileobj.tell(), GZIP_BYTES)  # type: ignore[union-attr]
        except ValueError as error:
            raise OSError(error) from None
        return data
