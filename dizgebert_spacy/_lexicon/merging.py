"""A user's entries on top of the bundled ones."""

from collections.abc import Sequence
from dataclasses import replace

from .entry import Entry
from .keys import words_of


def merge_entries(own: Sequence[Entry], base: Sequence[Entry]) -> list[Entry]:
    """A user's entry replaces ours, and takes from it what it lacks, each gloss by itself.

    One of our variants stands beside our entry, unless its `use` is to hold for every wording.
    """
    remaining = {_key(entry.headword): entry for entry in base}
    listed = {_key(form): entry for entry in base for form in entry.variants} | remaining
    own_keys = {_key(entry.headword) for entry in own}
    merged = []
    for entry in own:
        ours = listed.get(_key(entry.headword), Entry(entry.headword))
        is_same = remaining.pop(_key(entry.headword), None) is not None
        key = _key(ours.headword)
        takes_over = bool(entry.use) and key in remaining and key not in own_keys
        if takes_over:
            del remaining[key]
        forms = (ours.headword, *ours.variants) if is_same or takes_over else ()
        inherited = tuple(form for form in forms if _key(form) not in own_keys)
        turkish, english = (
            mine or other
            for mine, other in zip(entry.gloss or ("", ""), ours.gloss or ("", ""), strict=True)
        )
        merged.append(
            replace(
                entry,
                headword=ours.headword if is_same else entry.headword,
                label=entry.label or ours.label,
                variants=tuple(dict.fromkeys(entry.variants + inherited)),
                gloss=(turkish, english) if turkish or english else None,
                literal_prior=ours.literal_prior,
                per_million=ours.per_million,
            )
        )
    return merged + list(remaining.values())


def _key(form: str) -> tuple[str, ...]:
    return tuple(words_of(form))
