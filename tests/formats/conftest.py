import pytest

from dizgebert_spacy._formats.inputs import ReadOptions
from dizgebert_spacy._formats.readers import read_records


@pytest.fixture
def read(tmp_path):
    """`content` is text, bytes, or a function that writes the file."""

    def read(name, content, on_error=None, notify=print, **options):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records([path], ReadOptions(**options), on_error, notify))

    return read
