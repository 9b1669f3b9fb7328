import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from dizgebert_spacy._turkish.sentences import split_sentences
from dizgebert_spacy._turkish.words import normalise, words_as_typed


def words_as_meant(doc):
    return normalise(doc).words


BITS = [
    *("göz", "yumdu", "düştü", "dustu", "farkettim", "yumdunmu", "gidiyo", "İ", "ıııı", "a", "3"),
    *(" ", " ", "\n", "-", ".", "...", ",", "'", "*", "_", "<", ">", "[", "]", "(", ")", "\\N"),
    *("<i>", "</i>", "<p>", "&ouml;", "&#10;", "&fjlig;", "&#0;", "Ã¶", "ý", "ﬂ", "¨", "\u0308"),
    *("\xad", "\u200b", "\ufffd", "¹", "\x00", "😀", "{\\an8}", "&nbsp;", "[1]"),
]
texts = st.lists(st.sampled_from(BITS) | st.text(max_size=2), max_size=14).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        "Ankara'ya gitmekten vazgeçti, ama parasını kaybettiğini hissetmedi.",
        "Eğer a < b ve c > d ise 3 * 4 = 12 olur.",
        "Eğer a <b ve c> d ise dur.",
        "Adam orada memur oldu, su ve tas istedi.",
        "Ev 120 m² imiş; e-posta adresi ali@example.com, sitesi www.example.com.",
        "Dr. Guðmundur ile Lee, T.C. vatandaşı Akdoğan'ı %3,5 ile 14.30'da yendi.",
        "Akşamki maaş, saat, şiir ve varoluş üzerine gözyaşlarıyla konuştu.",
        "Yönetim onu gözetti; şimdiki kurul da affetti.",
        "HÂLÂ TBMM'DE AR-GE YOK",
    ],
)
def test_clean_text_is_its_tokens(nlp, text):
    doc = nlp(text)
    assert words_as_meant(doc) == words_as_typed(doc)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>Göz</b> yumdu.[2]", [("Göz", "Göz"), ("yumdu", "yumdu"), (".", ".")]),
        ("Farkettim", [("Fark", "Fark"), ("ettim", "ettim")]),
        ("GELİYOMU", [("GELİYOR", "GELİYO"), ("MU", "MU")]),
        ("ka-\nrar", [("karar", "ka-\nrar")]),
        ("k&ouml;t&uuml;!", [("kötü", "k&ouml;t&uuml;"), ("!", "!")]),
        ("bitti.3 ay", [("bitti", "bitti"), (".", "."), ("3", "3"), ("ay", "ay")]),
        ("Su kiz dustu", [("Şu", "Su"), ("kız", "kiz"), ("düştü", "dustu")]),
        ("cok is var", [("çok", "cok"), ("iş", "is"), ("var", "var")]),
    ],
)
def test_words_and_their_own_characters(nlp, text, expected):
    assert [(x.text, text[x.start : x.end]) for x in words_as_meant(nlp(text))] == expected


def test_how_one_sentence_was_typed_says_nothing_of_the_next(nlp):
    words = words_as_meant(nlp("Cok guzel. Duvarda is var."))
    assert " ".join(word.text for word in words) == "Çok güzel . Duvarda is var ."


@settings(max_examples=300)
@given(text=texts, cuts=st.none() | st.sets(st.integers(1, 40)))
def test_any_text_keeps_its_offsets_in_any_tokenization(nlp, text, cuts):
    doc = nlp(text)
    if cuts is not None:
        edges = [0, *sorted(cuts), len(text)]
        words = list(filter(None, map(text.__getitem__, map(slice, edges, edges[1:]))))
        doc = Doc(nlp.vocab, words=words, spaces=[False] * len(words))
    done = 0
    for word in words_as_meant(doc):
        first, last = doc[word.first_token], doc[word.last_token]
        assert word.text.strip()
        assert done <= word.start < word.end
        assert first.idx <= word.start < first.idx + len(first)
        assert last.idx < word.end <= last.idx + len(last)
        done = word.end
    assert doc.text == text


@settings(max_examples=200)
@given(text=texts)
def test_a_sentence_as_meant_lies_in_one_sentence_as_typed(nlp, text):
    doc = nlp(text)
    typed = split_sentences(doc, as_typed=True)
    numbers = {token: i for i, sentence in enumerate(typed) for token in sentence.positions}
    for sentence in split_sentences(doc):
        tokens = range(sentence.places[0].first_token, sentence.places[-1].last_token + 1)
        assert len({numbers[token] for token in tokens if token in numbers}) <= 1


@given(text=texts)
def test_boundaries_do_not_change_the_words(nlp, text):
    doc = nlp(text)
    before = words_as_meant(doc)
    for token in doc[1:]:
        token.is_sent_start = token.i % 2 == 0
    assert words_as_meant(doc) == before


@pytest.mark.parametrize(
    "unit", [*BITS, "<a b=c ", "[a](", "a-\n", "aý", "a.", "göz,", "{\\", "<!--", "1.", "a'", ". "]
)
def test_hostile_text_takes_linear_time(nlp, unit):
    for words in ([unit * 10_000], [unit] * 5_000):
        doc = Doc(nlp.vocab, words=words, spaces=[False] * len(words))
        start = time.process_time()
        split_sentences(doc)
        assert time.process_time() - start < 2
