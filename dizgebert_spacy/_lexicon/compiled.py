"""A lexicon's forms as slots, and the tables that lead from a text's words to them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import srsly

from .._turkish.frequency import counts
from .._turkish.morphology import standard_readings
from .._turkish.spelling import lookup_form
from .bundled import DATA_PATH
from .entry import Entry
from .keys import LOOSE, Keyboard, Slot, slot, word_keys, words_of
from .stored import StoredEntries

COMPILED_PATH = DATA_PATH / "lexicon.msgpack"
LACK_BITS = 4  # a slot's number and what a fit lacks are kept as one integer


class Compiled(NamedTuple):
    """Plain values, so that the bundled lexicon's can be stored."""

    slots_by_key: Mapping[str, Sequence[int]]  # see LACK_BITS
    # A `Pattern`'s fields, with its entry as a number and its words as one string.
    forms: Sequence[tuple[Any, ...]]
    forms_by_last_slot: Sequence[Sequence[int]]
    # `fits` of common words typed with Turkish letters, which then need no analysis.
    known_words: Mapping[str, Sequence[int]] = {}

    def fits(self, word: str, keyboard: Keyboard) -> Sequence[int]:
        """The slots that a word fills, as in `slots_by_key`. A slot's best fit comes last."""
        if keyboard == "turkish" and (known := self.known_words.get(lookup_form(word))) is not None:
            return known
        fits: list[int] = []
        for key, lack in word_keys(word, keyboard):
            if found := self.slots_by_key.get(key):
                fits += [fit | lack for fit in found] if lack else found
        return sorted(set(fits), reverse=True)


def compile_entries(entries: Iterable[Entry]) -> Compiled:
    numbers: dict[Slot, int] = {}
    forms: list[tuple[Any, ...]] = []
    by_last_slot = defaultdict(list)
    for position, entry in enumerate(entries):
        for form in (entry.headword, *entry.variants):
            if len(words := words_of(form)) > 1:
                slots = [slot(word, last=i == len(words) - 1) for i, word in enumerate(words)]
                own = tuple(numbers.setdefault(wanted, len(numbers)) for wanted in slots)
                by_last_slot[own[-1]].append(len(forms))
                kind = (slots[-1].is_verb, slots[-1].negative, form != entry.headword)
                forms.append((position, " ".join(words), own, *kind))
    by_key = defaultdict(list)
    for wanted, number in numbers.items():
        for key in sorted(wanted.strict | wanted.loose):
            by_key[key].append(number << LACK_BITS | (0 if key in wanted.strict else LOOSE))
    return Compiled(
        {key: tuple(fits) for key, fits in by_key.items()},
        tuple(forms),
        tuple(tuple(by_last_slot[number]) for number in range(len(numbers))),
    )


def read_compiled(entries: StoredEntries) -> Compiled | None:
    """What `write_compiled` stored, if that was of these very entries."""
    stored: Any = srsly.read_msgpack(COMPILED_PATH, use_list=False)
    return Compiled(*stored[1:]) if stored[0] == _digest(entries) else None


def write_compiled(entries: StoredEntries) -> None:
    """Analysing the bundled headwords takes a second, which start-up is spared."""
    compiled = compile_entries(entries)
    known = {x: compiled.fits(x, "turkish") for x in counts() if standard_readings(x)}
    srsly.write_msgpack(COMPILED_PATH, [_digest(entries), *compiled._replace(known_words=known)])


def _digest(entries: StoredEntries) -> str:
    return hashlib.sha256(entries.text.encode()).hexdigest()
