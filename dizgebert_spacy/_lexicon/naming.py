"""Which entries the lines of a user's list name."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from .entry import Entry
from .keys import words_of
from .matcher import Matcher


def named_headwords(
    lines: Iterable[Entry], matcher: Matcher, unlisted: Iterable[str]
) -> dict[str, set[str]]:
    """For each line, the headwords that have its wording, or else of which it is a use.

    unlisted: Headwords that the matcher may lack.
    """
    by_wording = defaultdict(set)
    for entry in (*matcher.entries, *map(Entry, unlisted)):
        for form in (entry.headword, *entry.variants):
            by_wording[tuple(words_of(form))].add(entry.headword)

    def named(form: str) -> set[str]:
        words = words_of(form)
        whole = (x.entry.headword for x in matcher(words) if len(x.members) == len(words))
        return by_wording.get(tuple(words)) or set(islice(whole, 1))

    return {x.headword: set().union(*map(named, (x.headword, *x.variants))) for x in lines}
