import pytest

from dizgebert_spacy import IdiomModel


@pytest.fixture(scope="module")
def model():
    return IdiomModel.load()


def test_the_bundled_model_answers_the_model_cards_example(model):
    words = ["Sonunda", "gözden", "düştü", "."]
    assert model.predict(words) == [
        ("Sonunda", "O", "o"),
        ("gözden", "B-VID", "o"),
        ("düştü", "I-VID", "o"),
        (".", "O", "o"),
    ]
    assert model.predict_spans(words) == [
        {"text": "gözden düştü", "start": 1, "end": 3, "category": "VID", "gappy": False}
    ]


def test_a_gappy_idiom_after_an_empty_word(model):
    words = ["Müdür", "", "bu", "hataya", "göz", "mü", "yumdu", "?"]
    assert model.predict_spans(words) == [
        {"text": "göz ... yumdu", "category": "VID", "gappy": True}
        | {"start": 4, "end": 5, "start2": 6, "end2": 7}
    ]
