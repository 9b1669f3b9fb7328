"""One expression of a lexicon."""

from dataclasses import dataclass
from typing import Literal

ListedUse = Literal["", "always", "never"]


@dataclass(frozen=True, slots=True)
class Entry:
    headword: str
    label: str = "VID"
    variants: tuple[str, ...] = ()
    gloss: tuple[str, str] | None = None  # Turkish, English
    from_user: bool = False
    # The share of its uses that are meant literally; 0 if it has no literal reading.
    literal_prior: float | None = None
    per_million: float | None = None  # plain matches in a million words of the text pool
    use: ListedUse = ""  # a user's verdict on all its matches; empty leaves them to the model
