"""A tagged Doc as sentences, each cut into runs of text that belong to the same expressions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Doc

from .._annotations import LITERAL_SUFFIX, read_expressions
from .._expression import Expression
from .._turkish.sentences import split_sentences


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    """One occurrence of an expression."""

    expression: Expression
    literal: bool


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    uses: tuple[Use, ...] = ()


def passages(doc: Doc, spans_key: str) -> Iterator[list[Run]]:
    """The runs of each sentence. Gaps and the spaces around an expression have no uses."""
    uses_by_token = _uses_by_token(doc, spans_key)
    text = doc.text
    for sentence in split_sentences(doc):
        runs = []
        done = doc[sentence.positions[0]].idx
        for uses, group in groupby(sentence.positions, lambda i: uses_by_token.get(i, [])):
            if uses:
                members = list(group)
                piece = doc[members[0] : members[-1] + 1]
                runs += [Run(text[done : piece.start_char]), Run(piece.text, tuple(uses))]
                done = piece.end_char
        last = doc[sentence.positions[-1]]
        runs.append(Run(text[done : last.idx + len(last)]))
        yield [run for run in runs if run.text]


def _uses_by_token(doc: Doc, spans_key: str) -> dict[int, list[Use]]:
    if spans_key not in doc.spans:
        raise ValueError(
            f"The Doc has no spans[{spans_key!r}]. Run dizgebert_idiom on it first, or pass the "
            "spans_key that the component writes."
        )
    uses = defaultdict(list)
    for key, literal in ((spans_key, False), (spans_key + LITERAL_SUFFIX, True)):
        for expression in read_expressions(doc, key):
            use = Use(expression, literal)
            for member in expression.members:
                uses[member].append(use)
    return uses
