"""An entry's words as found in a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._expression import Expression
from .entry import Entry


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    members: tuple[int, ...]
    loose_words: int  # members with another case, possessive or polarity than the headword's
    inverted: bool
    verbal: bool
    shared_letters: int  # tells ortaya çıkarmak from ortaya çıkmak
    respelled: bool = False  # a member fits only after guessing its Turkish letters
    derived: bool = False  # the verb fits only as a passive or causative of the entry's
    shares_verb: bool = False  # the gap only coordinates it with another match of this verb

    @property
    def gap(self) -> int:
        return self.members[-1] - self.members[0] + 1 - len(self.members)

    @property
    def is_plain(self) -> bool:
        """Whether the words are unbroken, and in the listed cases and order."""
        return not (self.gap or self.loose_words or self.inverted)

    @property
    def rank(self) -> tuple[Any, ...]:
        """Sorts the most convincing match first."""
        gap = min(self.gap, 2) if self.shares_verb else self.gap
        doubt = gap + 2 * self.loose_words + 2 * self.inverted - 2 * len(self.members)
        fit = (self.respelled, self.derived, -self.shared_letters)
        return (doubt, not self.entry.from_user, *fit, self.members)

    def as_expression(self, score: float | None = None) -> Expression:
        entry = self.entry
        return Expression(
            self.members, entry.label, score, None, entry.headword, entry.gloss, match=self
        )


def without_overlaps(matches: Iterable[Match]) -> list[Match]:
    """Keep each match that shares no word with one kept before it, but for a shared verb."""
    kept = []
    taken: set[int] = set()
    for match in matches:
        own = match.members[:-1] if match.shares_verb else match.members
        if taken.isdisjoint(own):
            kept.append(match)
            taken.update(own)
    return kept
