"""A user's entries on top of the bundled ones."""

from collections.abc import Sequence
from dataclasses import replace

from .entry import Entry
from .keys import words_of


def merge_entries(own: Sequence[Entry], base: Sequence[Entry]) -> list[Entry]:
    """A user's entry replaces ours, and takes from it the label, gloss or variants it lacks."""
    remaining = {tuple(words_of(entry.headword)): entry for entry in base}
    merged = []
    for entry in own:
        ours = remaining.pop(tuple(words_of(entry.headword)), Entry(entry.headword))
        merged.append(
            replace(
                entry,
                label=entry.label or ours.label,
                variants=entry.variants or ours.variants,
                gloss=entry.gloss or ours.gloss,
                literal_prior=ours.literal_prior,
                per_million=ours.per_million,
            )
        )
    return merged + list(remaining.values())
