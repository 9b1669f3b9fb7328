"""What spaCy users do by habit must not harm the model, nor the model their process."""

import csv
import random
import threading
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from spacy.training import Example
from spacy.util import fix_random_seed
from toy_models import COMPONENT, blank_pipeline, echo_pipeline, everything, example, found

import dizgebert_spacy
from dizgebert_spacy._training.docs import cupt_docs

TEXT = "Ahmet Yılmaz bu hataya göz mü yumdu?"
SAMPLE = Path(__file__).parents[2] / "assets" / "sample"
JUDGE = f"components.{COMPONENT}.model.judge"


def new_drop_in(**config):
    nlp = spacy.blank("tr")
    nlp.add_pipe(COMPONENT, config=config)
    return nlp


either_way = pytest.mark.parametrize("build", [new_drop_in, dizgebert_spacy.load])


def examples_of(nlp, name):
    return [Example(nlp.make_doc(doc.text), doc) for doc in cupt_docs(SAMPLE / name, nlp)]


def ner_examples(nlp):
    return [Example.from_dict(nlp.make_doc(TEXT), {"entities": [(0, 12, "PER")]})]


@either_way
def test_resuming_at_spacys_default_rate_keeps_the_model_as_good(build):
    fix_random_seed(0)
    nlp = build()
    train, dev = examples_of(nlp, "train.cupt"), examples_of(nlp, "dev.cupt")
    before = nlp.evaluate(dev)["spans_idioms_f"]
    optimizer = nlp.resume_training()
    for start in range(0, 40, 8):
        nlp.update(train[start : start + 8], sgd=optimizer)
    assert nlp.evaluate(dev)["spans_idioms_f"] >= before - 0.05 > 0.5
    assert found(nlp(TEXT)) == [("VID", (4, 6))]
    assert nlp.to_bytes() != build().to_bytes()


@pytest.mark.parametrize("kind", ["own", "shared", "stock"])
def test_initialising_a_sourced_component_keeps_its_weights(toy_bert, kind):
    source = echo_pipeline(toy_bert, kind)
    before = everything(source(TEXT))
    nlp = spacy.blank("tr", vocab=source.vocab)
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    nlp.add_pipe("ner")
    nlp.initialize(lambda: ner_examples(nlp))
    assert everything(nlp(TEXT)) == before
    assert before[0]


@pytest.mark.filterwarnings("error::UserWarning")
@either_way
def test_training_another_component_leaves_ours_untouched(build):
    nlp = build()
    ours = [pipe.model for _, pipe in nlp.pipeline]
    sizes, before = [len(model.to_bytes()) for model in ours], everything(nlp(TEXT))
    nlp.add_pipe("ner")
    optimizer = nlp.initialize(lambda: ner_examples(nlp))
    for _ in range(2):
        nlp.update(ner_examples(nlp), sgd=optimizer)
    assert [len(model.to_bytes()) for model in ours] == pytest.approx(sizes, abs=100)
    assert before[0]
    assert everything(nlp(TEXT)) == before


def test_a_stage_that_sits_a_batch_out_does_not_drift(toy_bert):
    nlp = echo_pipeline(toy_bert)
    model = nlp.get_pipe(COMPONENT).model
    nlp.update([example(nlp, TEXT, idioms=[], idioms_literal=[("VID", (4, 6))])])
    before = model.to_bytes()
    nlp.update([example(nlp, TEXT)])
    assert model.to_bytes() == before


def with_entities(nlp, **place):
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": "PER", "pattern": "Ahmet Yılmaz"}])
    nlp.add_pipe("merge_entities", **place)
    return nlp


def test_merging_tokens_after_us_names_the_order_of_pipes(toy_bert):
    with pytest.raises(ValueError, match="merge_entities must come before dizgebert_idiom"):
        with_entities(echo_pipeline(toy_bert))(TEXT)


def test_merging_tokens_before_us_gives_the_right_members(toy_bert):
    doc = with_entities(echo_pipeline(toy_bert), before=COMPONENT)(TEXT)
    assert [piece.text for piece in doc.spans["idioms"][0]._.segments] == ["göz", "yumdu"]


@pytest.mark.parametrize("merged", [slice(0, 2), slice(4, 6)])
def test_members_are_not_read_from_a_doc_that_was_retokenised(echo, merged):
    doc = echo(TEXT + " Bilmem.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[merged])
    with pytest.raises(ValueError, match="before it"):
        _ = doc.spans["idioms"][0]._.segments


def test_a_missing_lexicon_fails_at_once():
    with pytest.raises(FileNotFoundError, match=r"nowhere\.txt"):
        new_drop_in(lexicon="nowhere.txt")
    with pytest.raises(FileNotFoundError, match=r"nowhere\.txt"):
        dizgebert_spacy.load(config={f"components.{COMPONENT}.lexicon": "nowhere.txt"})


@pytest.fixture(scope="module")
def saved(loaded, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    loaded.to_disk(folder)
    return folder


@pytest.mark.parametrize("override", [{f"{JUDGE}.context": 0}, {f"{JUDGE}.marked": False}])
def test_an_override_of_what_the_judge_reads_is_applied(loaded, saved, override):
    def literal_prob(nlp):
        doc = nlp("Kamyon sabaha kadar epey yol aldı.")
        return [span._.literal_prob for group in doc.spans.values() for span in group]

    changed = literal_prob(dizgebert_spacy.load(config=override))
    assert changed == literal_prob(spacy.load(saved, config=override)) != literal_prob(loaded)


@pytest.mark.parametrize(
    "override",
    [
        {f"{JUDGE}.hidden_width": 7},
        {f"{JUDGE}.hidden_width": 0},
        {f"{JUDGE}.encoder.layers": 2},
        {f"components.{COMPONENT}.model.lexicon_features": False},
        {"components.transformer.model.normalize": False},
    ],
)
def test_an_override_that_the_weights_cannot_take_is_refused(saved, override):
    for load in (dizgebert_spacy.load, lambda config: spacy.load(saved, config=config)):
        with pytest.raises(ValueError, match="The config"):
            load(config=override)


def test_the_users_process_is_left_alone(saved, tmp_path):
    def state():
        generators = (torch.get_rng_state().tolist(), np.random.get_state()[1].tolist())
        return *generators, random.getstate(), csv.field_size_limit(), torch.get_num_threads()

    (tmp_path / "own.csv").write_text("deyim;anlam\nayı cilalamak;övünmek\n", encoding="utf-8")
    before = state()
    for nlp in (new_drop_in(lexicon=str(tmp_path / "own.csv")), spacy.load(saved)):
        nlp(TEXT)
    assert state() == before


def test_drop_is_applied(toy_bert):
    def loss(drop):
        fix_random_seed(0)
        nlp = blank_pipeline(toy_bert, "own")
        examples = [example(nlp, TEXT, idioms=[("VID", (4, 6))], idioms_literal=[])]
        nlp.initialize(lambda: examples)
        return nlp.update(examples, drop=drop)[COMPONENT]

    assert loss(0.0) == loss(0.0) != loss(0.9)


def test_get_loss_takes_the_output_of_predict(drop_in):
    def loss(idioms):
        examples = [example(drop_in, x, idioms=y) for x, y in [(TEXT, idioms), ("", [])]]
        pipe = drop_in.get_pipe(COMPONENT)
        return pipe.get_loss(examples, pipe.predict([x.predicted for x in examples]))[0]

    assert 0 < loss([("VID", (4, 6))]) < loss([])


@either_way
def test_inputs_follow_the_weights_whatever_the_threads_device(build, monkeypatch):
    nlp, results = build(), []
    for module in ("network", "weights"):
        default = f"dizgebert_spacy._encoder.{module}.get_torch_default_device"
        monkeypatch.setattr(default, lambda: torch.device("meta"))
    monkeypatch.setattr("thinc.util.get_torch_default_device", lambda: torch.device("meta"))
    thread = threading.Thread(target=lambda: results.append(found(nlp(TEXT))))
    thread.start()
    thread.join()
    assert results == [[("VID", (4, 6))]]


def test_the_saved_config_names_a_public_encoder(loaded):
    components = loaded.config["components"]
    encoders = (
        components["transformer"]["model"],
        components[COMPONENT]["model"]["judge"]["encoder"],
    )
    names = {encoder["name"] for encoder in encoders}
    assert names == {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}
