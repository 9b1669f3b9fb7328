"""Whether two headwords name one expression."""

from collections.abc import Iterable

from .._lexicon.entry import Entry
from .._lexicon.keys import words_of
from .._turkish.morphology import Nominal, readings


class Wordings:
    """The ways in which a lexicon lets a headword be worded."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._variants = {plain(entry.headword): entry.variants for entry in entries}

    def __call__(self, headword: str) -> set[str]:
        return {plain(headword), *map(plain, self._variants.get(plain(headword), ()))}

    def names(self, headword: str, freely_written: str) -> bool:
        """Nouns may be inflected otherwise: fayda görmek is faydasını görmek."""
        wanted = words_of(freely_written)
        return any(
            len(words) == len(wanted) and all(map(_is_same_word, words, wanted))
            for words in map(str.split, self(headword))
        )


def plain(headword: str) -> str:
    return " ".join(words_of(headword))


def _is_same_word(one: str, other: str) -> bool:
    stems = ({x.stem for x in readings(word) if isinstance(x, Nominal)} for word in (one, other))
    return one == other or bool(set.intersection(*stems))
