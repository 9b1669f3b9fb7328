"""Floors under the bundled weights, on dev data in assets/. The model card has the real figures."""

from pathlib import Path

import pytest

from dizgebert_spacy._formats.contrast import read_contrast
from dizgebert_spacy._turkish.spelling import lower, to_ascii, upper

SENTENCES = list(read_contrast(Path(__file__).parents[1] / "assets/evaluation/everyday-dev.txt"))


def share_marked(nlp, use, retype=str):
    texts = [retype(x.text) for x in SENTENCES if (x.marks[0].use if x.marks else "plain") == use]
    return sum(bool(doc.spans["idioms"]) for doc in nlp.pipe(texts)) / len(texts)


@pytest.mark.parametrize("retype", [str, upper, lambda text: to_ascii(lower(text))])
def test_everyday_idioms_are_found_and_plain_verbs_are_not(drop_in, retype):
    assert share_marked(drop_in, "figurative", retype) > 0.88
    assert share_marked(drop_in, "plain", retype) < 0.1


def test_most_literal_uses_are_set_apart(drop_in):
    assert share_marked(drop_in, "literal") < 0.35
