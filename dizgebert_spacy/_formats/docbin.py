"""spaCy's DocBins."""

import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from .decoding import STDIN, name_of
from .errors import InputError
from .limits import DOCBIN_BYTES, check_unpacked

_CHUNK = 1 << 14


def read_docbin(path: Path, vocab: Vocab | None = None) -> Iterator[Doc]:
    name = name_of(path)
    try:
        data = sys.stdin.buffer.read() if path == STDIN else path.read_bytes()
        _check_size(data, name)
        yield from DocBin().from_bytes(data).get_docs(Vocab() if vocab is None else vocab)
    except OSError as error:
        raise InputError(name, None, error.strerror or str(error)) from error
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise InputError(name, None, "this is not a spaCy DocBin, or it is damaged") from error


def _check_size(data: bytes, name: str) -> None:
    """spaCy unpacks a DocBin in one piece, whatever it comes to."""
    stream, size = zlib.decompressobj(), 0
    for start in range(0, len(data), _CHUNK):
        size += len(stream.decompress(data[start : start + _CHUNK]))
        try:
            check_unpacked(size, len(data), DOCBIN_BYTES)
        except ValueError as error:
            raise InputError(name, None, str(error)) from None
