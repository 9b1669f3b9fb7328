"""The settings and the output."""

import gc

import pytest
import spacy
from spacy.tokens import Span
from toy_models import COMPONENT, blank_pipeline, echo_pipeline, everything, example, found

import dizgebert_spacy

# An unbroken VID, a gappy one and an LVC.
TEXT = "Sonunda gözden düştü. Projede yol mu aldık? Karar verdi."
UNBROKEN, GAPPY, LVC = ("VID", (1, 2)), ("VID", (5, 7)), ("LVC", (9, 10))


def test_attributes(echo):
    doc = echo(TEXT)
    unbroken, gappy, lvc = doc.spans["idioms"]
    assert (gappy.text, gappy.label_, gappy.kb_id_) == ("yol mu aldık", "VID", "yol almak")
    assert [piece.text for piece in gappy._.segments] == ["yol", "aldık"]
    assert [piece.text for piece in unbroken._.segments] == ["gözden düştü"]
    assert (unbroken._.gappy, gappy._.gappy) == (False, True)
    assert list(gappy._.gloss) == ["tr", "en"]
    assert 0.9 < gappy._.idiom_score < 1
    assert (gappy._.literal_prob, lvc._.literal_prob) == (pytest.approx(0.1), None)
    assert [token._.idiom_tags for token in gappy] == [("B-VID", "o"), ("O", "o"), ("O", "b-VID")]


@pytest.mark.parametrize(
    ("settings", "literal", "judged"),
    [
        ({}, [UNBROKEN, GAPPY], 2),
        ({"stage2": False}, [], 0),
        ({"stage2_thresh": 0.5}, [], 2),
        ({"stage2_thresh": 0}, [UNBROKEN, GAPPY], 2),
        ({"stage2_thresh": 1}, [], 2),
        ({"stage2_gappy": False}, [UNBROKEN], 1),
        ({"stage2_labels": ["LVC"]}, [LVC], 1),
        ({"stage2_labels": []}, [], 0),
    ],
)
def test_stage2_settings(toy_bert, settings, literal, judged):
    settings = {"stage2_gappy": True, **settings}
    doc = echo_pipeline(toy_bert, literal_prob=0.5, **settings)(TEXT)
    assert found(doc, "idioms_literal") == literal
    assert found(doc) == [x for x in (UNBROKEN, GAPPY, LVC) if x not in literal]
    assert sum(x._.literal_prob is not None for key in doc.spans for x in doc.spans[key]) == judged


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"stage2_thresh": 7}, "between 0 and 1"),
        ({"stage2_thresh": -0.1}, "between 0 and 1"),
        ({"stage2_labels": ["vid"]}, "VID and LVC"),
        ({"selection": {"gap_bonus": 1}}, "selection has no 'gap_bonus'"),
        ({"selection": {"gap_bias": "high"}}, "must be a number"),
        ({"selection": {"min_match_score": 2}}, "between 0 and 1"),
        ({"selection": {"decoder": "viterbi"}}, "lexicon or tags"),
        ({"spans_key": ""}, "spans_key"),
        ({"stage2_threshold": 0.5}, "stage2_threshold"),
        ({"model": {"tag_weights": [[1.0]]}}, "tag_weights"),
        ({"model": {"hidden_width": 0}}, "lexicon_features"),
    ],
)
def test_bad_settings_are_refused(toy_bert, settings, message):
    with pytest.raises(ValueError, match=message):
        blank_pipeline(toy_bert, "own", **settings)


def test_a_model_without_a_judge_says_so(toy_bert):
    nlp = blank_pipeline(toy_bert, "own", model={"judge": None})
    nlp.initialize(lambda: [example(nlp, "Bugün.", idioms=[])])
    with pytest.warns(UserWarning, match="no stage 2"):
        nlp(TEXT)


@pytest.mark.parametrize("kind", ["own", "shared"])
def test_an_uninitialised_model_says_so(toy_bert, kind):
    with pytest.raises(ValueError, match="no weights yet"):
        blank_pipeline(toy_bert, kind)(TEXT)


def test_tagging_again_replaces_both_groups_and_the_tags(toy_bert):
    doc = echo_pipeline(toy_bert, literal_prob=0.9)(TEXT)
    for nlp in (echo_pipeline(toy_bert, stage2=False), echo_pipeline(toy_bert, silent=True)):
        assert everything(nlp.get_pipe(COMPONENT)(doc)) == everything(nlp(TEXT))


def test_nothing_else_on_the_doc_changes(toy_bert, echo):
    doc = echo(TEXT)
    doc.ents = [Span(doc, 0, 2, "PER")]
    before = everything(doc), doc.to_json()["tokens"]
    echo_pipeline(toy_bert, literal_prob=0.9, spans_key="deyim").get_pipe(COMPONENT)(doc)
    assert (found(doc, "deyim"), found(doc, "deyim_literal")) == ([LVC], [UNBROKEN, GAPPY])
    assert (everything(doc), doc.to_json()["tokens"]) == before
    assert [(x.start, x.end) for x in doc.ents] == [(0, 2)]
    assert not doc.has_annotation("SENT_START")


def test_one_doc_twice_in_a_batch(echo):
    doc = echo.make_doc(TEXT)
    assert [found(x) for x in echo.pipe([doc, doc])] == [[UNBROKEN, GAPPY, LVC]] * 2


def test_the_drop_in_leaves_no_tensor_on_the_doc(drop_in):
    doc = drop_in(TEXT)
    assert doc.tensor.size == 0
    assert {key[1] for key in doc.user_data} == {"idiom_details", "idiom_tags"}


def test_the_drop_in_keeps_its_weights_when_initialised(drop_in):
    nlp = spacy.blank("tr")
    nlp.add_pipe(COMPONENT)
    nlp.initialize()
    with pytest.warns(UserWarning, match="goes on from the bundled weights"):
        nlp.initialize(lambda: [example(nlp, TEXT, idioms=[UNBROKEN])])
    assert nlp.get_pipe(COMPONENT).model.to_bytes() == drop_in.get_pipe(COMPONENT).model.to_bytes()


def test_load_gives_the_drop_ins_results(drop_in, loaded):
    assert loaded.pipe_names[:2] == ["transformer", COMPONENT]
    assert everything(loaded(TEXT)) == everything(drop_in(TEXT))
    assert found(loaded(TEXT)) == [UNBROKEN, GAPPY, LVC]


def test_listening_in_parts_gives_the_drop_ins_results(drop_in, loaded, monkeypatch):
    monkeypatch.setattr("dizgebert_spacy._encoder.windows._WORDS_AT_ONCE", 7)
    texts = [f"\n\n{TEXT}\n\n{TEXT}", "", "Söz verdi.", " ", TEXT]
    assert list(map(everything, loaded.pipe(texts))) == list(map(everything, drop_in.pipe(texts)))


@pytest.mark.parametrize(
    "config",
    [
        {"components.dizgebert_idiom.spans_key": "deyim"},
        {"components": {"dizgebert_idiom": {"spans_key": "deyim"}}},
    ],
)
def test_load_takes_overrides(config):
    assert set(dizgebert_spacy.load(config=config)(TEXT).spans) == {"deyim", "deyim_literal"}


def test_an_idiom_without_a_literal_reading_is_never_called_literal(toy_bert):
    doc = echo_pipeline(toy_bert, literal_prob=0.99, stage2_thresh=0)("Bu renk hoşuma gitti.")
    assert [(x.kb_id_, x._.literal_prob) for x in doc.spans["idioms"]] == [("hoşuna gitmek", 0)]


def test_a_long_sentence_is_read_in_windows_that_lose_and_double_nothing(drop_in, loaded):
    text = "sonra bize yardım etti ve " * 300
    doc = drop_in(text)
    assert found(doc) == [("LVC", (start + 2, start + 3)) for start in range(0, 1500, 5)]
    assert found(loaded(text)) == found(doc)


@pytest.mark.parametrize("enabled", [True, False])
def test_tagging_leaves_the_collector_as_it_was_and_little_to_collect(drop_in, enabled):
    text = "Sonunda karar verdi, otobüs de on kilometre yol aldı. "
    drop_in(text)
    gc.collect()
    if not enabled:
        gc.disable()
    try:
        doc = drop_in(text * 300)
        assert gc.isenabled() == enabled
        assert gc.collect() < len(doc) / 10
    finally:
        gc.enable()
