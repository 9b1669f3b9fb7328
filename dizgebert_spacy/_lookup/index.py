"""The entries that may answer a query, so that only those are scored."""

import re
from collections.abc import Iterable, Iterator

from .._lexicon.stored import StoredEntries
from .._turkish.spelling import lower, to_ascii
from .meanings import meaning_of
from .ranking import Query, begins, is_run_together, word_fit
from .terms import IRREGULAR, RULES, SYNONYMS, english_stem, gloss_stems, unaccented, with_stems

_SHOWN_AS = {"â": "a", "î": "i", "û": "u", "'": "", "’": ""}
_NO_LETTER = re.compile(r"[^\w\n]+")
# Words whose English stem starts otherwise than they do: lying, sceptical.
_CHANGING_STARTS = ("lying", "dying", "tying", "vying", "scep")


class Index:
    def __init__(self, entries: StoredEntries) -> None:
        rows = [row.split("\t") for row in entries.rows]
        self._forms = _Column(lower("\n".join(f"{x[0]} {x[2]}" for x in rows)))
        self._turkish = _Column(lower("\n".join(x[3] for x in rows)))
        english = "\n".join(f"{x[4]} {meaning_of(x[0]).keywords}" for x in rows)
        self._english = _Column(english.replace("'", " ").replace("’", " ").lower())
        self._stems = [tuple(with_stems(word)) for word in self._forms.words]
        self._plain_stems = to_ascii("\n".join(map(" ".join, self._stems))).split("\n")

    def candidates(self, query: Query) -> Iterator[int]:
        """Their numbers. Each kind of score needs so many of the query's words."""
        if not query.words:
            return
        fitting = [self._fitting(typed) for typed in query.words]
        joined = {
            x
            for typed, own in zip(query.words, fitting, strict=True)
            for x in own
            if is_run_together(typed, x)
        }
        yield from self._forms.rows_with(fitting, min(2, len(fitting)))
        yield from self._forms.rows_with([joined], 1)
        glossing = list(map(self._glossing, query.essential))
        yield from self._turkish.rows_with(glossing, len(glossing))
        yield from self._english.rows_with(
            list(map(self._meaning, query.affirmed)), len(query.affirmed) / 2
        )

    def _fitting(self, typed: str) -> set[str]:
        """One slip leaves the first letters in one of a few shapes, which most words lack."""
        a, b, c, d = (*to_ascii(typed)[:4], "", "", "")[:4]
        shapes = (
            a + b,
            f"{a}.{c}",
            f".{b}{c}",
            b + c + d,
            a + c + d,
            f".{a}{b}",
            f"{a}.{b}",
            b + a + c,
            a + c + b,
        )
        is_near = re.compile(f"(?:^| )(?:{'|'.join(shapes)})").search
        near = (
            x for x, plain in zip(self._stems, self._plain_stems, strict=True) if is_near(plain)
        )
        return {
            stems[0] for stems in near if word_fit(typed, stems) or is_run_together(typed, stems[0])
        }

    def _glossing(self, typed: str) -> set[str]:
        starts = tuple(x for x in {typed[0], *"çğıöşü"} if typed[0] in (x, to_ascii(x)))
        plain = to_ascii(typed)
        found = {
            x
            for x in (*self._turkish.words, *SYNONYMS)
            if x.startswith(starts)
            and (
                begins(typed, x)
                or (
                    plain.startswith(to_ascii(x[:-4]))
                    and word_fit(typed, tuple(gloss_stems(x))) >= RULES["fit"]["inflected"]
                )
            )
        }
        return found.union(*(SYNONYMS.get(x, ()) for x in found))

    def _meaning(self, stem: str) -> set[str]:
        starts = (stem[:2], *_CHANGING_STARTS, *(x for x in IRREGULAR if english_stem(x) == stem))
        near = (x for x in self._english.words if x.startswith(starts) or not x.isascii())
        found = {x for x in near if english_stem(unaccented(x)) == stem}
        # Before another word, broke is a form of break.
        return found | {"broke"} if stem == "break" else found


class _Column:
    """A text with a line for each entry."""

    def __init__(self, text: str) -> None:
        for old, new in _SHOWN_AS.items():
            text = text.replace(old, new)
        text = _NO_LETTER.sub(" ", text)
        self._lines = text.split("\n")
        self.words = set(text.split())

    def rows_with(self, wanted: list[set[str]], least: float) -> Iterable[int]:
        """The lines that have a word from at least `least` of the sets."""
        any_wanted = set().union(*wanted)
        for number, words in enumerate(map(str.split, self._lines if any_wanted else ())):
            if (
                not any_wanted.isdisjoint(words)
                and sum(not x.isdisjoint(words) for x in wanted) >= least
            ):
                yield number
