"""A user's own idiom list."""

from pathlib import Path

from .._lexicon.entry import Entry


def read_lexicon(path: Path) -> list[Entry]:
    """Entries whose label is "" where the file gives none."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [Entry(line.strip(), "", from_user=True) for line in lines if line.strip()]
