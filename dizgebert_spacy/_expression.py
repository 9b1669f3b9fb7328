"""The record that all parts of the package exchange."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

LABELS = ("VID", "LVC")


@dataclass(frozen=True, slots=True)
class Expression:
    """An idiom or light-verb construction, as the ascending positions of its own words."""

    members: tuple[int, ...]
    label: str
    score: float | None = None
    literal_prob: float | None = None
    headword: str = ""
    gloss: tuple[str, str] | None = None  # Turkish, English

    @property
    def gappy(self) -> bool:
        return self.members[-1] - self.members[0] >= len(self.members)

    @property
    def pieces(self) -> list[range]:
        """The runs of adjacent members."""
        pieces: list[range] = []
        for member in self.members:
            start = pieces.pop().start if pieces and pieces[-1].stop == member else member
            pieces.append(range(start, member + 1))
        return pieces

    def renumbered(self, positions: Sequence[int]) -> "Expression":
        """The same expression with each member `i` at `positions[i]`."""
        return replace(self, members=tuple(positions[member] for member in self.members))
