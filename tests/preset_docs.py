"""Docs with given expressions, for tests that need no model."""

import spacy

from dizgebert_spacy._annotations import write_expressions
from dizgebert_spacy._formats.record import Record, Tagged
from dizgebert_spacy._output.writers import writer_for

NLP = spacy.blank("tr")


def tagged(text, *figurative, literal=(), key="idioms"):
    doc = NLP(text)
    write_expressions(doc, key, figurative)
    write_expressions(doc, key + "_literal", literal)
    return doc


def as_result(doc, file="a.txt", line=1):
    groups = list(doc.spans["idioms"]), list(doc.spans["idioms_literal"])
    return Tagged(Record(doc.text, file, line), doc, *groups)


def write_tagged(results, format, stream, **options):
    writer = writer_for(format, **options)
    writer.write(map(writer.extract, results), stream)
