import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dizgebert_spacy._turkish import spelling

turkish_words = st.text("abcçdefgğhıijklmnoöprsştuüvyz", min_size=1)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("İFLAS", "iflas"),
        ("BIÇAK", "bıçak"),
        ("İFLAS".lower(), "iflas"),
        (unicodedata.normalize("NFD", "ETTİĞİ"), "ettiği"),
        ("İNKÂR", "inkar"),
        ("İpek’e", "ipek'e"),
        ("\ufeffka\xadrar\u200b", "karar"),
    ],
)
def test_lookup_form(word, expected):
    assert spelling.lookup_form(word) == expected


@given(turkish_words, st.sampled_from(["NFC", "NFD"]))
def test_capitals_and_decomposition_do_not_matter(word, form):
    assert spelling.normalize(unicodedata.normalize(form, spelling.upper(word))) == word


@given(turkish_words)
def test_a_plain_keyboard_keeps_the_length(word):
    typed = spelling.to_ascii(word)
    assert typed.isascii()
    assert len(typed) == len(word)
    assert spelling.has_turkish_letter(word) == (typed != word)


@pytest.mark.parametrize("word", ["gözden", "düştü", "çıkarıyor", "ağızlarını", "görüşebilir"])
def test_the_real_spelling_is_among_the_possible(word):
    assert word in spelling.possible_spellings(spelling.to_ascii(word))


@pytest.mark.parametrize("token", [" ", "\r\n", "\xa0", "\u200b", "\ufeff", "\x00", "\u2028"])
def test_invisible_tokens(token):
    assert not spelling.is_visible(token)
    assert spelling.is_visible(token + ",")
