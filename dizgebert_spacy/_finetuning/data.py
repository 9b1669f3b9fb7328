"""Gold Docs: a user's, from a corrections table, cupt or a DocBin, and our general ones."""

import csv
import warnings
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY, read_expressions, write_expressions
from .._corpus.correcting import Corrector
from .._corpus.corrections.locating import letters
from .._expression import Expression
from .._formats.corrections import read_corrections
from .._formats.cupt import read_cupt
from .._formats.decoding import name_of, read_lines
from .._formats.docbin import read_docbin
from .._formats.errors import InputError, first_few
from .._formats.inputs import format_of
from .._formats.labels import parse_mark
from .._formats.marked import MarkedText
from .._formats.record import Record
from .._lexicon.bundled import DATA_PATH
from .._lexicon.matcher import Matcher
from .._training.docs import LITERAL_KEY, NONE_KEY, UNKNOWN_KEY, gold_cupt_docs, stage1_doc

GENERAL_PATH = DATA_PATH / "general.tsv"

_GROUPS = {"figurative": DEFAULT_KEY, "literal": LITERAL_KEY, "none": NONE_KEY}


def read_own(path: Path, nlp: Language, matcher: Matcher) -> list[Doc]:
    match format_of(path):
        case "spacy":
            docs = [doc for doc in read_docbin(path, nlp.vocab) if DEFAULT_KEY in doc.spans]
        case "cupt" | "conllu":
            docs = list(gold_cupt_docs(read_cupt(read_lines(path), name_of(path)), nlp))
        case _:
            docs = list(_corrected_docs(path, nlp, matcher))
    if not docs:
        raise InputError(name_of(path), None, "it has no annotated sentence to learn from")
    return docs


def read_general(split: str, nlp: Language) -> list[Doc]:
    """Model-written sentences in five genres, labelled by another model: `replay` or `check`."""
    with GENERAL_PATH.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == split]
    texts = (
        MarkedText(text, tuple(parse_mark(row) for row in own if row["offsets"]))
        for text, own in groupby(rows, key=lambda row: row["sentence"])
    )
    docs = [stage1_doc(text, nlp) for text in texts]
    for doc in docs:
        doc.spans.setdefault(LITERAL_KEY, [])
    return docs


def read_replay(nlp: Language) -> list[Doc]:
    """Only what the model gets right already: it is to keep its ways, not to learn ours anew."""
    docs = read_general("replay", nlp)
    for doc, tagged in zip(docs, nlp.pipe(doc.text for doc in docs), strict=True):
        disputed = []
        for key in (DEFAULT_KEY, LITERAL_KEY):
            gold, found = ({x.members: x for x in read_expressions(y, key)} for y in (doc, tagged))
            write_expressions(doc, key, (gold[x] for x in gold.keys() & found.keys()))
            disputed += [Expression(members, "") for members in gold.keys() ^ found.keys()]
        write_expressions(doc, UNKNOWN_KEY, disputed)
    return docs


def _corrected_docs(path: Path, nlp: Language, matcher: Matcher) -> Iterator[Doc]:
    """Each row counts as checked. A mark whose row was deleted is of unknown status."""
    rows = read_corrections(path)
    corrector = Corrector(rows, matcher, DEFAULT_KEY)
    texts = {letters(row.sentence): row.sentence for row in rows if row.sentence}
    for doc in nlp.pipe(texts.values()):
        marks = read_expressions(doc, DEFAULT_KEY) + read_expressions(doc, LITERAL_KEY)
        if verdicts := corrector.correct(doc, Record(doc.text, "", 0)):
            yield _gold(nlp.make_doc(doc.text), verdicts, marks)
    used = corrector.take_used()
    if unused := [row.where for number, row in enumerate(rows) if number not in used]:
        notice = f"{len(unused):,} row(s) do not fit their sentence ({first_few(unused)})"
        warnings.warn(f"{name_of(path)}: {notice}", stacklevel=1)


def _gold(doc: Doc, verdicts: list[tuple[Expression, str]], marks: Iterable[Expression]) -> Doc:
    for use, key in _GROUPS.items():
        write_expressions(doc, key, (x for x, own in verdicts if own == use))
    checked = [set(x.members) for x, _ in verdicts]
    unchecked = (x for x in marks if all(len(own.intersection(x.members)) < 2 for own in checked))
    write_expressions(doc, UNKNOWN_KEY, unchecked)
    return doc
