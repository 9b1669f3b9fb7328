"""A system with preset answers, and small benchmark files, for the evaluation tests."""

import csv

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from dizgebert_spacy._annotations import write_expressions
from dizgebert_spacy._evaluation.estimates import Estimate
from dizgebert_spacy._evaluation.systems import Prediction
from dizgebert_spacy._expression import Expression


def vid(*members, **details):
    return Expression(members, "VID", **details)


def lvc(*members, **details):
    return Expression(members, "LVC", **details)


def preset(answers):
    """`answers` maps a text to its candidates, which stage 2 sorts at 0.3."""

    def predict(text):
        candidates = answers.get(text if isinstance(text, str) else " ".join(text.words), [])
        literal = [x for x in candidates if (x.literal_prob or 0) > 0.3]
        return Prediction([x for x in candidates if x not in literal], literal)

    return lambda texts: [predict(text) for text in texts]


def values(row):
    """A row's cells without their intervals."""
    return tuple(x.value if isinstance(x, Estimate) else x for x in row.values())


def write_cupt(path, *sentences):
    """A sentence reads like `Karar/1:LVC.full verdi/1 .`"""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), start=1):
            form, _, code = word.partition("/")
            lines.append("\t".join([str(number), form, *"_" * 8, code or "*"]))
        lines.append("")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_table(path, rows, encoding="utf-8", delimiter=","):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def write_dodiom(path, *rows):
    """A row is (idiom, category, indices, text)."""
    header = ["idiom", "category", "idiom_indices", "words"]
    return write_table(path, [header, *([*row[:3], row[3].split()] for row in rows)])


def write_spans(path, *rows):
    """A row is (text, tags such as "OBI", lang, split)."""
    names = {"B": "B-IDIOM", "I": "I-IDIOM"}
    body = [[text.split(), [names.get(x, x) for x in tags], *rest] for text, tags, *rest in rows]
    return write_table(path, [["tokens", "labels", "lang", "split"], *body])


def write_docbin(path, *rows, key="idioms"):
    """A row is (text, expressions, whether the idiom is an everyday one)."""
    stored = DocBin()
    for text, expressions, everyday in rows:
        doc = Doc(Vocab(), words=text.split())
        write_expressions(doc, key, expressions)
        doc.cats["everyday"] = everyday
        stored.add(doc)
    stored.to_disk(path)
    return path
