import warnings

import pytest
from documents import write_xlsx

from dizgebert_spacy._formats.lexicon import read_lexicon
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.merging import merge_entries


@pytest.fixture
def read(tmp_path):
    """The entries by headword. Any notice but the given one fails."""

    def read(name, content, notice=None):
        path = tmp_path / name
        if isinstance(content, dict):
            write_xlsx(path, content)
        else:
            path.write_text(content, encoding="utf-8")
        quiet = warnings.catch_warnings(action="error")
        with pytest.warns(UserWarning, match=notice) if notice else quiet:
            return {entry.headword: entry for entry in read_lexicon(path)}

    return read


@pytest.mark.parametrize("marker", ["1 ", "a. ", "IV. ", "1.1. ", "• 3. ", "A- ", "o\t", "-e "])
def test_markers(read, marker):
    assert list(read("a.txt", f"{marker}bulutu taramak")) == ["bulutu taramak"]


def test_a_bare_number_is_dropped_only_if_it_counts(read):
    found = read("a.txt", "7 eli açık\n8 yol almak\n40 dereden su getirmek")
    assert list(found) == ["eli açık", "yol almak", "40 dereden su getirmek"]


@pytest.mark.parametrize("separator", ["-", "; ", ", ", ". ", " … ", "     "])
def test_a_meaning_after_the_verb(read, separator):
    found = read("a.txt", f"Bulutu taramak{separator}hayal kurmak")
    assert found["bulutu taramak"].gloss == ("hayal kurmak", "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "yol almak: gitmek;ilerlemek;gelişmek"),
        ("a.json", '[{"deyim": "yol almak", "anlam": ["gitmek", "ilerlemek", "gelişmek"]}]'),
        ("a.csv", "deyim,anlam,açıklama,tanım\nyol almak,gitmek,ilerlemek,gelişmek"),
    ],
)
def test_meanings_are_joined(read, name, text):
    assert read(name, text)["yol almak"].gloss == ("gitmek; ilerlemek; gelişmek", "")


def test_a_bracket_is_the_meaning_of_a_row_without_one(read):
    found = read("a.txt", "Bulutu taramak (hayal kurmak)\nyol almak (gitmek)", "1 bracket")
    assert found["bulutu taramak"] == Entry("bulutu taramak", "", (), ("hayal kurmak", ""), True)
    found = read("a.txt", "savaş açmak (ilan etmek): saldırmak")
    assert found["savaş açmak"].variants == ("savaş ilan etmek",)


def test_two_verbs_beside_a_meaning_are_one_wording(read):
    found = read("a.txt", "hesap etmek, kitap etmek: düşünmek", "two verbs")
    assert list(found) == ["hesap etmek, kitap etmek"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "yol almak\nel atmak;tutmak;girişmek"),
        ("a.csv", "deyim;anlam\nel atmak;tutmak; girişmek\nyol almak;gitmek"),
        ("a.csv", 'deyim;anlam\nel atmak;"işe" girişmek\nyol almak;gitmek'),
        ("a.jsonl", '{"deyim": "yol almak"}\n{"anlam": "tutmak"}'),
    ],
)
def test_a_faulty_row_costs_itself_alone(read, name, text):
    assert list(read(name, text, r"1 row\(s\) passed over.*line 2")) == ["yol almak"]


@pytest.mark.parametrize(
    "header",
    [
        "DEYİMLER;ANLAMLARI;İNGİLİZCESİ",
        "Atasözü / Deyim;Türkçesi;English equivalent",
        "Deyim (Türkçe);Manası;Anlamı (İngilizce)",
        "Türkçe;Anlamı / Açıklaması;İngilizce",
        "Deyim;Deyimin Türkçe anlamı;Deyimin İngilizce anlamı",
        "Idiom;Turkish;meaning in English",
    ],
)
def test_column_names(read, header):
    found = read("a.csv", f"{header};Almanca karşılığı\nyol almak;gitmek;to go;gehen")
    assert found["yol almak"].gloss == ("gitmek", "to go")


def test_ignored_columns_are_named_if_none_gives_a_meaning(read):
    read("a.csv", "No;Deyim;Ne demek\n1;yol almak;gitmek", r"1 column.*\('Ne demek'\)")


def test_kullanim_is_a_use_or_an_example(read):
    found = read("a.csv", "Deyim;Kullanım\nbirinci sınıf;always\nel atmak;İşe el attı.")
    assert {key: x.use for key, x in found.items()} == {"birinci sınıf": "always", "el atmak": ""}


def test_lists_side_by_side_and_a_sheet_of_names(read):
    rows = [
        ["Deyim", "Anlamı", "", "Deyim", "Anlamı"],
        ["yol almak", "gitmek", "", "el atmak", "tutmak"],
        ["göz atmak", "bakmak"],
    ]
    found = read("a.xlsx", {"Liste": rows, "Notlar": [["Ali Kaya", "80"]]}, "1 sheet.*Notlar")
    glosses = {key: x.gloss[0] for key, x in found.items()}
    assert glosses == {"yol almak": "gitmek", "el atmak": "tutmak", "göz atmak": "bakmak"}


def test_titles_and_headings(read):
    titles = "Atatürk Ortaokulu\n6. Sınıf Türkçe Dersi\nDeyimler ve Anlamları\n"
    found = read("a.txt", f"{titles}birinci sınıf\nGöz ile ilgili deyimler\ngöz atmak")
    assert list(found) == ["birinci sınıf", "göz atmak"]


def test_a_use_on_a_variant_holds_for_every_wording():
    ours = [Entry("kazığı yemek", variants=("kazık yemek",))]
    never, always = Entry("kazık yemek", use="never"), Entry("kazığı yemek", use="always")
    assert merge_entries([never], ours) == [
        Entry("kazık yemek", variants=("kazığı yemek",), use="never")
    ]
    assert merge_entries([never, always], ours) == [never, always]


@pytest.mark.parametrize(
    "row", ["Eli açık; cömert", "bulutu taramak 12", "dama serilmek (veya", "göz yummak el atmak"]
)
def test_a_row_with_leftovers_in_its_wording_gets_a_notice(tmp_path, row):
    (tmp_path / "list.txt").write_text(f"kulak kabartmak\n{row}\n", encoding="utf-8")
    with pytest.warns(UserWarning, match="1 row.s. that match only as a whole.*line 2"):
        read_lexicon(tmp_path / "list.txt")
