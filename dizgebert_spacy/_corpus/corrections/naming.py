"""The headword, label and glosses that a row gives its words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..._expression import Expression
from ..._formats.corrections import Correction
from ..._lexicon.bundled import bundled_entries
from ..._lexicon.entry import Entry
from ..._lexicon.index import MatchIndex
from ..._lexicon.keys import INFINITIVES
from ..._lexicon.matcher import Matcher
from ..._lexicon.notation import wordings
from ..._placing import on_words
from ..._turkish.spelling import normalize
from .locating import Occurrence, letters

_BEYOND_LATIN_1 = frozenset("ğışĞİŞ")
_TURKISH = _BEYOND_LATIN_1 | frozenset("çöüâîûÇÖÜÂÎÛ")


class Namer:
    def __init__(self, rows: Sequence[Correction], matcher: Matcher) -> None:
        self._matcher = matcher
        # The characters that the table's encoding is known to have.
        self._kept: set[str] = set()
        for row in rows:
            self._kept.update(row.sentence, row.headword, *(row.gloss or ()))
        if self._kept & _BEYOND_LATIN_1:
            self._kept |= _TURKISH

    def named(self, row: Correction, found: Occurrence, old: Expression | None) -> Expression:
        """old: The mark that the row was written for, if that is known."""
        words, entry = found.words, None
        if old and (self._is_unchanged(row.headword, old.headword) or not row.headword):
            if row.headword or found.is_marked:
                words = replace(words, label=old.label, headword=old.headword, gloss=old.gloss)
            else:
                entry = self.matching_entry(found)
        elif row.headword:
            entry = self._listed(row.headword, old)
            words = replace(words, headword=row.headword, gloss=None)
        else:
            entry = self.matching_entry(found)
        if entry:
            words = replace(words, label=entry.label, headword=entry.headword, gloss=entry.gloss)
        if not entry or (old and row.label != old.label):
            words = replace(words, label=row.label or words.label)
        headword = words.headword or _dictionary_form(row)
        return replace(words, headword=headword, gloss=self._gloss(row, words, old))

    def matching_entry(self, found: Occurrence) -> Entry | None:
        for sentence in found.stretch.sentences:
            for placed in on_words([found.words], sentence):
                if match := MatchIndex(self._matcher(sentence.words)).closest(placed):
                    return match.entry
        return None

    def _gloss(
        self, row: Correction, words: Expression, old: Expression | None
    ) -> tuple[str, str] | None:
        """The cells that the user wrote take the place of the entry's."""
        gloss, before = list(words.gloss or ("", "")), (old and old.gloss) or ("", "")
        for i, cell in enumerate(row.gloss or ()):
            if not cell or any(self._is_unchanged(cell, x[i]) for x in (before, gloss)):
                continue
            # What `tag` wrote there is unknown if the mark is gone, or a list has glossed it since.
            entry = old and self._entries.get(normalize(old.headword))
            is_unknown = row.score is not None and (not old or (entry and entry.from_user))
            if not (is_unknown and letters(cell) in self._bundled_glosses):
                gloss[i] = cell
        return (gloss[0], gloss[1]) if any(gloss) else None

    def _is_unchanged(self, cell: str, written: str) -> bool:
        """A character that the encoding lacks may have become any other."""
        written = " ".join(written.split())
        return len(cell) == len(written) and all(
            new == old or not (old.isascii() or old in self._kept)
            for new, old in zip(cell, written, strict=True)
        )

    def _listed(self, headword: str, old: Expression | None) -> Entry | None:
        """Turkish letters may be left out, unless they are what the user changed."""
        if entry := self._entries.get(normalize(headword)):
            return entry
        is_respelled = old and letters(old.headword) == letters(headword)
        return None if is_respelled else self._entries_by_letters.get(letters(headword))

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {normalize(entry.headword): entry for entry in reversed(self._matcher.entries)}

    @cached_property
    def _entries_by_letters(self) -> dict[str, Entry]:
        return {letters(entry.headword): entry for entry in reversed(self._matcher.entries)}

    @cached_property
    def _bundled_glosses(self) -> set[str]:
        return {letters(x) for entry in bundled_entries() for x in entry.gloss or ()}


def _dictionary_form(row: Correction) -> str:
    forms = wordings(row.expression) if row.score is None else []
    return forms[0] if forms and forms[0].endswith(INFINITIVES) else ""
