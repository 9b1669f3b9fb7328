import warnings
from dataclasses import replace

import pytest
import spacy

from dizgebert_spacy._formats.lexicon import read_lexicon
from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.stored import entries_to_tsv
from dizgebert_spacy._lexicon.entry import Entry

FULL = [
    Entry("kafa ütülemek", "VID", ("kafa şişirmek", "baş şişirmek"), ("bıktırmak", "to nag"), True),
    Entry("çıktı almak", "", (), None, True),
]


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "headword,label,variants,gloss_tr,gloss_en\n"
            "kafa ütülemek,VID,kafa şişirmek|baş şişirmek,bıktırmak,to nag\nçıktı almak\n",
        ),
        (
            "a.csv",
            "Deyimlerim\r\n\r\nNo;DEYİM;Anlamı;İngilizce;Tür;Varyantlar\r\n"
            '1;kafa  ütülemek ;bıktırmak;to nag;vid;"kafa şişirmek; baş şişirmek"\r\n'
            ";;;;;\r\n2;çıktı almak;;;;\r\n",
        ),
        (
            "a.jsonl",
            '{"headword": "kafa ütülemek", "label": "VID", "variants": ["kafa şişirmek", '
            '"baş şişirmek"], "gloss": {"tr": "bıktırmak", "en": "to nag"}}\n'
            '{"deyim": "çıktı almak", "label": null}\n',
        ),
    ],
)
def test_tables_and_json_lines(write, name, text, encoding):
    assert read_lexicon(write(name, text, encoding)) == FULL


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# benim listem\nçıktı almak\n\nne şiş, ne kebap\nÇIKTI ALMAK\n"),
        ("a.csv", 'çıktı almak,\n"ne şiş, ne kebap",\n'),
        ("a.csv", "Deyim\nçıktı almak\nne şiş, ne kebap\n"),
    ],
)
def test_word_lists(write, name, text):
    expected = [Entry(x, "", from_user=True) for x in ("çıktı almak", "ne şiş, ne kebap")]
    assert read_lexicon(write(name, text)) == expected


def test_senses_on_several_rows_are_joined(write):
    path = write("a.tsv", "deyim\tanlam\ttür\nyol almak\tgitmek\t\nyol almak\tgelişmek\tLVC.full\n")
    assert read_lexicon(path) == [Entry("yol almak", "LVC", (), ("gitmek; gelişmek", ""), True)]


def test_the_bundled_layout(write):
    entries = bundled_entries()[:200]
    with warnings.catch_warnings(action="error"):
        found = read_lexicon(write("a.tsv", entries_to_tsv(entries)))
    # A user's list gives no numbers: merging takes them from the bundled entry.
    unread = {"literal_prior": None, "per_million": None}
    assert found == [replace(entry, from_user=True, **unread) for entry in entries]
    assert len(found) == 200


def test_a_one_word_variant_is_pointed_out(write):
    with pytest.warns(UserWarning, match="'hissetmek' is one word"):
        read_lexicon(write("a.csv", "headword,variants\nhis etmek,hissetmek\n"))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "yol almak\nvazgeçmek\n", "line 2: .* 2 to 20 words, and 'vazgeçmek' has 1"),
        ("a.csv", "deyim,tür\nyol almak,fiil\n", "line 2: the label must be .* not 'fiil'"),
        ("a.csv", "deyim,tür\n,VID\n", "line 2: .* '' has 0"),
        ("a.csv", "deyim,tür\nyol almak,VID\nyol almak,LVC\n", "line 3: .*LVC here and VID above"),
        ("a.csv", "yol almak;gitmek\n", "line 1: a table needs a column named headword"),
        ("a.jsonl", '{"headword": "yol almak", "variants": 3}', "line 1: expected a string"),
        ("a.txt", "\n", "no entries"),
        ("a.csv", "deyim,anlam\n", "no entries"),
    ],
)
def test_errors(write, name, text, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        read_lexicon(write(name, text))


def test_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match=r"yok\.txt: No such file"):
        read_lexicon(tmp_path / "yok.txt")


def test_a_list_takes_effect_through_add_pipe(write):
    path = write("a.csv", "Deyim;Tür;Anlam\nbulutu taramak;VID;hayal kurmak\n", "cp1254")
    nlp = spacy.blank("tr")
    nlp.add_pipe("dizgebert_idiom", config={"lexicon": str(path), "stage2": False})
    doc = nlp("Yine bulutu taradı.")
    (span,) = [x for x in doc.spans["idioms"] if x.kb_id_]
    assert (span.text, span.kb_id_) == ("bulutu taradı", "bulutu taramak")
    assert span._.gloss == {"tr": "hayal kurmak", "en": ""}
