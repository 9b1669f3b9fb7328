import csv
from pathlib import Path

import pytest

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.naming import named_headwords
from dizgebert_spacy._pipeline.lexicons import bundled_matcher
from dizgebert_spacy._turkish.spelling import alphabetical_key


@pytest.fixture
def glossary(command):
    long = "ve " * 40 + "karar verdi"
    text = (
        f"{long}\nAnnem bu yaz köye gitmeye karar verdi.\n=Gözden düştü <b>.\nSaat bir. Yol aldı.\n"
    )
    Path("b.txt").write_text(text, encoding="utf-8")

    def glossary(flags=""):
        output = command("glossary", f"a.txt b.txt {flags}")[1]
        return list(csv.DictReader(output[1:].splitlines(), delimiter=";"))

    return glossary


def headwords(rows):
    return [row["headword"].split()[0] for row in rows]


def test_a_row_has_counts_glosses_and_the_clearest_example(glossary):
    rows = {row["headword"]: row for row in glossary()}
    assert [rows["gözden düşmek"][x] for x in ("label", "count", "files")] == ["VID", "2", "2"]
    row = rows["karar vermek"]
    assert (row["example"], row["file"], row["line"]) == (
        "Annem bu yaz köye gitmeye karar verdi.",
        "b.txt",
        "2",
    )
    assert "decide" in row["gloss_en"]


def test_orders_and_filters(glossary):
    assert headwords(glossary("--sort first"))[:3] == ["gözden", "yardım", "karar"]
    assert headwords(glossary("--sort alphabet --label lvc")) == ["karar", "yardım"]
    assert headwords(glossary("--min-count 2")) == ["gözden", "karar"]
    Path("known.txt").write_text("1. KARAR VERMEK: seçmek\n", encoding="utf-8")
    assert headwords(glossary("--min-count 2 --known known.txt")) == ["gözden"]


def test_an_earlier_glossary_is_a_list_of_known_idioms(glossary):
    glossary("--label LVC -o old.xlsx")
    assert {row["label"] for row in glossary("--known old.xlsx")} == {"VID"}


def test_an_empty_glossary_leaves_nothing_out(glossary):
    glossary("--min-count 9 -o none.csv")
    assert glossary("--known none.csv") == glossary()


def test_a_known_row_names_its_own_idiom_and_no_look_alike():
    lines = map(Entry, ["kul olmak", "gözüm korktu", "küplere binmk", "Bulutu Taramak"])
    assert list(named_headwords(lines, bundled_matcher(), ["bulutu taramak"]).values()) == [
        {"kul olmak"},
        {"gözü korkmak"},
        set(),
        {"bulutu taramak"},
    ]


def test_anki_gets_two_fields_a_note(command):
    Path("b.txt").write_text('"Gözden düştü\t<img> [sound:a]."', encoding="utf-8")
    note = command("glossary", "b.txt -f anki")[1].splitlines()[-1]
    front, back = note.split("\t")
    assert front == "gözden düşmek"
    assert back.endswith("<b>Gözden düştü</b> &lt;img&gt; &#91;sound:a].&#34;</i>")


def test_turkish_alphabetical_order():
    words = [
        "can almak",
        "çam devirmek",
        "el atmak",
        "ele almak",
        "Işık",
        "inkâr",
        "inkb",
        "ön",
        "zar",
    ]
    assert sorted(set(words), key=alphabetical_key) == words
