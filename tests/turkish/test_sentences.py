import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from dizgebert_spacy._turkish.sentences import split_sentences
from dizgebert_spacy._turkish.spelling import is_visible


def shown(doc):
    text = " | ".join(" ".join(sentence.words) for sentence in split_sentences(doc))
    return unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n\u200b", ""),
        ("Geldi. Gitti mi? Evet!", "Geldi . | Gitti mi ? | Evet !"),
        ("Ne?! Bekle... Tamam", "Ne ? ! | Bekle ... | Tamam"),
        ("(Geldi.) Gitti", "( Geldi . ) | Gitti"),
        ("Dr. Ayşe 3. kata çıktı", "Dr. Ayşe 3. kata çıktı"),
        ("Bir yolunu bul. Sonra gel", "Bir yolunu bul. | Sonra gel"),
        (unicodedata.normalize("NFD", "Yol kötü. Dön"), "Yol kötü . | Dön"),
        ("Ben... karar... verdim", "Ben ... karar ... verdim"),
        ("Geldi.sonra gitti", "Geldi . | sonra gitti"),
        ("Geldi.[1] Gitti", "Geldi . | Gitti"),
        ("<h1>Karar</h1><p>Verdi</p>", "Karar | Verdi"),
        ("karar\nverdi", "karar verdi"),
        ("karar \r\n verdi", "karar verdi"),
        ("karar\n\nverdi", "karar | verdi"),
        ("karar\r\n \t\r\nverdi", "karar | verdi"),
        ("karar\n\u200b\nverdi", "karar | verdi"),
        ("karar\fverdi", "karar | verdi"),
    ],
)
def test_raw_text(nlp, text, expected):
    assert shown(nlp(text)) == expected


def test_marks_left_on_ready_made_words(nlp):
    doc = Doc(nlp.vocab, words=["Bu", "ne?", "Harika!", "Şey...", "Dr.", "Ali", "geldi.", "Evet"])
    assert shown(doc) == "Bu ne? | Harika! | Şey... | Dr. Ali geldi. | Evet"


def test_boundaries_that_are_set_win_over_marks_but_not_over_a_blank_line(nlp):
    words = ["bir", ".", "iki", "üç", "\n\n", "dört", "\n", "beş"]
    starts = [True, False, False, True, False, False, True, False]
    assert shown(Doc(nlp.vocab, words=words, sent_starts=starts)) == "bir . iki | üç | dört | beş"


@given(text=st.text('aş.!?" \n\r\f\u200b\u0307', max_size=30))
def test_each_visible_token_is_in_one_sentence(nlp, text):
    doc = nlp(text)
    sentences = split_sentences(doc, as_typed=True)
    assert all(sentences)
    positions = [position for sentence in sentences for position in sentence.positions]
    assert positions == [token.i for token in doc if is_visible(token.text)]


def test_a_doc_given_as_one_sentence_is_not_split_inside_a_token(nlp):
    doc = Doc(nlp.vocab, words=["geldi.sonra", "gitti.o"], sent_starts=[True, False])
    assert shown(doc) == "geldi . sonra gitti . o"
