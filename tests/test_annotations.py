import pickle
from dataclasses import replace

import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab
from toy_models import found

from dizgebert_spacy._annotations import install_extensions, read_expressions, write_expressions
from dizgebert_spacy._expression import LABELS, Expression

WORDS = ["Bu", "işe", "hiç", "kafa", "da", "yormadı", "."]
expressions = st.lists(
    st.builds(
        Expression,
        members=st.sets(st.integers(0, 6), min_size=1).map(lambda x: tuple(sorted(x))),
        label=st.sampled_from(LABELS),
        score=st.floats(0, 1),
        literal_prob=st.none() | st.floats(0, 1),
        headword=st.sampled_from(["", "kafa yormak"]),
        gloss=st.sampled_from([None, ("düşünmek", "to ponder")]),
    ),
    max_size=4,
    unique_by=lambda x: (x.members, x.label),
)


def doc_with(listed, words=WORDS, key="idioms"):
    doc = Doc(Vocab(), words=words)
    write_expressions(doc, key, listed)
    return doc


def through_docbin(doc, **options):
    data = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin(**options).from_bytes(data).get_docs(Vocab()))


@pytest.mark.parametrize(
    "carry",
    [
        Doc.copy,
        lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: through_docbin(doc, store_user_data=True),
    ],
    ids=["copy", "bytes", "pickle", "DocBin with user data"],
)
@given(listed=expressions)
@example(listed=[Expression((3, 5), "VID", extents=((11, 15), (19, 24)))])
def test_every_attribute_survives_in_order(carry, listed):
    expected = sorted(listed, key=lambda x: (x.members, x.label))
    assert read_expressions(carry(doc_with(listed)), "idioms") == expected


@given(expressions)
def test_joining_docs_moves_every_attribute_along(listed):
    doc = doc_with(listed)
    own = sorted(listed, key=lambda x: (x.members, x.label))
    moved = [replace(x, members=tuple(i + len(doc) for i in x.members)) for x in own]
    assert read_expressions(Doc.from_docs([doc, doc]), "idioms") == own + moved


def test_a_gap_survives_a_default_docbin_under_two_keys():
    doc = doc_with([Expression((3, 5), "VID", 0.9, headword="kafa yormak")])
    doc.spans["gold"] = doc.spans["idioms"]
    doc = through_docbin(doc)
    for key in ("idioms", "gold"):
        [span] = doc.spans[key]
        assert [piece.text for piece in span._.segments] == ["kafa", "yormadı"]
        assert (span.label_, span.kb_id_, span._.gappy) == ("VID", "kafa yormak", True)
        assert span._.idiom_score is None


def test_spans_with_equal_bounds_keep_their_own_values():
    listed = [Expression((1, 2), "LVC", 0.9), Expression((1, 2), "VID", 0.2)]
    doc = doc_with(listed, ["Sonunda", "karar", "verdi", "."])
    write_expressions(doc, "second", [Expression((1, 2), "LVC", 0.5)])
    spans = [*doc.spans["idioms"], *doc.spans["second"]]
    assert [(x.label_, x._.idiom_score) for x in spans] == [
        ("LVC", 0.9),
        ("VID", 0.2),
        ("LVC", 0.5),
    ]


def test_white_space_is_no_gap():
    doc = doc_with([Expression((0, 2), "LVC")], ["karar", "\r\n", "verdi"])
    [span] = doc.spans["idioms"]
    assert not span._.gappy
    assert [(piece.start, piece.end) for piece in span._.segments] == [(0, 3)]


@pytest.mark.parametrize("span_id", ["", "Q42", "7", "0,1", "0,99,2", "0,0,2"])
def test_a_span_without_our_id_has_no_gaps(span_id):
    doc = spacy.blank("tr")("ona göz kulak oldu")
    doc.spans["idioms"] = [Span(doc, 1, 4, "VID", span_id=span_id)]
    assert found(doc) == [("VID", (1, 2, 3))]


def test_another_packages_extension_stays_until_a_component_needs_the_name():
    span = doc_with([])[:1]
    Span.set_extension("gloss", default="theirs", force=True)
    install_extensions(force=False)
    before = span._.gloss
    install_extensions(force=True)
    assert (before, span._.gloss) == ("theirs", None)
