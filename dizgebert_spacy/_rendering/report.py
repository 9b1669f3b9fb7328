"""The corpus report: counts gathered a record at a time, and written as one page."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from .._lexicon.bundled import bundled_entries
from .._lexicon.entry import Entry
from .._lookup.meanings import commonness, search_terms
from .._lookup.terms import RULES
from .concordance import Line, concordance_lines
from .pages import render_page
from .passages import Excerpt, Run, Use
from .samples import Openings, RandomSamples

_MOST_FORMS = 30
_RUN_OVERHEAD = 20  # characters that a run takes in the page besides its text


@dataclass
class _Entry:
    """An expression and its uses. One that has no headword is known by its words as written."""

    number: int
    name: str
    label: str
    listed: bool
    gloss: tuple[str, str] | None
    forms: Counter[str] = field(default_factory=Counter)
    # For each file's number, the figurative and the literal uses.
    counts: dict[int, list[int]] = field(default_factory=lambda: defaultdict(lambda: [0, 0]))


@dataclass
class _File:
    number: int
    words: int = 0
    sentences: int = 0


class Report:
    """Counts every use, but keeps only a bounded sample of the text."""

    def __init__(self, short_names: Mapping[str, str] = {}) -> None:
        """short_names: What the page shows in place of each file's path."""
        self._short_names = short_names
        self._files: dict[str, _File] = {}
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._examples: RandomSamples[dict[str, Any]] = RandomSamples()
        self._reading: Openings[dict[str, Any]] = Openings()

    def add(self, excerpt: Excerpt) -> None:
        name = self._short_names.get(excerpt.file, excerpt.file).replace(os.sep, "/")
        file = self._files.setdefault(name, _File(len(self._files)))
        file.words += excerpt.words
        where = excerpt.place or f"line {excerpt.line}"
        for runs in excerpt.sentences:
            entries = {use: self._count(use, x, file, where) for use, x in concordance_lines(runs)}
            sentence = {"line": excerpt.line, **_for_reading(runs, entries)}
            length = sum(len(run.text) + _RUN_OVERHEAD for run in runs)
            self._reading.add(file.number, sentence, length)
            file.sentences += 1

    def to_html(self, skipped: int = 0) -> bytes:
        """The page, which owns up to the `skipped` records or files that could not be read."""
        if not self._files:
            raise ValueError("the input holds no text, so there is nothing to report")
        return render_page("report.html", list(self._files), data=self.to_dict(), skipped=skipped)

    def to_dict(self) -> dict[str, Any]:
        """What the page's scripts read. Entries and files are referred to by their positions."""
        return {
            "entries": [
                {
                    "name": entry.name,
                    "label": entry.label,
                    "listed": entry.listed,
                    "gloss": entry.gloss,
                    "forms": entry.forms.most_common(_MOST_FORMS),
                    **_for_search(entry),
                    "counts": entry.counts,
                    "examples": self._examples.of((entry.number, False), (entry.number, True)),
                }
                for entry in self._entries.values()
            ],
            "files": [
                {
                    "name": name,
                    "words": file.words,
                    "sentences": file.sentences,
                    "reading": self._reading.of(file.number),
                }
                for name, file in self._files.items()
            ],
            "mostExamples": self._examples.most_each,
            "rules": RULES,
        }

    def _count(self, use: Use, line: Line, file: _File, where: str) -> _Entry:
        expression, form = use.expression, line.form
        key = (expression.headword or form, expression.label)
        if key not in self._entries:
            listed = bool(expression.headword)
            self._entries[key] = _Entry(len(self._entries), *key, listed, expression.gloss)
        entry = self._entries[key]
        entry.forms[form] += 1
        entry.counts[file.number][use.literal] += 1
        place = (file.number, where, file.sentences)
        example = {"text": line, "literal": int(use.literal), "place": place}
        self._examples.add((entry.number, use.literal), example)
        return entry


def _for_search(entry: _Entry) -> dict[str, Any]:
    listed = _bundled_by_headword().get(entry.name, Entry(entry.name))
    return {
        "terms": search_terms(replace(listed, gloss=entry.gloss)),
        "commonness": commonness(listed),
    }


@cache
def _bundled_by_headword() -> dict[str, Entry]:
    return {entry.headword: entry for entry in bundled_entries()}


def _for_reading(runs: list[Run], entries: dict[Use, _Entry]) -> dict[str, Any]:
    """A marked run is its text, then the positions of its uses in the sentence's list."""
    positions = {use: position for position, use in enumerate(entries)}
    return {
        "runs": [[x.text, *map(positions.get, x.uses)] if x.uses else x.text for x in runs],
        "uses": [(entry.number, int(use.literal)) for use, entry in entries.items()],
    }
