"""The record that carries a candidate from its proposal to its span."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._lexicon.matcher import Match

LABELS = ("VID", "LVC")


@dataclass(frozen=True, slots=True)
class Expression:
    """An idiom or light-verb construction, as the ascending positions of its own words.

    The stages count a sentence's words, and everything outside them a Doc's tokens.
    """

    members: tuple[int, ...]
    label: str
    score: float | None = None
    literal_prob: float | None = None
    headword: str = ""
    gloss: tuple[str, str] | None = None  # Turkish, English
    # The members' own characters in the text, where they are not those of their tokens.
    extents: tuple[tuple[int, int], ...] = ()
    # The evidence, which a Doc does not keep.
    match: "Match | None" = field(default=None, compare=False, repr=False)
    from_tags: bool = field(default=False, compare=False)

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

    def with_score(self, score: float) -> "Expression":
        """As `replace` would, in a third of its time: every candidate comes through here."""
        rest = (self.literal_prob, self.headword, self.gloss, self.extents, self.match)
        return Expression(self.members, self.label, score, *rest, self.from_tags)

    def named_by(self, match: "Match") -> "Expression":
        return replace(self, headword=match.entry.headword, gloss=match.entry.gloss, match=match)
