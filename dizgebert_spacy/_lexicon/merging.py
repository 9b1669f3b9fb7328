"""A user's entries on top of the bundled ones."""

from collections.abc import Sequence
from dataclasses import replace

from .entry import Entry
from .keys import words_of


def merge_entries(own: Sequence[Entry], base: Sequence[Entry]) -> list[Entry]:
    """A user's entry replaces ours, and takes from it what it lacks, each gloss by itself."""
    remaining = {_key(entry.headword): entry for entry in base}
    listed = {_key(form): entry for entry in base for form in entry.variants} | remaining
    merged = []
    for entry in own:
        ours = listed.get(_key(entry.headword), Entry(entry.headword))
        is_same = remaining.pop(_key(entry.headword), None) is not None
        turkish, english = (
            mine or other
            for mine, other in zip(entry.gloss or ("", ""), ours.gloss or ("", ""), strict=True)
        )
        merged.append(
            replace(
                entry,
                headword=ours.headword if is_same else entry.headword,
                label=entry.label or ours.label,
                variants=tuple(dict.fromkeys(entry.variants + ours.variants * is_same)),
                gloss=(turkish, english) if turkish or english else None,
                literal_prior=ours.literal_prior,
                per_million=ours.per_million,
            )
        )
    return merged + list(remaining.values())


def _key(form: str) -> tuple[str, ...]:
    return tuple(words_of(form))
