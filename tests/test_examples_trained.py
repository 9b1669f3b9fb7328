"""What the bundled weights must find."""

import unicodedata

import pytest
import spacy
from toy_models import found

CAPITALS = "İKİ ORTAK İFLAS ETTİ, AĞIZLARINI BIÇAK AÇMIYOR."
BUS = "Otobüs kısa sürede çok yol aldı."


@pytest.fixture(params=["drop_in", "loaded"])
def nlp(request):
    return request.getfixturevalue(request.param)


def pieces(doc):
    return [(x.label_, [piece.text for piece in x._.segments]) for x in doc.spans["idioms"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sonunda gözden düştü.", [("VID", (1, 2))]),
        ("sonunda gozden dustu.", [("VID", (1, 2))]),
        ("Projede yol aldık.", [("VID", (1, 2))]),
        ("Müdür bu hataya göz mü yumdu?", [("VID", (3, 5))]),
        ("Haberi duyunca küplere bindi.", [("VID", (2, 3))]),
        ("Bugün hava güneşli.", []),
        ("Ağzını hâlâ bıçak bile açmıyor.", [("VID", (0, 2, 4))]),
        (CAPITALS, [("LVC", (2, 3)), ("VID", (5, 6, 7))]),
        (unicodedata.normalize("NFD", CAPITALS), [("LVC", (2, 3)), ("VID", (5, 6, 7))]),
        (unicodedata.normalize("NFD", "İFLAS ETTİ."), [("LVC", (0, 1))]),
        ("İzmir'de İpek'e göz kulak oldu.", [("VID", (2, 3, 4))]),
        ("İzmir’de İpek’e göz kulak oldu.", [("VID", (2, 3, 4))]),
    ],
)
def test_expressions(nlp, text, expected):
    assert found(nlp(text)) == expected


@pytest.mark.parametrize(
    ("text", "label", "headwords"),
    [
        ("Sanık suçunu inkâr etti.", "LVC", {"inkâr etmek"}),
        ("Sanık suçunu inkar etti.", "LVC", {"inkâr etmek"}),
        ("Annem yardım edecek.", "LVC", {"yardım etmek"}),
        ("Babam yardım edebilir.", "LVC", {"yardım etmek"}),
        ("Bir yolunu bul.", "VID", {"bir yolunu bulmak", "yolunu bulmak"}),
    ],
)
def test_headwords(nlp, text, label, headwords):
    doc = nlp(text)
    [span] = doc.spans["idioms"]
    assert span.label_ == label
    assert span.kb_id_ in headwords
    assert all(span._.gloss.values())


def test_a_literal_use_is_set_apart(nlp):
    doc = nlp(BUS)
    assert (found(doc), found(doc, "idioms_literal")) == ([], [("VID", (4, 5))])


def test_without_stage2_a_literal_use_is_found():
    nlp = spacy.blank("tr")
    nlp.add_pipe("dizgebert_idiom", config={"stage2": False})
    assert found(nlp(BUS)) == [("VID", (4, 5))]


@pytest.mark.parametrize("count", [0, 1, 31, 128, 300])
def test_an_expression_after_many_sentences(nlp, count):
    doc = nlp("Bugün hava güneşli. " * count + "Sonunda karar verdi.")
    assert pieces(doc) == [("LVC", ["karar verdi"])]


def test_a_huge_token_and_a_flood_of_line_breaks(nlp):
    doc = nlp("ha" * 2000 + "\r\n" * 1000 + "Sonunda karar\r\nverdi.")
    assert pieces(doc) == [("LVC", ["karar\r\nverdi"])]
