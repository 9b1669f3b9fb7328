import pytest

from dizgebert_spacy._turkish.morphology import Nominal, Verb, causative_base, readings, respellings


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("gözüm", Nominal("göz", "Nom", possessed=True, plural=False)),
        ("gözünden", Nominal("göz", "Abl", possessed=True, plural=False)),
        ("küplere", Nominal("küp", "Dat", possessed=False, plural=True)),
        ("ağzını", Nominal("ağız", "Acc", possessed=True, plural=False)),
        ("suyunu", Nominal("su", "Acc", possessed=True, plural=False)),
        ("edecek", Verb("et", (), negative=False)),
        ("verilmedi", Verb("ver", ("Pass",), negative=True)),
        ("verdirdi", Verb("ver", ("Caus",), negative=False)),
        ("vermeden", Verb("ver", (), negative=True)),
        ("veriniz", Verb("ver", (), negative=False)),
        ("verelim", Verb("ver", (), negative=False)),
        ("versene", Verb("ver", (), negative=False)),
        ("veriyom", Verb("ver", (), negative=False)),
        ("yapıcam", Verb("yap", (), negative=False)),
    ],
)
def test_a_word_has_its_reading(word, reading):
    assert reading in readings(word)


@pytest.mark.parametrize("word", ["altı", "bu", "masa"])
def test_words_that_are_no_verbs(word):
    assert {type(reading) for reading in readings(word)} == {Nominal}


@pytest.mark.parametrize("word", ["", "12", "qxw", "göz,", "ha" * 2000], ids=lambda x: x[:4])
def test_what_is_not_a_word_has_no_reading(word):
    assert not readings(word)


def test_only_unknown_words_are_respelled():
    assert "çıktı" in respellings("cikti")
    assert respellings("oldu") == ()


def test_causatives_that_dictionaries_list():
    assert [causative_base(root) for root in ("düşür", "çıkar", "ver")] == ["düş", "çık", None]
