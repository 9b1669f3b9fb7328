"""One expression of a lexicon."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    headword: str
    label: str = "VID"
    variants: tuple[str, ...] = ()
    gloss: tuple[str, str] | None = None  # Turkish, English
    from_user: bool = False
