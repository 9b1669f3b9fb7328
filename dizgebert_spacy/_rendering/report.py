"""The corpus report: counts gathered a Doc at a time, then written as one self-contained page."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy.tokens import Doc

from .._turkish.spelling import normalize
from .concordance import Line, concordance_lines
from .passages import Run, Use, passages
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

    def __init__(self, spans_key: str) -> None:
        self._spans_key = spans_key
        self._files: dict[str, _File] = {}
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._examples: RandomSamples[dict[str, Any]] = RandomSamples()
        self._reading: Openings[dict[str, Any]] = Openings()

    def add(self, doc: Doc, file_name: str, line_number: int) -> None:
        file = self._files.setdefault(file_name, _File(len(self._files)))
        file.words += sum(any(map(str.isalnum, token.text)) for token in doc)
        for runs in passages(doc, self._spans_key):
            entries = {
                use: self._count(use, line, file, line_number)
                for use, line in concordance_lines(runs)
            }
            sentence = {"line": line_number, **_for_reading(runs, entries)}
            length = sum(len(run.text) + _RUN_OVERHEAD for run in runs)
            self._reading.add(file.number, sentence, length)
            file.sentences += 1

    def to_html(self, skipped: int = 0) -> str:
        """The page, which owns up to the `skipped` records or files that could not be read."""
        if not self._files:
            raise ValueError("the input holds no text, so there is nothing to report")
        environment = Environment(
            loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
        )
        environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
        template = environment.get_template("report.html")
        return template.render(data=self.to_dict(), skipped=skipped)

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
        }

    def _count(self, use: Use, line: Line, file: _File, line_number: int) -> _Entry:
        expression = use.expression
        form = " ".join(normalize(word) for piece in line.pieces[::2] for word in piece.split())
        key = (expression.headword or form, expression.label)
        if key not in self._entries:
            listed = bool(expression.headword)
            self._entries[key] = _Entry(len(self._entries), *key, listed, expression.gloss)
        entry = self._entries[key]
        entry.forms[form] += 1
        entry.counts[file.number][use.literal] += 1
        place = (file.number, line_number, file.sentences)
        example = {"text": line, "literal": int(use.literal), "place": place}
        self._examples.add((entry.number, use.literal), example)
        return entry


def _for_reading(runs: list[Run], entries: dict[Use, _Entry]) -> dict[str, Any]:
    """A marked run is its text, then the positions of its uses in the sentence's list."""
    positions = {use: position for position, use in enumerate(entries)}
    return {
        "runs": [[x.text, *map(positions.get, x.uses)] if x.uses else x.text for x in runs],
        "uses": [(entry.number, int(use.literal)) for use, entry in entries.items()],
    }
