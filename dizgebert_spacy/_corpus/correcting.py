"""A user's corrections, applied to tagged Docs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from .._annotations import LITERAL_SUFFIX, read_expressions, write_expressions
from .._expression import Expression
from .._formats.corrections import Correction
from .._formats.record import Record
from .._lexicon.matcher import Matcher
from .corrections.locating import Occurrence, bounds, find_occurrences, find_stretches, letters
from .corrections.naming import Namer
from .corrections.twins import Nearness, Twins, has_score

Members = tuple[int, ...]
Marks = dict[Members, tuple[Expression, str]]  # each with its use

_AFTER_FINAL_MARK = re.compile(r"(?<=[.!?…])[\"'”’»)]*\s+")
_MOST_PIECES = 4  # of one sentence, which its abbreviations cut up


class _Verdict(NamedTuple):
    mark: Expression
    use: str
    replaces: Members  # the mark that a row with mended words came from
    is_edit: bool
    nearness: Nearness

    @property
    def precedence(self) -> tuple[bool, Nearness, str, str]:
        """The last two only keep the rows' order out of it."""
        return self.is_edit, self.nearness, self.use, repr(self.mark)


class Corrector:
    def __init__(
        self, corrections: Sequence[Correction], matcher: Matcher, key: str, threshold: float = 0.3
    ) -> None:
        """threshold: The `literal_prob` above which the model calls a use literal."""
        self._namer, self._threshold = Namer(corrections, matcher), threshold
        self._groups = {"figurative": key, "literal": key + LITERAL_SUFFIX}
        self._by_sentence: dict[str, dict[str, Twins]] = defaultdict(dict)
        self._unused: dict[Correction, list[int]] = defaultdict(list)
        for number, row in enumerate(corrections):
            self._unused[_content(row)].append(number)
            for sentence in _sentence_keys(row):
                own = self._by_sentence[sentence]
                own.setdefault(letters(row.expression), Twins(row.expression)).add(row)
        self._used: set[int] = set()

    def take_used(self) -> set[int]:
        """The numbers of the rows that have first fitted a text since the last call."""
        used, self._used = self._used, set()
        return used

    def correct(self, doc: Doc, record: Record) -> list[tuple[Expression, str]]:
        """Rewrite the Doc's groups, and give what the rows say of it."""
        marks: Marks = {
            x.members: (x, use)
            for use, key in self._groups.items()
            for x in read_expressions(doc, key)
        }
        stated = []
        for row, found, nearness in self._pairs(doc, record):
            self._used.update(self._unused.pop(_content(row), ()))
            if verdict := self._verdict(row, found, nearness, marks):
                stated.append(verdict)
        if verdicts := _settled(stated):
            gone = _replaced(verdicts, marks)
            kept = {members: x for members, x in marks.items() if members not in gone}
            kept |= {x.mark.members: (x.mark, x.use) for x in verdicts}
            for group, key in self._groups.items():
                write_expressions(doc, key, (x for x, use in kept.values() if use == group))
        return [(x.mark, x.use) for x in verdicts]

    def _pairs(self, doc: Doc, record: Record) -> Iterator[tuple[Correction, Occurrence, Nearness]]:
        found = find_stretches(doc, record.text, self._groups.values(), self._by_sentence)
        for sentence, stretches in found.items():
            for twins in self._by_sentence[sentence].values():
                occurrences = [
                    find_occurrences(twins.expression, x, record.text) for x in stretches
                ]
                yield from twins.pairs(record.file, record.line, occurrences)

    def _verdict(
        self, row: Correction, found: Occurrence, nearness: Nearness, marks: Marks
    ) -> _Verdict | None:
        old = _origin(row, found)
        present = marks[old.members][1] if old else ""
        use = row.use or present or "figurative"
        if use != present and self._has_models_use(row):
            entry = self._namer.matching_entry(found)
            if entry and entry.use:  # A list outranks what the model once said.
                if not found.is_marked:
                    return None
                use = present
        mark = self._namer.named(row, found, old)
        replaces = old.members if old and old.members != mark.members else ()
        return _Verdict(mark, use, replaces, (mark, use) != marks.get(mark.members), nearness)

    def _has_models_use(self, row: Correction) -> bool:
        is_literal = (row.literal_prob or 0) > self._threshold
        return row.score is not None and row.use == ("literal" if is_literal else "figurative")


def _content(row: Correction) -> Correction:
    return row._replace(where="", file="", line=None, start=None, end=None)


def _sentence_keys(row: Correction) -> set[str]:
    """Into a row of their own, a user may paste the neighbouring sentences too."""
    pieces = _AFTER_FINAL_MARK.split(row.sentence) if row.start is None else []
    runs = (pieces[i : i + n + 1] for i in range(len(pieces)) for n in range(_MOST_PIECES))
    return {letters(row.sentence), *(letters(" ".join(run)) for run in runs)} - {""}


def _origin(row: Correction, found: Occurrence) -> Expression | None:
    """The mark that `tag` wrote a row for, which is another if the words were mended."""
    own = found.words if found.is_marked else None
    if (row.score is None and row.end is None) or has_score(row, found.words):
        return own
    doc = found.stretch.sentences[0].doc

    def likeness(mark: Expression) -> tuple[bool, bool, bool]:
        start, end = bounds(mark, doc)
        has_moved = has_score(row, mark) and end - start == (row.end or 0) - (row.start or 0)
        has_headword = bool(row.headword) and letters(row.headword) == letters(mark.headword)
        return (start, end) == (row.start, row.end), has_moved, has_headword

    mark = max(found.stretch.marks, key=likeness, default=None)
    if own:  # Another model's scores and a moved text must not make a row look mended.
        return mark if mark and all(likeness(mark)[:2]) else own
    return mark if mark and any(likeness(mark)) else None


def _settled(stated: list[_Verdict]) -> list[_Verdict]:
    """One for each mark. Of a mended row and its twin with the old words, the nearer holds."""
    best = {x.mark.members: x for x in sorted(stated, key=lambda x: x.precedence)}
    for mended in list(best.values()):
        twin = best.get(mended.replaces)
        if twin and twin.nearness != mended.nearness:
            best.pop(min(twin, mended, key=lambda x: x.nearness).mark.members, None)
    return list(best.values())


def _replaced(verdicts: list[_Verdict], marks: Marks) -> set[Members]:
    """New words take the place of their row's mark, and of any that has two of them."""
    gone = {x.replaces for x in verdicts}
    by_member = defaultdict(list)
    for members in marks:
        for member in members:
            by_member[member].append(members)
    for new in (x.mark.members for x in verdicts if x.use != "none"):
        rivals = (x for member in new for x in by_member[member] if new not in marks)
        gone.update(x for x in rivals if len(set(new).intersection(x)) > 1)
    return gone
