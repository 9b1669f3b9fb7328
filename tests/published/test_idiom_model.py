import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from random_checkpoints import SENTENCES, random_checkpoint

from dizgebert_spacy import IdiomModel
from dizgebert_spacy._expression import Expression
from dizgebert_spacy._pipeline.component import IdiomRecognizer
from dizgebert_spacy._pipeline.recognition import Analysis
from dizgebert_spacy._published.conversion import convert_checkpoint

INVISIBLE = ["", " ", "\n\n", "\u200b", "\xad", "\ufeff", "\u2029"]


@pytest.fixture(scope="module")
def checkpoint():
    return random_checkpoint("v8", width=64, layers=1)


@pytest.fixture(scope="module")
def path(checkpoint, tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    convert_checkpoint(str(checkpoint.write(folder / "source")), folder / "pipeline")
    return folder / "pipeline"


@pytest.fixture(scope="module")
def model(path):
    return IdiomModel.load(path)


def all_spans(model, **options):
    spans = [model.predict_spans(words, **options) for words in SENTENCES]
    assert any(spans)
    return spans


@pytest.mark.parametrize(
    "words, members, expected",
    [
        ("Sonunda|gözden|düştü|.", (1, 2), {"text": "gözden düştü", "start": 1, "end": 3}),
        ("|gözden|\n|düştü", (0, 1), {"text": "gözden düştü", "start": 1, "end": 4}),
        (
            "göz|mü|yumdu",
            (0, 2),
            {"text": "göz ... yumdu", "start": 0, "end": 1, "start2": 2, "end2": 3},
        ),
        (
            "Eli|de|ayağına|mı|dolaştı",
            (0, 2, 4),
            {"text": "Eli ... ayağına ... dolaştı", "start": 0, "end": 1}
            | {"start2": 2, "end2": 3, "start3": 4, "end3": 5},
        ),
    ],
)
def test_the_shape_of_a_span(model, monkeypatch, words, members, expected):
    analysis = Analysis(figurative=[Expression(members, "VID")])
    monkeypatch.setattr(IdiomRecognizer, "analyze", lambda *_, **__: [analysis])
    spans = model.predict_spans(words.split("|"))
    assert spans == [expected | {"category": "VID", "gappy": "start2" in expected}]


def test_spans_come_in_sentence_order(model):
    starts = [[span["start"] for span in spans] for spans in all_spans(model, stage2=False)]
    assert max(map(len, starts)) > 2
    assert starts == [sorted(x) for x in starts]


def test_the_words_are_one_sentence_whatever_else_the_pipeline_does(path, checkpoint):
    nlp = spacy.load(path)
    nlp.add_pipe("sentencizer", first=True)
    nlp.rename_pipe("dizgebert_idiom", "idioms")
    words = SENTENCES[0] + SENTENCES[3] + SENTENCES[1]
    for body in "abc":
        assert IdiomModel(nlp).predict(words, None, body) == checkpoint.model.predict(words, body)


@settings(max_examples=25)
@given(
    st.sampled_from(SENTENCES),
    st.lists(st.tuples(st.integers(0, 12), st.sampled_from(INVISIBLE)), min_size=1, max_size=4),
)
def test_invisible_words_move_indices_and_change_nothing_else(model, clean, insertions):
    words, tags = list(clean), model.predict(clean)
    for index, word in insertions:
        words.insert(index, word)
        tags.insert(index, (word, "O", "o"))
    moved = [i for i, word in enumerate(words) if word not in INVISIBLE]
    assert model.predict(words) == tags
    assert model.predict_spans(words) == [
        span
        | {key: moved[span[key]] for key in span if key.startswith("start")}
        | {key: moved[span[key] - 1] + 1 for key in span if key.startswith("end")}
        for span in model.predict_spans(clean)
    ]


@pytest.mark.parametrize("words", [[], INVISIBLE])
def test_a_sentence_without_words(model, words):
    assert model.predict(words) == [(word, "O", "o") for word in words]
    assert model.predict_spans(words) == []


def test_stage2_arguments_hold_for_one_call(model):
    usual, unfiltered = all_spans(model), all_spans(model, stage2=False)
    strict = all_spans(model, stage2_thresh=0)
    assert sum(map(len, strict)) < sum(map(len, usual)) < sum(map(len, unfiltered))
    assert all(x["gappy"] or x["category"] == "LVC" for spans in strict for x in spans)
    assert all_spans(model, stage2_thresh=1) == unfiltered
    assert all_spans(model) == usual


def test_stage2_can_be_turned_on_for_a_call(path, model):
    off = IdiomModel(spacy.load(path, config={"components.dizgebert_idiom.stage2": False}))
    assert all_spans(off, stage2=True) == all_spans(model)
    assert all_spans(off) == all_spans(model, stage2=False)


def test_tokenizer_and_keep_literal_change_nothing(model):
    with pytest.warns(UserWarning, match="stage2=False"):
        assert all_spans(model, tokenizer=object(), keep_literal=True) == all_spans(model)


@pytest.mark.parametrize("container", [tuple, iter, np.array])
def test_any_iterable_of_strings_will_do(model, container):
    assert model.predict(container(SENTENCES[0])) == model.predict(SENTENCES[0])


@pytest.mark.parametrize("words", ["Karar verdi.", [["Karar", "verdi"]], ["Karar", None]])
def test_anything_but_a_list_of_words_is_refused(model, words):
    with pytest.raises(TypeError, match="list of strings"):
        model.predict_spans(words)


@pytest.mark.parametrize("body", ["d", "A", "ab", "", 0])
def test_an_unknown_body_is_refused(model, body):
    with pytest.raises(ValueError, match=r"bodies are \['a', 'b', 'c'\]"):
        model.predict(SENTENCES[0], body=body)


def test_a_threshold_out_of_range_is_refused(model):
    with pytest.raises(ValueError, match="between 0 and 1"):
        model.predict_spans(SENTENCES[0], stage2_thresh=30)


def test_what_is_no_pipeline_of_ours_is_refused(path):
    with pytest.raises(OSError, match="import-checkpoint"):
        IdiomModel.load(path.parent / "source")
    with pytest.raises(ValueError, match="no dizgebert_idiom component"):
        IdiomModel(spacy.blank("tr"))
