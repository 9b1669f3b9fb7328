import pytest
from hypothesis import given
from hypothesis import strategies as st

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.matcher import Matcher, without_overlaps

MATCHER = Matcher(
    [
        Entry("karar vermek", "LVC"),
        Entry("inkâr etmek", "LVC"),
        Entry("gözden düşmek"),
        Entry("göz yummak"),
        Entry("gözü dolmak"),
        Entry("ortaya çıkmak"),
        Entry("ortaya çıkarmak"),
        Entry("ağzını bıçak açmamak"),
        Entry("eli açık"),
        Entry("kafa yormak", variants=("kafa patlatmak",)),
    ]
)


def best(text):
    return [(x.entry.headword, x.members) for x in without_overlaps(MATCHER(text.split()))]


TABLES = {
    "inflection": [
        (f"karar {verb}", "karar vermek", (0, 1))
        for verb in ("ver", "verdik", "verecekmiş", "verebilir", "veren", "vererek", "verme")
    ],
    "possessive": [
        (f"{noun} doldu", "gözü dolmak", (0, 1))
        for noun in ("gözüm", "gözün", "gözü", "gözümüz", "gözleri", "gözlerim")
    ],
    "passive": [
        ("karar verildi", "karar vermek", (0, 1)),
        ("göz yumuldu", "göz yummak", (0, 1)),
        ("inkâr edilemez", "inkâr etmek", (0, 1)),
    ],
    "causative": [
        ("karar verdirdi", "karar vermek", (0, 1)),
        ("gözden düşürdü", "gözden düşmek", (0, 1)),
        ("ortaya çıkardı", "ortaya çıkarmak", (0, 1)),
        ("ortaya çıktı", "ortaya çıkmak", (0, 1)),
    ],
    "negation": [
        ("karar vermedi", "karar vermek", (0, 1)),
        ("göz yumamam", "göz yummak", (0, 1)),
        ("ağzımı bıçak açmıyor", "ağzını bıçak açmamak", (0, 1, 2)),
    ],
    "gap": [
        ("göz mü yumdu", "göz yummak", (0, 2)),
        ("gözden bir anda iyice düştü", "gözden düşmek", (0, 4)),
        ("ağzını hâlâ bıçak bile açmıyor", "ağzını bıçak açmamak", (0, 2, 4)),
        ("eli çok açıktır", "eli açık", (0, 2)),
        ("karar üstüne karar verdi", "karar vermek", (2, 3)),
    ],
    "inversion": [
        ("düştü gözden", "gözden düşmek", (0, 1)),
        ("doldu yine gözlerim", "gözü dolmak", (0, 2)),
    ],
    "typing": [
        ("gozden dustu", "gözden düşmek", (0, 1)),
        ("GOZDEN DUSTU", "gözden düşmek", (0, 1)),
        ("agzini bicak acmiyor", "ağzını bıçak açmamak", (0, 1, 2)),
        ("AĞZINI BIÇAK AÇMIYOR", "ağzını bıçak açmamak", (0, 1, 2)),
        ("şimdi ortaya cikti", "ortaya çıkmak", (1, 2)),
        ("inkar etti", "inkâr etmek", (0, 1)),
        ("göz yumdu.sonra", "göz yummak", (0, 1)),
    ],
    "variant": [("kafa patlattık", "kafa yormak", (0, 1))],
}


@pytest.mark.parametrize(
    ("text", "headword", "members"),
    [pytest.param(*row, id=f"{kind}: {row[0]}") for kind, rows in TABLES.items() for row in rows],
)
def test_strict_matches(text, headword, members):
    assert best(text) == [(headword, members)]
    assert MATCHER(text.split())[0].loose_words == 0


@pytest.mark.parametrize("text", ["göze düştü", "kararını verdi", "ağzını bıçak açtı mı"])
def test_another_case_possessive_or_polarity_is_loose(text):
    assert [match.loose_words for match in MATCHER(text.split())] == [1]


@pytest.mark.parametrize(
    "text",
    ["", "karar", "karar vergisi", "gözlük düştü", "açık eli", "göz a b c d e f yumdu"],
)
def test_no_match(text):
    assert best(text) == []


@given(st.lists(st.sampled_from(["göz", "gözden", "düştü", "yumdu", "karar", "verdi", "de", ","])))
def test_members_are_distinct_ascending_words_near_each_other(words):
    for match in MATCHER(words):
        assert list(match.members) == sorted(set(match.members))
        assert len(match.members) == len(match.entry.headword.split())
        assert match.gap <= 5


@pytest.mark.parametrize(
    ("words", "headword"),
    [
        ("devam ettiler", "devam etmek"),
        ("devam ettirdiler", "devam ettirmek"),
        ("peşini bırakmıyor", "peşini bırakmamak"),
    ],
)
def test_the_entry_with_the_written_stem_comes_first(words, headword):
    listed = ["devam ettirmek", "devam etmek", "peşini bırakmak", "peşini bırakmamak"]
    assert Matcher(map(Entry, listed))(words.split())[0].entry.headword == headword
