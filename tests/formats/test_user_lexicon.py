import json
import warnings
from dataclasses import replace

import pytest
import spacy
from documents import write_xlsx

from dizgebert_spacy._formats.lexicon import read_lexicon
from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.merging import merge_entries
from dizgebert_spacy._lexicon.notation import wordings
from dizgebert_spacy._lexicon.stored import entries_to_tsv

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


def test_an_idiom_that_looks_like_a_title_stays(write):
    idioms = ["deyim yerindeyse", "kara liste", "bekleme listesi"]
    assert [x.headword for x in read_lexicon(write("a.txt", "\n".join(idioms)))] == idioms
    path = write("b.txt", "Bu hafta bunlar var\n1. eli açık\n2. kara liste\n")
    assert [x.headword for x in read_lexicon(path)] == ["eli açık", "kara liste"]


def test_senses_on_several_rows_are_joined(write):
    path = write("a.tsv", "deyim\tanlam\ttür\nyol almak\tgitmek\t\nyol almak\tgelişmek\tLVC.full\n")
    assert read_lexicon(path) == [Entry("yol almak", "LVC", (), ("gitmek; gelişmek", ""), True)]


def test_the_bundled_layout(write):
    entries = bundled_entries()[:60]
    with warnings.catch_warnings(action="error"):
        found = read_lexicon(write("a.tsv", entries_to_tsv(entries)))
    # A user's list gives no numbers: merging takes them from the bundled entry.
    unread = {"literal_prior": None, "per_million": None}
    assert found == [replace(entry, from_user=True, **unread) for entry in entries]
    assert len(found) == 60


SCHOOL_LIST = [
    "DEYİM LİSTESİ",
    "",
    "1. Rüzgârı süpürmek: boşuna uğraşmak",
    "2) (birinin) yeleğini boyamak – onu kandırmak",
    "• çatıya tünemek (veya konmak)",
    "- UNU/KEPEĞİ SAYMAK",
    "5. kaybetmek",
]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.json", "a.xlsx"])
def test_a_list_as_a_school_writes_it(write, name):
    objects = "\n".join(json.dumps({"deyim": x}) for x in SCHOOL_LIST if x)
    path = write(
        name,
        {"a.jsonl": objects, "a.json": json.dumps(SCHOOL_LIST)}.get(name, "\n".join(SCHOOL_LIST)),
    )
    if name == "a.xlsx":
        write_xlsx(path, {"Liste": [[x] for x in SCHOOL_LIST]})
    with pytest.warns(UserWarning, match=r"1 row\(s\) passed over.*'5. kaybetmek'"):
        entries = read_lexicon(path)
    assert [(x.headword, x.variants, x.gloss) for x in entries] == [
        ("rüzgârı süpürmek", (), ("boşuna uğraşmak", "")),
        ("yeleğini boyamak", (), ("onu kandırmak", "")),
        ("çatıya tünemek", ("çatıya konmak",), None),
        ("unu saymak", ("kepeği saymak",), None),
    ]


@pytest.mark.parametrize(
    ("notation", "forms"),
    [
        ("(bir şeyi) iyi bilmek (bellemek)", "iyi bilmek|iyi bellemek"),
        ("adını (bile) anmamak", "adını anmamak|adını bile anmamak"),
        ("içi (veya yüreği) yanmak", "içi yanmak|yüreği yanmak"),
        ("göz atmak / göz gezdirmek", "göz atmak|göz gezdirmek"),
        ("köküne su dökmek (kökünü kurutmak)", "köküne su dökmek|kökünü kurutmak"),
        ("birinin gözüne girmek", "gözüne girmek"),
        ("Allah'a emanet", "Allah'a emanet"),
        ("Göz Kulak Olmak", "göz kulak olmak"),
        ("GOZDEN DUSMEK", "gözden düşmek"),
        ("içine (aklına) doğmak, bilmek", "içine doğmak, bilmek|aklına doğmak, bilmek"),
        ("ağzı (bir karış) açık", "ağzı açık|ağzı bir karış açık"),
        ("terketmek", "terk etmek"),
        ("birini dama sermek", "dama sermek"),
        ("bir şeyi tuza yatırmak", "tuza yatırmak"),
        ("ipleri birinin elinde olmak", "ipleri elinde olmak"),
        ("bir şey sanmak", "bir şey sanmak"),
        ("kendini bir yerde bulmak", "kendini bir yerde bulmak"),
        ("dama serilmek veya uzanmak", "dama serilmek|dama uzanmak"),
        ("öyle veya böyle", "öyle veya böyle"),
        ("kulak as(ma)mak", "kulak asmak|kulak asmamak"),
        ("dama serilmek (mec.)", "dama serilmek"),
        ("savaş açmak (ilan etmek)", "savaş açmak|savaş ilan etmek"),
        ("göz (gözünün) ucuyla bakmak", "göz ucuyla bakmak|gözünün ucuyla bakmak"),
        ("çıt (çıtını) çıkarmamak", "çıt çıkarmamak|çıtını çıkarmamak"),
    ],
)
def test_brackets_slashes_and_capitals(notation, forms):
    assert wordings(notation) == forms.split("|")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "3\tyol almak\tgitmek\n"),
        ("a.txt", "yol almak - gitmek\n"),
        ("a.csv", "yol almak;gitmek\n"),
        ("a.csv", "Deyim,Türkçe Anlamı,English meaning\nyol almak,gitmek,\n"),
        ("a.json", '[{"sozum": "yol almak", "anlami": "<i>gitmek</i>", "turu2": "Deyim"}]'),
    ],
)
def test_a_turkish_gloss_leaves_the_bundled_english_one(write, name, text):
    ours = Entry("yol almak", gloss=("ilerlemek", "to make progress"))
    [entry] = merge_entries(read_lexicon(write(name, text)), [ours])
    assert entry.gloss == ("gitmek", "to make progress")


@pytest.mark.parametrize(
    ("row", "notice"),
    [
        ("his etmek,hissetmek,", "variant.* passed over.*line 3 'hissetmek'"),
        ("geldi mi? gelmedi,,", "1 row.* passed over.*line 3"),
        ("göz zbrtmak,,", "unknown verb"),
        ("el atmak,,fiil", "label.* left out.*'fiil'"),
    ],
)
def test_no_row_is_silently_dead(write, row, notice):
    with pytest.warns(UserWarning, match=notice):
        entries = read_lexicon(write("a.csv", f"headword,variants,label\nyol almak,,\n{row}\n"))
    assert entries[0].headword == "yol almak"


def test_use_forces_an_entry_in_or_out_and_is_saved(write, tmp_path):
    path = write("a.csv", "deyim;use\nyol almak;Always\nkarar vermek;never\n")
    nlp = spacy.blank("tr")
    nlp.add_pipe("dizgebert_idiom", config={"lexicon": str(path)})
    nlp.to_disk(tmp_path / "saved")
    path.unlink()
    for pipeline in (nlp, spacy.load(tmp_path / "saved")):
        doc = pipeline("Kamyon iki saatte yüz kilometre yol aldı. Şoför durmaya karar verdi.")
        assert [x.kb_id_ for x in doc.spans["idioms"]] == ["yol almak"]
        assert not doc.spans["idioms_literal"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "vazgeçmek\n", "no entries; 1 row.*line 1 'vazgeçmek'"),
        (
            "a.csv",
            "birinci ünite;yol almak;gitmek\n",
            "line 1: a table needs a column named headword",
        ),
        ("a.jsonl", '{"headword": "yol almak", "variants": 3}', "line 1: expected a string"),
        ("a.txt", "\n", "no entries"),
        ("a.csv", "anlam,tür\nhayal kurmak,VID\n", "line 1: a table needs a column named"),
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
