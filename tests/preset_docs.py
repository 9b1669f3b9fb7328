"""Docs with given expressions, for tests that need no model."""

import spacy

from dizgebert_spacy._annotations import write_expressions

NLP = spacy.blank("tr")


def tagged(text, *figurative, literal=(), key="idioms"):
    doc = NLP(text)
    write_expressions(doc, key, figurative)
    write_expressions(doc, key + "_literal", literal)
    return doc
