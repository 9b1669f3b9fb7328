"""The unit of input and output, such as a line, a paragraph, a row or a Doc."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from .._annotations import DEFAULT_KEY
from .block import Place
from .cupt import CuptSentence

# The tokenizer takes quadratic time over marks without a space: 18 seconds for 8,000 "=".
_LONG_RUN = re.compile(r"\S{300}(?=\S)")


@dataclass(frozen=True)
class Record:
    text: str
    file: str
    line: int  # its first, or its number in a format without lines
    fields: dict[str, Any] = field(default_factory=dict)  # the other columns
    sentence: CuptSentence | None = None
    doc_bytes: bytes | None = None
    place: Place = field(default_factory=dict)

    @property
    def size(self) -> int:
        """About how many bytes it holds beside its text."""
        rows = self.sentence.lines if self.sentence else ()
        fields = len(repr(self.fields)) if self.fields else 0
        return fields + len(self.doc_bytes or b"") + sum(map(len, rows))

    def to_doc(self, nlp: Language) -> Doc:
        """Untagged, with the file's own tokens if it has any."""
        if self.doc_bytes is not None:
            return Doc(nlp.vocab).from_bytes(self.doc_bytes)
        if self.sentence is not None:
            return self.sentence.to_doc(nlp.vocab)
        cuts = [0, *(run.end() for run in _LONG_RUN.finditer(self.text)), len(self.text)]
        docs = [nlp.make_doc(self.text[start:end]) for start, end in pairwise(cuts)]
        return docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)


@dataclass(frozen=True)
class Tagged:
    record: Record
    doc: Doc
    idioms: list[Span]
    literal: list[Span]
    spans_key: str = DEFAULT_KEY

    def uses(self) -> list[tuple[Span, str]]:
        """All expressions by position, each with "figurative" or "literal"."""
        uses = [(x, "figurative") for x in self.idioms] + [(x, "literal") for x in self.literal]
        return sorted(uses, key=lambda use: (use[0].start, use[0].end))
