"""A dictionary's example sentences: is the idiom found, and is it named rightly?"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .._annotations import DEFAULT_KEY, read_expressions
from .._expression import Expression
from .._formats.docbin import read_docbin
from .._lexicon.entry import Entry
from .._lexicon.matcher import Matcher
from .estimates import Bootstrap, Results, Row, sum_by
from .seen import TrainingMarks
from .systems import Prediction, System, Tokens
from .wordings import Wordings, plain


class Citation(NamedTuple):
    tokens: Tokens
    idiom: Expression
    everyday: bool


def read_dictionary(path: Path) -> list[Citation]:
    citations = []
    for number, doc in enumerate(read_docbin(path), start=1):
        idioms = read_expressions(doc, DEFAULT_KEY)
        if len(idioms) != 1 or not idioms[0].headword:
            raise ValueError(
                f"{path}, Doc {number}: doc.spans[{DEFAULT_KEY!r}] must hold one span, "
                "with the headword as its kb_id_."
            )
        tokens = Tokens([x.text for x in doc], [bool(x.whitespace_) for x in doc])
        citations.append(Citation(tokens, idioms[0], bool(doc.cats.get("everyday"))))
    if not citations:
        raise ValueError(f"{path} holds no Docs.")
    return citations


def score_dictionary(
    citations: Sequence[Citation],
    system: System,
    lexicon: Iterable[Entry],
    *,
    training: TrainingMarks | None = None,
) -> Results:
    wordings = Wordings(lexicon)
    predictions = system([x.tokens for x in citations])
    judged = [
        (citation, _judge(citation.idiom, prediction, wordings))
        for citation, prediction in zip(citations, predictions, strict=True)
    ]
    slices = {"all": judged, "everyday": [x for x in judged if x[0].everyday]}
    if training is not None:
        unseen = _unseen({x.idiom.headword for x in citations}, training, wordings)
        slices["unseen"] = [x for x in judged if x[0].idiom.headword in unseen]
    return {name: _rates(part) for name, part in slices.items()}


def _judge(gold: Expression, prediction: Prediction, wordings: Wordings) -> tuple[bool, bool]:
    """Whether the idiom is found, and whether it is found under its headword."""
    own = set(gold.members)
    found = [x for x in prediction.figurative if len(own & set(x.members)) >= min(2, len(own))]
    return bool(found), any(plain(gold.headword) in wordings(x.headword) for x in found)


def _unseen(headwords: set[str], training: TrainingMarks, wordings: Wordings) -> set[str]:
    named = {wording for headword in training.headwords for wording in wordings(headword)}
    unnamed = sorted(x for x in headwords if named.isdisjoint(wordings(x)))
    matcher = Matcher(Entry(x, variants=tuple(sorted(wordings(x)))) for x in unnamed)
    matched = {match.entry.headword for words in training.unnamed for match in matcher(words)}
    return set(unnamed) - matched


def _rates(judged: Sequence[tuple[Citation, tuple[bool, bool]]]) -> Row:
    if not judged:
        return {"sentences": 0, "idioms": 0, "found": None, "right_headword": None}
    by_idiom = sum_by([x.idiom.headword for x, _ in judged], [(*x, 1) for _, x in judged])
    sample = Bootstrap(by_idiom)
    return {
        "sentences": len(judged),
        "idioms": len(by_idiom),
        "found": sample.estimate(lambda found, named, total: found / total),
        "right_headword": sample.estimate(lambda found, named, total: named / total),
    }
