"""The component beside transformer pipes: its own, a user's, and none."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, constant, fix_random_seed
from toy_models import (
    COMPONENT,
    blank_pipeline,
    echo_pipeline,
    everything,
    example,
    found,
    listener,
    transformer,
)

import dizgebert_spacy

TEXT = "Müdür bu hataya göz mü yumdu? Sonunda karar verdi."
EXPECTED = [("VID", (3, 5)), ("LVC", (8, 9))]
either_transformer = pytest.mark.parametrize("kind", ["shared", "stock"])


def add_tagger(nlp, **place):
    """Add a listening part-of-speech tagger, and give its examples."""
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener(pooling="reduce_mean.v1")}
    tagger = nlp.add_pipe("tagger", config={"model": model}, **place)
    golds = [
        Doc(nlp.vocab, words=["kedi", "uyudu"], tags=["NOUN", "VERB"]),
        Doc(nlp.vocab, words=["\n"], spaces=[False], tags=["SPACE"]),
    ]
    examples = [Example(nlp.make_doc(gold.text), gold) for gold in golds]
    tagger.initialize(lambda: examples, nlp=nlp)
    return examples


def states(doc):
    return doc._.trf_data.model_output.last_hidden_state


def test_the_drop_in_leaves_a_users_transformer_untouched(toy_bert, drop_in):
    nlp = spacy.blank("tr")
    pipe = nlp.add_pipe("transformer", config=transformer(toy_bert, "stock"))
    nlp.initialize()
    before = states(nlp(TEXT))
    nlp.add_pipe(COMPONENT)
    doc = nlp(TEXT)
    np.testing.assert_array_equal(states(doc), before)
    assert pipe.listening_components == []
    assert everything(doc) == everything(drop_in(TEXT))
    assert found(doc)


@pytest.mark.parametrize("fault", ["missing", "misspelt", "later", "another between"])
def test_initialising_without_the_right_transformer_before_it(toy_bert, fault):
    upstream = "transfromer" if fault == "misspelt" else "transformer"
    nlp = blank_pipeline(toy_bert, model={"tok2vec": listener(upstream)})
    if fault in ("missing", "later"):
        nlp.remove_pipe("transformer")
    if fault == "later":
        nlp.add_pipe("transformer", config=transformer(toy_bert))
    if fault == "another between":
        nlp.add_pipe("transformer", "other", before=COMPONENT, config=transformer(toy_bert))
    with pytest.raises(ValueError, match="must name the last transformer"):
        nlp.initialize()


@either_transformer
@pytest.mark.parametrize("how", ["disable", "exclude"])
def test_a_transformer_that_did_not_run(toy_bert, tmp_path, kind, how):
    echo_pipeline(toy_bert, kind).to_disk(tmp_path)
    with pytest.raises(ValueError, match="none has run"):
        spacy.load(tmp_path, **{how: ["transformer"]})(TEXT)


@either_transformer
def test_another_transformers_output_is_refused(toy_bert, loaded, kind):
    doc = echo_pipeline(toy_bert, kind)(TEXT)
    with pytest.raises(ValueError, match="another transformer"):
        loaded.get_pipe(COMPONENT)(doc)


@either_transformer
def test_retokenising_after_the_transformer_is_refused(toy_bert, kind):
    nlp = echo_pipeline(toy_bert, kind)
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    with pytest.raises(ValueError, match="does not fit the Doc's tokens"):
        nlp.get_pipe(COMPONENT)(doc)


def test_words_that_a_stock_transformer_cuts_are_reported(toy_bert):
    with pytest.warns(UserWarning, match="cut some words"):
        echo_pipeline(toy_bert, "stock")(("z" * 50 + " ") * 20)


def test_another_component_learns_over_the_frozen_bundled_transformer(loaded, tmp_path):
    nlp = dizgebert_spacy.load()
    examples = add_tagger(nlp)
    optimizer = Adam(0.01)
    frozen = ["transformer", COMPONENT]
    for _ in range(60):
        nlp.update(examples, sgd=optimizer, exclude=frozen, annotates=["transformer"])
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert [token.tag_ for token in nlp("kedi uyudu")] == ["NOUN", "VERB"]
    assert [len(doc) for doc in nlp.pipe(["", "\n"])] == [0, 1]
    assert everything(nlp(TEXT)) == everything(loaded(TEXT))
    assert found(nlp(TEXT))


def test_training_the_bundled_transformer_for_another_component_warns():
    nlp = dizgebert_spacy.load()
    examples = add_tagger(nlp)
    before = states(nlp(TEXT))
    optimizer = Adam(constant(0.001))
    for _ in range(3):
        nlp.update(examples, sgd=optimizer, exclude=[COMPONENT])
    with pytest.warns(UserWarning, match="trained without dizgebert_idiom"):
        assert np.abs(states(nlp(TEXT)) - before).max() > 0.1


@pytest.mark.filterwarnings("error::UserWarning")
def test_as_the_last_listener_it_passes_on_gradients_from_batches_without_idioms(toy_bert):
    nlp = echo_pipeline(toy_bert, "shared")
    examples = add_tagger(nlp, before=COMPONENT)
    optimizer = Adam(0.01, L2=0)
    before = states(nlp(TEXT))
    for _ in range(3):
        nlp.update(examples, sgd=optimizer)
    assert np.abs(states(nlp(TEXT)) - before).max() > 0.01


@either_transformer
def test_replace_listeners_frees_the_component_from_the_transformer(toy_bert, tmp_path, kind):
    fix_random_seed(0)
    nlp = blank_pipeline(toy_bert, kind, stage2=False)
    gold = [example(nlp, TEXT, idioms=EXPECTED, idioms_literal=[])]
    nlp.initialize(lambda: gold)
    # Enough to find the expressions, and too little for scores of 1, which any encoder could give.
    optimizer = Adam(0.001)
    for _ in range(8):
        nlp.update(gold, sgd=optimizer)
    assert found(nlp(TEXT)) == EXPECTED
    before = everything(nlp(TEXT))
    nlp.replace_listeners("transformer", COMPONENT, ["model.tok2vec"])
    nlp.remove_pipe("transformer")
    nlp.to_disk(tmp_path)
    for free in (nlp, spacy.load(tmp_path)):
        assert everything(free(TEXT)) == before
        assert [found(doc) for doc in free.pipe(["", " "])] == [[], []]
        assert free.update([*gold, example(nlp, ""), example(nlp, " ")])[COMPONENT] > 0


def test_replace_listeners_keeps_the_bundled_results(loaded, tmp_path):
    nlp = dizgebert_spacy.load()
    nlp.replace_listeners("transformer", COMPONENT, ["model.tok2vec"])
    nlp.remove_pipe("transformer")
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    assert everything(doc) == everything(loaded(TEXT))
    assert found(doc)
