import csv
import io
import json
import re

import openpyxl
import pytest
import spacy
from preset_docs import write_tagged
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from dizgebert_spacy._annotations import read_expressions, write_expressions
from dizgebert_spacy._expression import Expression
from dizgebert_spacy._formats.cupt import read_cupt
from dizgebert_spacy._formats.record import Record, Tagged
from dizgebert_spacy._output import spreadsheets

NLP = spacy.blank("tr")
GLOSS = ("görmezden gelmek", "to overlook")
OVERLOOK = Expression((5, 7), "VID", 0.98, 0.02, "göz yummak", GLOSS)
ROAD = Expression((1, 2), "VID", 0.5, 0.75, "yol almak")
TEXT = "Otobüs yol aldı. Müdür göz mü yumdu?"


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def tagged(text=TEXT, idioms=(OVERLOOK,), literal=(ROAD,), file="a.txt", **fields):
    doc = NLP(text)
    write_expressions(doc, "idioms", idioms)
    write_expressions(doc, "idioms_literal", literal)
    groups = list(doc.spans["idioms"]), list(doc.spans["idioms_literal"])
    return Tagged(Record(text, file, 3, fields), doc, *groups)


def written(format, *results, stream=io.BytesIO, **options):
    output = stream()
    write_tagged(results, format, output, **options)
    return output.getvalue()


def table(*results):
    return list(csv.DictReader(io.StringIO(written("csv", *results).decode()[1:]), delimiter=";"))


def test_jsonl():
    line = json.loads(written("jsonl", tagged(id=7, source="gazete", input_source="x")))
    assert line.pop("idioms_literal")[0]["segments"] == [[7, 15]]
    assert line == {
        "text": TEXT,
        "source": {"file": "a.txt", "line": 3},
        "idioms": [
            {
                "text": "göz yumdu",
                "label": "VID",
                "segments": [[23, 26], [30, 35]],
                "headword": "göz yummak",
                "gloss": {"tr": GLOSS[0], "en": GLOSS[1]},
                "score": 0.98,
                "literal_prob": 0.02,
            }
        ],
        "id": 7,
        "input_input_source": "gazete",
        "input_source": "x",
    }


def test_a_json_line_is_one_line_for_every_reader():
    text = "bir\u2028iki\x85üç\x1b"
    (line,) = written("jsonl", tagged(text, (), ())).decode().splitlines()
    assert json.loads(line)["text"] == text


def test_csv_suits_turkish_excel():
    assert written("csv").startswith(b"\xef\xbb\xbffile;line;")
    assert [(x["expression"], x["use"], x["score"], x["sentence"]) for x in table(tagged())] == [
        ("yol aldı", "literal", "0,5000", "Otobüs yol aldı."),
        ("göz yumdu", "figurative", "0,9800", "Müdür göz mü yumdu?"),
    ]


@pytest.mark.parametrize("mark", "=+-@")
def test_formulas_stay_text(mark):
    expression = Expression((1, 2), "LVC", gloss=(f" {mark}1", ""))
    (row,) = table(tagged(f"{mark} karar verdi", [expression], (), file=f"{mark}a.txt"))
    assert [row[x][0] for x in ("file", "gloss_tr", "sentence")] == ["'"] * 3


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_under_either_separator(separator):
    result = tagged('karar verdi,=1+1;@a,"=2, -3', [Expression((0, 1), "LVC")], ())
    rows = csv.reader(io.StringIO(written("csv", result).decode()), delimiter=separator)
    assert [x for row in rows for x in row if x.strip(' "').startswith(tuple("=+-@"))] == []


def test_a_workbook_has_text_cells_a_frozen_header_and_filters():
    result = tagged("=1 karar verdi", [Expression((1, 2), "LVC", 0.5)], (), file="007")
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", result))).active
    cells = {name.value: (x.value, x.data_type) for name, x in zip(*sheet.rows, strict=True)}
    assert [cells[x] for x in ("sentence", "file", "score")] == [
        ("=1 karar verdi", "s"),
        ("007", "s"),
        (0.5, "n"),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:N2")


def test_markup_in_a_workbook_stays_text():
    result = tagged(file="<r><t>a&</t></r>")
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", result))).active
    assert sheet["A2"].value.strip() == "<r><t>a&</t></r>"


def test_rows_past_a_sheets_end_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_ROWS_A_SHEET", 3)
    book = openpyxl.load_workbook(io.BytesIO(written("xlsx", *[tagged()] * 4)))
    assert [sheet.max_row - 1 for sheet in book] == [3, 3, 2]


def test_an_endless_sentence_fits_a_cell():
    (row,) = table(tagged("karar verdi" + " ve" * 20_000, [Expression((0, 1), "LVC")], ()))
    assert re.fullmatch("karar verdi.{2000}…", row["sentence"])


def test_cupt_from_raw_text_has_sentences_and_figurative_uses():
    result = tagged(TEXT.replace("Müdür ", "Müdür\n"), [Expression((6, 8), "LVC")])
    first, second = read_cupt(written("cupt", result).decode().split("\n"), "")
    assert first.lines[0].startswith("# global.columns")
    assert (first.text, first.expressions) == ("Otobüs yol aldı.", [])
    assert second.text == "Müdür göz mü yumdu?"
    assert second.expressions == [Expression((1, 3), "LVC.full")]


def test_a_docbin_keeps_scores_and_glosses():
    (doc,) = DocBin().from_bytes(written("spacy", tagged())).get_docs(Vocab())
    assert read_expressions(doc, "idioms") == [OVERLOOK]
    assert read_expressions(doc, "idioms_literal") == [ROAD]


def test_markup_stays_text():
    page = written("html", tagged("göz <b> yumdu <script>", (), (), file="<i>.txt")).decode()
    assert "&lt;script&gt;" in page
    assert "&lt;i&gt;.txt" in page
    assert "<script>" not in page


def test_text():
    assert written("text", tagged()).decode().splitlines() == [
        f"a.txt:3: {TEXT}",
        "    yol aldı  literal  yol almak",
        "    göz … yumdu  VID  göz yummak: görmezden gelmek / to overlook",
    ]


def test_colour_marks_members_only_and_shared_words_once():
    result = tagged(idioms=[OVERLOOK, Expression((4, 7), "VID")], literal=())
    coloured = written("text", result, colour=True).decode()
    assert re.findall("33m(.*?)\x1b", coloured.splitlines()[0]) == ["Müdür", "göz", "yumdu"]
    assert re.sub("\x1b.*?m", "", coloured) == written("text", result).decode()


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "cupt", "html"])
def test_control_codes_never_reach_a_terminal(format):
    result = tagged("karar verdi a\x1b[2Jb\x9b\x07", [Expression((0, 1), "LVC")], ())
    output = written(format, result, stream=Terminal).decode()
    assert "karar" in output
    assert not set(output) & set("\x1b\x9b\x07")
