"""Text as users have it. The `echo` pipelines tag what the lexicon matches."""

import subprocess
import sys
import unicodedata

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from toy_models import found

from dizgebert_spacy._annotations import members
from dizgebert_spacy._encoder.network import CPU_PIECE_BUDGET

CAPITALS = "İKİ ORTAK İFLAS ETTİ, AĞIZLARINI BIÇAK AÇMIYOR."
SHAPES = {
    "empty": "",
    "spaces": "   ",
    "line breaks": "\r\n\n",
    "invisible": "\ufeff\u200b \x00\xad",
    "combining mark": "\u0307",
    "marks": "... ?! ''",
    "other scripts": "漢字 😀 مرحبا \ufffd \U0010fffd",
    "special pieces": "<s> </s> [SEP] <pad> ▁",
    "glued": "göz\u200byumdu.sonra",
    "long token": "ha" * 5000,
    "no punctuation": "ve " * 2000,
}


def nfd(text):
    return unicodedata.normalize("NFD", text)


def words_found(doc):
    return [" ".join(doc[i].text for i in members(span)) for span in doc.spans["idioms"]]


@pytest.fixture
def pass_sizes():
    """How many pieces, padding included, a float encoder is given at once."""
    sizes = []

    def record(module, inputs):
        if isinstance(module, torch.nn.Embedding):
            sizes.append(inputs[0].numel())

    with torch.nn.modules.module.register_module_forward_pre_hook(record):
        yield sizes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Müdür bu hataya göz mü yumdu?", [("VID", (3, 5), "göz yummak")]),
        ("Sonunda karar\r\nverdi.", [("LVC", (1, 3), "karar vermek")]),
        ("Sonunda karar  \u200b verdi.", [("LVC", (1, 4), "karar vermek")]),
        ("Sonunda karar\n\nverdi.", []),
        ("Bu bir karar. Verdi mi?", []),
        *(
            (text, [("LVC", (2, 3), "iflas etmek"), ("VID", (5, 6, 7), "ağzını bıçak açmamak")])
            for text in (CAPITALS, nfd(CAPITALS))
        ),
        (nfd("İFLAS ETTİ."), [("LVC", (0, 1), "iflas etmek")]),
        ("Sanık suçunu inkâr etti.", [("LVC", (2, 3), "inkâr etmek")]),
        ("Sanık suçunu inkar etti.", [("LVC", (2, 3), "inkâr etmek")]),
        ("Annem yardım edecek.", [("LVC", (1, 2), "yardım etmek")]),
        ("Babam yardım edebilir.", [("LVC", (1, 2), "yardım etmek")]),
        ("Bir yolunu bul.", [("VID", (0, 1, 2), "bir yolunu bulmak")]),
        ("Ağzını bugün bıçak bile açmıyor.", [("VID", (0, 2, 4), "ağzını bıçak açmamak")]),
    ],
)
def test_members_and_headwords(echo, text, expected):
    doc = echo(text)
    assert [(x.label_, members(x), x.kb_id_) for x in doc.spans["idioms"]] == expected
    assert doc.text == text


@pytest.mark.parametrize("apostrophe", "'’")
def test_names_with_suffixes_stay_whole(echo, apostrophe):
    doc = echo("İzmir'de İpek'e göz kulak oldu.".replace("'", apostrophe))
    assert found(doc) == [("VID", (2, 3, 4))]
    assert [(span.start_char, span.end_char) for span in doc.spans["idioms"]] == [(16, 30)]


# In its own process, since this one has cached the readings of the words that it has met.
MATCH_IN_ORDER = """
import sys
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.matcher import Matcher

matcher = Matcher([Entry("yardım etmek")])
print([match.members for verb in sys.argv[1:] for match in matcher(["yardım", verb])])
"""


@pytest.mark.parametrize("step", [1, -1])
def test_one_verb_form_does_not_spoil_the_next(step):
    command = [sys.executable, "-c", MATCH_IN_ORDER, *["edecek", "edebilir"][::step]]
    assert subprocess.check_output(command, text=True) == "[(0, 1), (0, 1)]\n"


def test_docs_without_candidates_get_empty_groups(echo):
    texts = ["", " \n ", "Bugün hava güneşli.", "Sonunda karar verdi."]
    expected = [[], [], [], [("LVC", (1, 2))]]
    for count in range(1, 5):
        docs = list(echo.pipe(texts[:count]))
        assert [found(doc) for doc in docs] == expected[:count]
        assert all(found(doc, "idioms_literal") == [] for doc in docs)


@pytest.mark.parametrize("way", ["drop_in", "loaded"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_bundled_model_takes_any_shape(request, way, shape):
    doc = request.getfixturevalue(way)(SHAPES[shape])
    assert doc.text == SHAPES[shape]
    assert set(doc.spans) == {"idioms", "idioms_literal"}


@settings(max_examples=30)
@given(before=st.text(max_size=20), after=st.text(max_size=20))
def test_no_text_around_a_sentence_hides_its_expression(echo, before, after):
    assert "karar verdi" in words_found(echo(f"{before}\n\nSonunda karar verdi.\n\n{after}"))


def test_an_expression_after_any_number_of_sentences_is_found_once(echo):
    counts = [*range(0, 300, 37), 127, 128, 300]
    docs = echo.pipe("Bugün hava güneşli. " * n + "Sonunda karar verdi." for n in counts)
    assert list(map(words_found, docs)) == [["karar verdi"]] * len(counts)


@pytest.mark.parametrize("offset", range(3))
def test_window_edges_in_an_endless_sentence_lose_and_double_nothing(echo, offset):
    words = ["hava"] * offset + ["bugün", "yardım", "etti"] * 700
    starts = range(offset + 1, len(words), 3)
    assert found(echo(Doc(echo.vocab, words=words))) == [("LVC", (i, i + 1)) for i in starts]


def test_a_huge_token_and_a_flood_of_line_breaks_spoil_nothing(echo):
    doc = echo("ha" * 2000 + "\r\n" * 1000 + "Sonunda karar\r\nverdi.")
    assert words_found(doc) == ["karar verdi"]
    assert not doc.spans["idioms"][0]._.gappy


def test_every_word_reaches_the_bundled_encoder(loaded):
    doc = loaded("ha" * 2000 + "\r\n" * 1000 + "Sonunda karar\r\nverdi.")
    data = doc._.trf_data
    assert [bool(count) for count in data.align.lengths] == [not x.is_space for x in doc]
    assert "".join(data.wordpieces.strings[0]).count("ha") == 2000
    assert data.model_output.last_hidden_state.any(axis=-1).all()


def test_a_long_document_in_a_stream_keeps_to_the_piece_budget(echo, pass_sizes):
    text = "Bize yardım etti. "
    one_sentence = "hava " * 1000 + text
    docs = list(echo.pipe([text] * 100 + [text * 2000, one_sentence] + [text] * 100))
    assert [len(doc.spans["idioms"]) for doc in docs] == [1] * 100 + [2000] + [1] * 101
    assert CPU_PIECE_BUDGET < max(pass_sizes) <= 2 * CPU_PIECE_BUDGET  # the toy encoder is narrow


def test_set_boundaries_are_used(echo):
    words = ["karar", "verdi"]
    assert found(echo(Doc(echo.vocab, words=words, sent_starts=[True, True]))) == []
    assert found(echo(Doc(echo.vocab, words=words))) == [("LVC", (0, 1))]
