import csv
import json
from pathlib import Path

import pytest
from documents import write_xlsx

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
