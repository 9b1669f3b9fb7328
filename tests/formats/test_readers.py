import gzip
import json
import textwrap
import unicodedata
import zlib
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from xlsxwriter import Workbook

from dizgebert_spacy._formats import limits
from dizgebert_spacy._formats.decoding import _SAMPLE_BYTES
from dizgebert_spacy._formats.errors import InputError
from dizgebert_spacy._formats.inputs import ReadOptions, find_inputs
from dizgebert_spacy._formats.limits import LONGEST_RECORD
from dizgebert_spacy._formats.readers import read_records
from dizgebert_spacy._formats.record import Record
from dizgebert_spacy._formats.tables import read_tables

TEXTS = ["Sonunda gözden düştü.", '"Gel, otur" dedi; İpek ağzını açmadı.']
QUOTED = '"""Gel, otur"" dedi; İpek ağzını açmadı."'
CLEAN = {
    "a.txt": "\n".join(TEXTS) + "\n",
    "a.csv": f"id,text\n1,{TEXTS[0]}\n2,{QUOTED}\n",
    "a.tsv": f"id\ttext\n1\t{TEXTS[0]}\n2\t{TEXTS[1]}\n",
    "a.jsonl": "".join(json.dumps({"text": x}, ensure_ascii=False) + "\n" for x in TEXTS),
    "a.json": json.dumps([{"text": TEXTS[0]}, TEXTS[1]], ensure_ascii=False, indent=1),
}
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1254"),
    "ms-dos": lambda text: text.encode("cp857"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def texts(records):
    return [record.text for record in records]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_files_as_users_save_them(read, name, way):
    content = SAVED[way](CLEAN[name])
    assert texts(read(name, content)) == TEXTS
    assert texts(read(f"{name.upper()}.GZ", gzip.compress(content))) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1254"])
@pytest.mark.parametrize(
    "text", ["küçük düşürmek", "ÖÇ ALMAK", "charset=windows-1254 göz", "şu", "5 € verdi"]
)
def test_the_encoding_of_a_few_words(read, text, encoding):
    assert texts(read("a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("encoding", "bytes_inside"), [("utf-8", 1), ("utf-8", 2), ("utf-8", 3), ("utf-16", 2)]
)
def test_the_sample_may_end_inside_a_character(read, encoding, bytes_inside):
    start = ("güç " + "şğ😀" * 20 + "\n") * (_SAMPLE_BYTES // 171)
    room = _SAMPLE_BYTES - bytes_inside - len(start.encode(encoding))
    text = start + "a" * (room // 2 if encoding == "utf-16" else room) + "😀 son"
    content = text.encode(encoding)
    with pytest.raises(UnicodeDecodeError):
        content[:_SAMPLE_BYTES].decode(encoding)
    assert texts(read("a.txt", content)) == text.splitlines()


def test_a_late_bad_byte_names_its_line_and_the_flag(read):
    content = ("Bugün hava güneşli. " * 50 + "\n").encode() * 1000 + "göz\nson\n".encode("cp1254")
    with pytest.raises(InputError, match=r"a\.txt, line 1001: .*--encoding"):
        read("a.txt", content)
    errors = []
    assert texts(read("a.txt", content, errors.append))[-1] == "son"
    assert len(errors) == 1


def test_a_named_encoding_wins(read):
    assert texts(read("a.txt", TEXTS[0].encode("cp857"), encoding="cp857")) == TEXTS[:1]
    with pytest.raises(ValueError, match="'türkçe' is not an encoding"):
        ReadOptions(encoding="türkçe")


@pytest.mark.parametrize(
    "content",
    [
        f"No;CÜMLE\n1;{TEXTS[0]}\n;\n2;{QUOTED}\n",
        f"sep=;\nid;Metin \n1;{TEXTS[0]}\n2;{QUOTED}\n",
        f"Metin;;\n;;\nid;METIN;\n1;{TEXTS[0]};\n2;{QUOTED};\n",
        f"Cümle, örnek ve notlar\nid;metin\n1;{TEXTS[0]}\n2;{QUOTED}\n",
        f"Örnekler\ntext,tür\n{TEXTS[0]},yorum\ntext,tür\n{QUOTED}\n",
        f"id, text\n1, {TEXTS[0]}\n2, {QUOTED}\n",
        f"yorum|text\niyi|{TEXTS[0]}\nkötü|{QUOTED}\n",
        f"Metin:;Kaşağı;\nYazar:;Ömer;\n;;\nno;sayfa;cümle\n1;3;{TEXTS[0]}\n2;4;{QUOTED}\n",
        f"Metin:;Kaşağı\nyazar;cümle\nAli;{TEXTS[0]}\nCan;{QUOTED}\n",
        f"Tür;Yorum;\n\nno;sayfa;cümle\n1;3;{TEXTS[0]}\n2;4;{QUOTED}\n",
        f"Hazırlayan;Ayşe\nno;cümle\n1;{TEXTS[0]}\n2;{QUOTED}\n",
        f",text,tür\n0,{TEXTS[0]},yorum\n1,{QUOTED},haber\n",
        f"text,tür,\n{TEXTS[0]},yorum,x\n{QUOTED},haber,y\n",
        f"cumle\n{TEXTS[0]}\n{TEXTS[1]}\n",
        f'"cumle"\n{TEXTS[0]}\n{QUOTED}\n',
    ],
)
def test_table_layouts(read, content):
    assert texts(read("a.csv", content)) == TEXTS


@pytest.mark.parametrize(
    ("content", "is_title"),
    [
        ("Deyimler\ngöz yummak;görmemek\nel atmak;girişmek\n", True),
        ("Deyimler;\ngöz yummak;görmemek\nel atmak;girişmek\n", True),
        ("Deyimler;;\n1;göz yummak;görmemek\n", True),
        ("Deyimler\nal gülüm, ver gülüm\naz gittik, uz gittik\nha Ali,ha Veli\n", False),
    ],
)
def test_a_lone_name_above_pairs_is_a_title(tmp_path, content, is_title):
    (tmp_path / "a.csv").write_bytes(content.encode())
    [table] = read_tables(tmp_path / "a.csv", "csv", "Deyimler".__eq__)
    assert (table.header is None) == is_title


def test_one_column_of_texts_may_hold_any_separator(read):
    lines = ["Geldi,gitti.", "Güzel,ama pahalı."]
    assert texts(read("a.csv", "\n".join(["metin", *lines]))) == lines


def test_an_ambiguous_sheet_costs_itself_alone(read):
    def write(path):
        with Workbook(path) as workbook:
            for name, header in {"A": ["metin", "cümle"], "B": ["no", "cümle"]}.items():
                sheet = workbook.add_worksheet(name)
                sheet.write_row(0, 0, header)
                sheet.write_row(1, 0, ["a", name])

    errors = []
    assert texts(read("a.xlsx", write, errors.append)) == ["B"]
    assert ["sheet A, line 1: several" in str(error) for error in errors] == [True]


def test_empty_rows_count_as_blank_lines(read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BLANK_LINES", 100)
    assert texts(read("a.csv", "id,text\n" + ",\n" * 100 + "1,son")) == ["son"]
    with pytest.raises(InputError, match="blank lines"):
        read("a.csv", "id,text\n" + ',\n"",""\n' * 51)


def test_a_row_keeps_its_fields_and_first_line(read):
    records = read("a.csv", 'id,söz,id,\n1,"karar\nverdi",a,\n2,,b,\n3,son,c,d\n', column="SÖZ")
    assert [(x.line, x.text, x.fields) for x in records] == [
        (2, "karar\nverdi", {"id": "1", "id 3": "a"}),
        (5, "son", {"id": "3", "id 3": "c", "column 4": "d"}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id;söz\n1;yorum\n2;haber\n", "--column from 'id', 'söz'"),
        ("a.csv", "text,metin\na,b\n", "line 1: several columns .* 'text', 'metin'"),
        ("a.csv", "id,text\n1,Gel, otur\n", "line 2: the row has 3 cells"),
        ("a.csv", 'id,text\n1,"Gel\n2,otur\n', "line 2: a quoted cell is not closed"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": 3}', "line 1: the field 'text' must hold a string"),
        ("a.jsonl", '{"söz": "a"}', "line 1: .*--column from 'söz'"),
        ("a.jsonl", '{"text": "\\ud83d"}', "line 1: .* half a character"),
        ("a.jsonl", '{"a":' * 100_000, "line 1: .*limit of 100 levels"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 300 + "]" * 300 + "}", "limit of 100 levels"),
        ("a.json", '[{"text": "a"}, {"text": }]', "item 2 is not valid JSON.*rest .* not read"),
        ("a.json", '[{"text": "a"}] []', "not valid JSON after item 1"),
        ("a.json", '["a", 3]', "item 2: expected a JSON object"),
        ("a.json", '["' + "a" * 3_000_000 + '"]', "limit of 1,000,000"),
        ("a.csv", 'id,text\n1,"Gel' + "\n" * 20_000, "line 2: .*limit of 10,000 lines"),
        ("a.txt.gz", gzip.compress(b"\n" * 3_000_000), "limit of 2,000,000 blank lines"),
        ("a.spacy", zlib.compress(bytes(101_000_000), 4), "unpacks to over 100 MB"),
        ("a.txt", "bir\niki\0\n", "line 2: a NUL byte"),
        ("a.txt", "Sonunda gözden düştü.\nSonra güldü.\n".encode() + b"g\xf6z", "--encoding"),
        ("a.txt.gz", gzip.compress(b"bir iki")[:-6], "gzip data is damaged"),
        ("a.doc", b"PK", "save it as .docx"),
        ("a.spacy", b"bir iki", "not a spaCy DocBin"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_bad_input_names_the_file_and_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "{}\n\nson\n", {}),
        ("a.txt", "{}\nve\n\nson\n", {"paragraphs": True}),
        ("a.csv", "id,text\n1,{}\n2,son\n", {}),
        ("a.jsonl", '{"text": "{}"}\n{"text": "son"}\n', {}),
    ],
)
def test_a_record_past_the_limit_is_refused_whole(read, name, content, options):
    errors = []
    records = read(name, content.replace("{}", "ab " * LONGEST_RECORD), errors.append, **options)
    assert texts(records) == ["son"]
    assert ["limit of 1,000,000" in str(error) for error in errors] == [True]


@pytest.mark.parametrize("paragraphs", [False, True])
def test_a_record_at_the_limit_is_read(read, paragraphs):
    text = "ab " * (LONGEST_RECORD // 3) + "c"
    assert texts(read("a.txt", f"\ufeff{text}\n", paragraphs=paragraphs)) == [text]


def test_paragraphs(read):
    records = read("a.txt", "\nSonunda karar\r\nverdi.\n \n\nSon.", paragraphs=True)
    assert [(x.line, x.text) for x in records] == [(2, "Sonunda karar\nverdi."), (6, "Son.")]


PROSE = (
    "Müdür uzun bir toplantının ardından bu ağır hataya da göz yumdu ve kimseye bir şey söylemeden "
    "odasına döndü. Ertesi gün herkes onun neden böyle bir karar verdiğini merak ediyordu."
)


@pytest.mark.parametrize("width", [30, 55, 80])
@pytest.mark.parametrize("between", ["\n\n", "\n  "])
def test_hard_wrapped_prose_is_read_as_paragraphs(read, width, between):
    content, notices = between.join([textwrap.fill(PROSE, width)] * 3), []
    records = read("a.md", f"# Başlık\n{content}", notify=notices.append)
    assert [" ".join(x.split()) for x in texts(records)] == ["# Başlık", *[PROSE] * 3]
    assert len(notices) == 1
    assert texts(read("a.md", content, lines=True)) == list(filter(None, content.splitlines()))


@pytest.mark.parametrize(
    "layout", ["{}", "---\na: 1\nb: 2\nc: 3\n---\n\n{}", "```\nx = 1\ny = 2\nz = 3\n```\n\n{}"]
)
@pytest.mark.parametrize("text", ["Müdür bu ağır hataya da göz\nyumdu.", textwrap.fill(PROSE)])
def test_short_wrapped_prose_is_a_paragraph(read, layout, text):
    assert texts(read("a.md", layout.format(text)))[-1] == text


def test_double_spaced_prose(read):
    text = textwrap.fill(PROSE, 40)
    assert texts(read("a.txt", f"{text}\n\n{text}".replace("\n", "\n\n"))) == [text, text]


@pytest.mark.parametrize(
    "lines",
    [
        ["Bakan açıklama yaptı", "Takım sahaya çıktı", "Dolar yine yükseldi."],
        ["ürün çok güzel geldi", "kargo hızlıydı sağolun", "hiç memnun kalmadım"],
        ["- süt almak", "- karar vermek", "- yola çıkmak."],
        ["Çok iyi. Tavsiye ederim, herkes alsın bence", "kötü", "idare eder", "eh işte", "olur"],
        ["ürün çok güzel tavsiye ederim", "kargo hızlıydı. sağolun", "annem için aldım beğendi"],
        ["Deyimler listesi.", "göz yummak", "kulak asmak", "ayak uydurmak", "kafa tutmak"],
    ],
)
def test_a_text_a_line_stays_so(read, lines):
    assert texts(read("a.txt", "\n".join(lines))) == lines


@given(st.lists(st.text('ab ",', min_size=1).map(lambda x: x + "c"), min_size=1))
def test_an_unquoted_tsv_loses_no_row(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "a.tsv"
    path.write_text("text\tid\n" + "".join(f'{x}\t{n}"\n' for n, x in enumerate(cells)))
    records = list(read_records([path], ReadOptions()))
    assert [(x.line, x.text) for x in records] == list(enumerate(cells, start=2))


def test_a_quoted_tsv_cell_may_hold_a_line_break(read):
    assert texts(read("a.tsv", 'id\ttext\n1\t"karar\nverdi"\n2\tson\n')) == ["karar\nverdi", "son"]


def test_an_unclosed_quote_costs_one_row(read):
    errors = []
    records = read("a.csv", 'id,text\n1,"Gel\n2,iki\n3,"Git\n4,dört\n', errors.append)
    assert (texts(records), len(errors)) == (["iki", "dört"], 2)


def test_an_unclosed_quote_costs_one_row_of_a_large_table(read):
    errors = []
    records = read("a.csv", 'id,text\n1,"Gel\n' + "2,iki\n" * 11_000 + '3,"a\nb"', errors.append)
    assert (texts(records), len(errors)) == (["iki"] * 11_000 + ["a\nb"], 1)


def test_many_unclosed_quotes_take_linear_time(read):
    errors = []
    assert not read("a.csv", "id,text\n" + 'a","b\n' * 30_000, errors.append)
    assert len(errors) == 30_000


@pytest.mark.parametrize(("between", "last"), [(1, 'son"'), (11_000, "son")])
def test_tsv_rows_without_their_last_cell_are_not_joined(read, between, last):
    cells = ['"Gel', *["iki"] * between, last]
    assert texts(read("a.tsv", "id\ttext\tnot\n" + "".join(f"1\t{x}\n" for x in cells))) == cells


def test_a_json_array_on_one_line_is_read_as_a_stream(read):
    items = [{"text": f"{n} " + "söz " * 250} for n in range(2500)]
    assert texts(read("a.json", json.dumps(items))) == [x["text"] for x in items]


def test_a_file_is_found_once_and_named_without_the_users_folders(tmp_path):
    for name in ("x/texts/a.txt", "y/texts/a.txt", "b.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    given = [tmp_path / x for x in ("x/texts", "y/texts", "b.txt", "x/../x/texts/a.txt")]
    names = [Path(x.short_name).as_posix() for x in find_inputs(given, print)]
    assert names == ["x/texts/a.txt", "y/texts/a.txt", "b.txt"]


def test_a_docbin_keeps_its_tokens_and_annotations(read):
    nlp = spacy.blank("tr")
    doc = Doc(nlp.vocab, words=["Ali Can", "geldi."], ents=["B-PER", "O"])
    (record,) = read("a.spacy", DocBin(docs=[doc]).to_bytes())
    copy = record.to_doc(spacy.blank("tr"))
    assert [(x.text, x.ent_type_) for x in copy] == [("Ali Can", "PER"), ("geldi.", "")]


def test_a_flood_of_marks_keeps_the_text():
    text = "Bitti " + "=" * 1000 + " karar verdi."
    doc = Record(text, "a.txt", 1).to_doc(spacy.blank("tr"))
    assert doc.text == text
    assert [token.text for token in doc[-3:]] == ["karar", "verdi", "."]


def test_folders_are_walked_in_order(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.TXT", "b/x.csv.gz", "a.jsonl", ".hidden.txt", "photo.png"):
        (tmp_path / name).touch()
    ignored = []
    found = find_inputs([tmp_path], ignored.append)
    assert [Path(x.short_name) for x in found] == [*map(Path, ["a.jsonl", "b/x.csv.gz", "c.TXT"])]
    assert ignored == [tmp_path / "photo.png"]


@given(
    name=st.sampled_from(["a.csv", "a.jsonl", "a.cupt", "a.txt", "a.tsv", "a.srt"]),
    parts=st.lists(
        st.sampled_from([b"text", *(bytes([x]) for x in b'\n\r\t,;"{}[]:1 a\0\xfe\xff\xc3')]),
        max_size=30,
    ),
)
def test_any_bytes_give_records_or_errors_with_a_place(tmp_path_factory, name, parts):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(b"".join(parts))
    errors = []
    records = list(read_records([path], ReadOptions(), errors.append))
    assert all(str(error).startswith(str(path)) for error in errors)
    assert [record.line for record in records] == sorted({record.line for record in records})
