"""The lexicon that ships with the package."""

from functools import cache
from pathlib import Path

from .stored import StoredEntries

DATA_PATH = Path(__file__).parent.parent / "data"
LEXICON_PATH = DATA_PATH / "lexicon.tsv"


@cache
def bundled_entries() -> StoredEntries:
    return StoredEntries(LEXICON_PATH.read_text(encoding="utf-8"))
