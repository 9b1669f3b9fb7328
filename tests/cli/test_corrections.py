import csv
import json
from pathlib import Path

import pytest
import spacy
from documents import write_xlsx

from dizgebert_spacy._finetuning.data import read_own

TEXT = (
    "Gözden düştü; yine gözden düştü.\nBize yardım etti, -sonra karar verdi.\nBulutu yine taradı.\n"
)


@pytest.fixture
def rows(tag):
    """The table that `tag` wrote: gözden düştü twice, yardım etti, karar verdi."""
    Path("a.txt").write_text(TEXT, encoding="utf-8")
    return list(csv.DictReader(tag("a.txt -f csv")[1][1:].splitlines(), delimiter=";"))


def save(rows, name="c.csv", encoding="utf-8", separator=";"):
    names = list(dict.fromkeys(name for row in rows for name in row))
    cells = [names, *([row.get(x, "") for x in names] for row in rows)]
    if name.endswith(".xlsx"):
        write_xlsx(name, {"Sayfa1": cells})
        return
    with open(name, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(cells)


def marks(output, key="idioms"):
    lines = map(json.loads, output.splitlines())
    return [(x["headword"], x["segments"][0][0]) for line in lines for x in line[key]]


@pytest.mark.parametrize(
    "way",
    [("c.csv", "cp1254", ";"), ("c.csv", "utf-8-sig", ","), ("c.txt", "utf-16", "\t"), ("c.xlsx",)],
)
def test_edited_sorted_and_deleted_rows_as_excel_saves_them(tag, rows, way):
    rows[1]["use"], rows[2]["use"] = "None", "literal "
    save(rows[2::-1], *way)
    _, output, messages = tag(f". -f jsonl --corrections {way[0]}")
    assert marks(output) == [("gözden düşmek", 0), ("karar vermek", 25)]
    assert marks(output, "idioms_literal") == [("yardım etmek", 5)]
    assert "fit no text" not in messages


def test_an_unedited_table_changes_nothing(tag, rows):
    save(rows)
    assert tag("a.txt -f jsonl --corrections c.csv") == tag("a.txt -f jsonl")


@pytest.mark.parametrize("words", ["Bulutu taradı", "bulutu taramak"])
def test_an_added_row_adds_a_mark_in_every_command(command, tag, rows, words):
    added = {"sentence": "Bulutu yine taradı", "expression": words, "headword": "bulutu taramak"}
    save([*rows, added])
    assert marks(tag("a.txt -f jsonl --corrections c.csv")[1])[-1] == ("bulutu taramak", 0)
    assert "bulutu taramak;VID;1" in command("glossary", "a.txt --corrections c.csv")[1]
    command("report", "a.txt --corrections c.csv")
    assert '"bulutu taramak"' in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "text"), [("çoook sevdim", "Çoook sevdim"), ("dünde yok", "dünde yok")]
)
def test_a_row_names_words_as_they_were_typed(tag, words, text):
    sentence = "Çoook sevdim ama dünde yok."
    Path("a.txt").write_text(sentence, encoding="utf-8")
    save([{"sentence": sentence, "expression": words, "use": "figurative"}])
    line = json.loads(tag("a.txt -f jsonl --corrections c.csv")[1])
    assert [x["text"] for x in line["idioms"]] == [text]


def test_a_mended_headword_brings_its_own_gloss(tag, rows):
    rows[3]["headword"] = "yardım etmek"
    save(rows)
    line = json.loads(tag("a.txt -f jsonl --corrections c.csv")[1].splitlines()[1])
    first, second = line["idioms"]
    assert (second["headword"], second["gloss"]) == ("yardım etmek", first["gloss"])


def test_a_row_follows_its_sentence_or_is_reported(tag, rows):
    save([row | {"use": "none"} for row in rows])
    Path("a.txt").write_text(
        "Başlık.\n\nGiriş. Bize yardım etti, -sonra karar verdi.", encoding="utf-8"
    )
    _, output, messages = tag("a.txt -f jsonl --corrections c.csv")
    assert marks(output) == []
    assert "2 row(s) fit no text: line 2 'Gözden düştü', line 3" in messages


def test_a_repeated_sentence_follows_its_own_row(tag):
    Path("a.txt").write_text("Karar verdi.\n" * 3, encoding="utf-8")
    rows = list(csv.DictReader(tag("a.txt -f csv")[1][1:].splitlines(), delimiter=";"))
    rows[1]["use"] = "none"
    save(rows)
    _, output, messages = tag("a.txt -f jsonl --corrections c.csv")
    assert [len(json.loads(x)["idioms"]) for x in output.splitlines()] == [1, 0, 1]
    assert messages == ""


def test_an_unknown_use_names_its_line(tag, rows):
    save([rows[0] | {"use": "belki"}])
    assert (
        "c.csv, line 2: use must be figurative, literal or none"
        in tag("a.txt --corrections c.csv")[2]
    )


def table(tag, text=None, line="a.txt"):
    if text is not None:
        Path("a.txt").write_text(text, encoding="utf-8")
    output = tag(f"{line} -f csv")[1]
    return list(csv.DictReader(output[1:].splitlines(), delimiter=";"))


def corrected(tag, rows, columns, text=None, line="a.txt"):
    """The same whichever way the table is sorted."""
    results = []
    for order in (rows, rows[::-1]):
        save(order)
        found = table(tag, text, f"{line} --corrections c.csv")
        results.append([";".join(row[x] for x in columns.split()) for row in found])
    assert results[0] == results[1]
    return results[0]


@pytest.mark.parametrize("edited", [0, 1])
def test_files_of_one_name_follow_their_own_rows(tag, edited):
    for folder in "xy":
        Path("t", folder).mkdir(parents=True)
        Path("t", folder, "a.txt").write_text("Karar verdi.", encoding="utf-8")
    rows = table(tag, line="t")
    rows[edited]["use"] = "none"
    assert corrected(tag, rows, "file", line="t") == [rows[1 - edited]["file"]]


@pytest.mark.parametrize("edited", [0, 1])
@pytest.mark.parametrize("inserted", ["", "Dün akşam hava çok soğuk ve yağmurluydu. "])
@pytest.mark.parametrize(
    "text", ["Karar verdi. Sonra gitti. Karar verdi.", "Ali karar verdi, Veli de karar verdi."]
)
def test_twins_in_one_line_follow_their_own_rows(tag, text, inserted, edited):
    rows = table(tag, text)
    rows[edited]["use"] = "none"
    start = int(rows[1 - edited]["start"]) + len(inserted)
    assert corrected(tag, rows, "start", inserted + text) == [str(start)]


def test_a_deleted_twin_row_changes_nothing(tag):
    rows = table(tag, "Karar verdi. Sonra gitti. Karar verdi.")
    assert corrected(tag, [rows[1] | {"use": "none"}], "start") == ["0"]


def test_twins_follow_their_rows_after_a_line_was_inserted(tag):
    text = "Karar verdi.\nHava güzel.\nKarar verdi.\n"
    rows = table(tag, text, "a.txt --lines")
    rows[0]["use"] = "none"
    assert corrected(tag, rows, "line", "Başlık\n" + text, "a.txt --lines") == ["4"]


def test_an_added_row_beats_an_unedited_one(tag):
    rows = table(tag, "Karar verdi.")
    added = {"sentence": "Karar verdi.", "expression": "karar verdi", "use": "none"}
    assert corrected(tag, [*rows, added], "start") == []


def test_finetuning_pairs_rows_with_the_uses_of_their_sentence(tag, model):
    rows = table(tag, "Bunu sana daha önce de anlatmıştım. Ali karar verdi, Veli de karar verdi.")
    save([rows[0] | {"use": "none"}, rows[1]])
    nlp = spacy.load(model)
    (doc,) = read_own(Path("c.csv"), nlp, nlp.get_pipe("dizgebert_idiom").lexicons.matcher)
    assert [[x.start_char for x in doc.spans[key]] for key in ("idioms_none", "idioms")] == [
        [4],
        [25],
    ]


def test_only_an_edited_use_outranks_a_list(tag):
    rows = table(tag, "Karar verdi. Gözden düştü. Yine gözden düştü.")
    rows[1] |= {"use": "literal", "literal_prob": "0,9"}
    rows[2] |= {"use": "literal", "literal_prob": "0,01"}
    listed = "deyim;anlam;use\nkarar vermek;;never\ngözden düşmek;benim;always\n"
    Path("l.csv").write_text(listed, encoding="utf-8")
    found = corrected(tag, rows, "use gloss_tr", line="a.txt --lexicon l.csv")
    assert found == ["figurative;benim", "literal;benim"]


def test_mended_words_replace_their_mark_here_alone(tag):
    rows = table(tag, "Karar verdi, bulutu taradı.\n" * 2, "a.txt --lines")
    rows[0] |= {"expression": "bulutu taradı", "headword": "bulutu taramak"}
    assert corrected(tag, rows, "line headword gloss_en", line="a.txt --lines") == [
        "1;bulutu taramak;",
        f"2;karar vermek;{rows[1]['gloss_en']}",
    ]


def test_edited_glosses_and_turkish_letters_are_kept(tag):
    rows = table(tag, "Karar verdi. Gözden düştü.")
    rows[0]["gloss_en"], rows[1]["headword"] = "mine", "gözden düsmek"
    assert corrected(tag, rows, "headword gloss_tr gloss_en") == [
        f"karar vermek;{rows[0]['gloss_tr']};mine",
        "gözden düsmek;;",
    ]


def test_letters_lost_to_an_encoding_are_no_edit(tag, rows):
    western = str.maketrans("ğışĞİŞ", "gisGIS")
    save([{name: cell.translate(western) for name, cell in row.items()} for row in rows])
    assert table(tag, line="a.txt --corrections c.csv") == rows


@pytest.mark.parametrize("sentence", ["Yine bulutu taradı.", "Ali geldi. Yine bulutu taradı."])
@pytest.mark.parametrize("words", ["Bulutu Taramak", "(birinin) bulutu/göğü taramak"])
def test_a_dictionary_form_is_the_added_marks_headword(tag, sentence, words):
    added = {"sentence": sentence, "expression": words, "use": ""}
    text = "Ali geldi. Yine bulutu taradı. Sonra gitti."
    assert corrected(tag, [added], "headword", text) == ["bulutu taramak"]
