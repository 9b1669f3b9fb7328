"""Imported pipelines against a separate plain-torch forward pass."""

import pytest
import spacy
from random_checkpoints import SENTENCES, random_checkpoint
from spacy.tokens import Doc

from dizgebert_spacy import IdiomModel
from dizgebert_spacy._annotations import read_expressions
from dizgebert_spacy._published.conversion import convert_checkpoint


def convert(checkpoint, folder):
    convert_checkpoint(str(checkpoint.write(folder / "source")), folder / "pipeline")
    return folder / "pipeline"


def assert_same_tags(nlp, published):
    model = IdiomModel(nlp)
    assert published.bodies
    for body in published.bodies:
        expected = [published.predict(words, body) for words in SENTENCES]
        assert [model.predict(words, body=body) for words in SENTENCES] == expected
        assert len({row[1:] for rows in expected for row in rows}) > 2, "the tags hardly vary"


@pytest.fixture(scope="module", params=["v6", "v8"])
def imported(request, tmp_path_factory):
    checkpoint = random_checkpoint(request.param)
    path = convert(checkpoint, tmp_path_factory.mktemp(request.param))
    return spacy.load(path), checkpoint.model, path


def test_each_body_gives_the_tags_that_its_tensors_imply(imported):
    nlp, published, _ = imported
    assert_same_tags(nlp, published)


def test_spans_and_literal_probabilities_are_the_published_ones(imported):
    nlp, published, _ = imported
    threshold = published.config["stage2_thresh"]
    kinds = set()
    docs = nlp.pipe(Doc(nlp.vocab, words=words) for words in SENTENCES)
    for words, doc in zip(SENTENCES, docs, strict=True):
        expected = {}
        for span in published.candidates(words):
            first, last = span.members[0], span.members[-1]
            gappy = last - first >= len(span.members)
            judged = span.category == "VID" and not gappy
            probability = published.literal_prob(words, first, last) if judged else None
            key = "idioms_literal" if judged and probability > threshold else "idioms"
            expected[key, span.members, span.category] = probability
            kinds.add((key, span.category, gappy))
        found = {
            (key, x.members, x.label): x.literal_prob
            for key in ("idioms", "idioms_literal")
            for x in read_expressions(doc, key)
        }
        assert found == pytest.approx(expected, abs=1e-4)
    assert kinds >= {
        ("idioms", "LVC", False),
        ("idioms", "VID", False),
        ("idioms", "VID", True),
        ("idioms_literal", "VID", False),
    }


def test_a_sentence_of_exactly_126_pieces_is_read_whole(imported):
    nlp, published, _ = imported
    words = ["gözden", "yol", "karar", "düştü"] * 21
    assert IdiomModel(nlp).predict(words) == published.predict(words)


def test_a_long_sentence_is_not_cut(imported):
    words = ["Otobüs", "çok", "yol", "aldı", "ve", "gözden", "düştü"] * 90
    model = IdiomModel(imported[0])
    assert [word for word, *_ in model.predict(words)] == words
    assert model.predict_spans(words, stage2_thresh=1)[-1]["start"] > len(words) - 20


def test_the_threshold_can_be_overridden_at_load(imported):
    nlp = spacy.load(imported[2], config={"components.dizgebert_idiom.stage2_thresh": 1.0})
    assert any(imported[0](" ".join(words)).spans["idioms_literal"] for words in SENTENCES)
    assert not any(nlp(" ".join(words)).spans["idioms_literal"] for words in SENTENCES)


def test_the_heads_refuse_the_transformer_of_another_import(imported, tmp_path):
    other = spacy.load(convert(random_checkpoint("v6"), tmp_path))
    doc = other.get_pipe("transformer")(other.make_doc("Sonunda gözden düştü."))
    with pytest.raises(ValueError, match="another transformer"):
        imported[0].get_pipe("dizgebert_idiom")(doc)


def reorder_tags(checkpoint):
    checkpoint.config["tags"] = ["B-LVC", "O", "I-VID", "I-LVC", "B-VID"]
    checkpoint.config["tags2"] = ["i-LVC", "b-VID", "o", "b-LVC", "i-VID"]


def store_as_bfloat16(checkpoint):
    checkpoint.tensors = {name: x.bfloat16() for name, x in checkpoint.tensors.items()}


def drop_body_c(checkpoint):
    checkpoint.config["ensemble_extra2"] = False
    checkpoint.tensors = {name: x for name, x in checkpoint.tensors.items() if "_c." not in name}


def drop_stage2(checkpoint):
    checkpoint.config["stage2"] = False
    checkpoint.tensors = {name: x for name, x in checkpoint.tensors.items() if "stage2" not in name}


@pytest.mark.parametrize("change", [reorder_tags, store_as_bfloat16, drop_body_c, drop_stage2])
def test_variants_of_the_layout(change, tmp_path):
    checkpoint = random_checkpoint("v8", width=64, layers=1)
    change(checkpoint)
    nlp = spacy.load(convert(checkpoint, tmp_path))
    assert_same_tags(nlp, checkpoint.model)
    assert nlp.get_pipe_config("dizgebert_idiom")["stage2"] == checkpoint.config["stage2"]


def test_dimensions_come_from_the_tensors(tmp_path):
    sizes = {"layers": 3, "inner": 40, "pieces": 300, "positions": 200, "embedding": 48}
    checkpoint = random_checkpoint("v6", width=192, **sizes)
    assert_same_tags(spacy.load(convert(checkpoint, tmp_path)), checkpoint.model)
