import json
import re
from pathlib import Path

import pytest

from dizgebert_spacy._cli.app import main


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def model(toy_bert, tmp_path_factory):
    from toy_models import echo_pipeline

    folder = tmp_path_factory.mktemp("echo")
    echo_pipeline(toy_bert, spans_key="deyimler").to_disk(folder)
    return str(folder)


def run(*args):
    with pytest.raises(SystemExit) as stop:
        main(["report", *args])
    return stop.value.code


def page_data(name="report.html"):
    return json.loads(
        re.search('application/json">(.*)</script>', Path(name).read_text("utf-8"))[1]
    )


def test_a_folder_of_mixed_files_becomes_one_page(model):
    Path("metinler").mkdir()
    Path("metinler/a.txt").write_text("Hava güzel.\r\nSonunda gözden düştü.\r\n", "cp1254")
    Path("metinler/b.csv").write_text("no;metin\n1;O da gözden düşmüş.\n", "utf-8-sig")
    assert run("metinler", "--model", model, "--stage2-thresh", "0.05", "-o", "out.html") == 0
    data = page_data("out.html")
    [entry] = data["entries"]
    assert [Path(file["name"]).name for file in data["files"]] == ["a.txt", "b.csv"]
    assert (entry["name"], entry["counts"]) == ("gözden düşmek", {"0": [0, 1], "1": [0, 1]})
    assert [example["place"][:2] for example in entry["examples"]] == [[0, "line 2"], [1, "line 2"]]


def test_a_bad_record_leaves_no_page_unless_it_is_skipped_and_the_page_says_so(model, capsys):
    Path("a.jsonl").write_text('{"text": "Karar verdi."}\n{"text": \n', "utf-8")
    assert run("a.jsonl", "--model", model) == 1
    assert "a.jsonl, line 2: not valid JSON" in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["a.jsonl"]
    assert run("a.jsonl", "--model", model, "--skip-errors") == 0
    assert "Left out: 1 record" in Path("report.html").read_text("utf-8")


def test_an_input_is_never_overwritten(capsys):
    Path("a.html").write_text("Karar verdi.")
    assert run("a.html", "--output", "a.html") == 1
    assert "also an input" in capsys.readouterr().err
    assert Path("a.html").read_text() == "Karar verdi."
