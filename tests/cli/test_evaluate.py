import json
from pathlib import Path

import pytest
from preset_scores import vid, write_cupt, write_docbin, write_dodiom, write_spans, write_table
from toy_models import echo_pipeline

from dizgebert_spacy._cli import evaluate
from dizgebert_spacy._cli.app import main
from dizgebert_spacy._formats.labels import sentence_hash

EVERYTHING = (
    "--parseme dev.cupt --parseme-train dev.cupt --retyped --dodiom dodiom.csv --pairs pairs.tsv "
    "--spans spans.csv --dictionary tdk.spacy --seen . --everyday everyday.txt "
    "--running-text labels.tsv --pool ."
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    idiomatic, plain = "Sonunda gözden düştü", "Gözlüğü düştü"
    write_cupt(Path("dev.cupt"), "Sonunda gözden/1:VID düştü/1", plain)
    write_dodiom(
        Path("dodiom.csv"),
        ("gözden düşmek", "idiom", [1, 2], idiomatic),
        ("gözden düşmek", "nonidiom", [0, 1], plain),
    )
    write_table(Path("pairs.tsv"), [["sample", "literal"], [idiomatic, plain]], delimiter="\t")
    write_spans(Path("spans.csv"), (idiomatic, "OBI", "TR", "test"))
    write_docbin(Path("tdk.spacy"), (idiomatic, [vid(1, 2, headword="gözden düşmek")], True))
    lines = f"# gözden düşmek VID\nF Sonunda [gözden] [düştü].\nP {plain}.\n"
    Path("everyday.txt").write_text(lines, encoding="utf-8")
    header = ["sentence_sha256", "offsets", "headword", "label", "use"]
    label = [sentence_hash(idiomatic), "8-14,15-20", "gözden düşmek", "VID", "figurative"]
    write_table(Path("labels.tsv"), [header, label], delimiter="\t")
    Path("text").mkdir()
    Path("text/pool.txt").write_text(idiomatic, encoding="utf-8")


def run(arguments):
    with pytest.raises(SystemExit) as stop:
        main(["evaluate", *arguments.split()])
    return stop.value.code


def test_all_protocols_in_one_run(capsys):
    assert run(f"{EVERYTHING} --dictionary-only --output scores.json") == 0
    scores = json.loads(Path("scores.json").read_text())
    assert (scores["system"], scores["files"]["parseme"]) == ("dictionary-only", "dev.cupt")
    headlines = [
        scores["running_text"]["all"]["right_headword"],
        scores["parseme"]["labelled"]["f1"],
        scores["parseme"]["lower_ascii"]["f1"],
        scores["dodiom"]["stage2_on"]["balanced_accuracy"],
        scores["pairs"]["stage2_on"]["pair_accuracy"],
        scores["spans"]["entity_stage2_on"]["f1"],
        scores["dictionary"]["everyday"]["right_headword"],
        scores["everyday"]["figurative_and_plain"]["accuracy"],
    ]
    assert headlines == [{"value": 100, "low": 100, "high": 100}] * 8
    assert scores["dictionary"]["unseen"]["found"] is None
    assert "100.0 [100.0, 100.0]" in capsys.readouterr().out


def test_a_saved_pipeline_is_scored_with_stage_2_on_and_off_and_plotted(toy_bert):
    pytest.importorskip("matplotlib")
    echo_pipeline(toy_bert, literal_prob=0.62, spans_key="mwe", stage2=False).to_disk("model")
    assert run(f"{EVERYTHING} --model model --output scores.json --plot sweep.png") == 0
    scores = json.loads(Path("scores.json").read_text())
    rows = ["stage2_on", "threshold_0.60", "threshold_0.65", "stage2_off"]
    assert [scores["dodiom"][x]["sensitivity"]["value"] for x in rows] == [0, 0, 100, 100]
    assert scores["parseme"]["labelled"]["f1"]["value"] == 100
    assert Path("sweep.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_name_is_printed_as_text(capsys):
    Path("dev.cupt").rename("[red]:smile:\x1b.cupt")
    assert run("--dictionary-only --parseme [red]:smile:\x1b.cupt") == 0
    printed = capsys.readouterr().out
    assert "[red]:smile:" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a data set"),
        ("--running-text labels.tsv", "--running-text and --pool need each other"),
        ("--pairs pairs.tsv --retyped", "--retyped needs --parseme"),
        ("--pairs pairs.tsv --parseme-train dev.cupt", "--parseme-train needs --parseme"),
        ("--pairs pairs.tsv --seen .", "--seen needs --dictionary"),
        ("--pairs pairs.tsv --plot a.png", "--plot needs --dodiom"),
        ("--pairs pairs.tsv --dictionary-only --model m", "leave out --model"),
        ("--dodiom dodiom.csv --dictionary-only --plot a.png", "no sweep"),
        ("--dodiom dodiom.csv --plot a.svg", "ends in .png"),
        ("--dodiom dodiom.csv --plot a.png --output a.png", "different names"),
        ("--dodiom dodiom.csv --output scores.xlsx", "end the name in .json"),
        ("--dictionary tdk.spacy --seen . --output other/a.json", "does not exist"),
        ("--dodiom spans.csv", "spans.csv: the columns 'idiom', 'category'"),
        ("--parseme pairs.tsv", "pairs.tsv, line 1"),
        ("--everyday pairs.tsv", "pairs.tsv, line 1"),
        ("--everyday tdk.spacy", "tdk.spacy must be saved as UTF-8"),
        ("--parseme dev.cupt --dictionary absent.spacy", "absent.spacy: No such file"),
        ("--parseme dev.cupt --model absent", "absent is neither"),
    ],
)
def test_a_mistake_gets_one_line_before_any_score(capsys, arguments, message):
    assert run(arguments) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert message in printed.err


def test_the_scores_never_replace_an_input(capsys, tmp_path):
    (path := tmp_path / "dodiom.json").touch()
    assert run(f"--dodiom {path.as_posix()} --output {path.as_posix()}") == 1
    assert "also an input" in capsys.readouterr().err


def test_plot_names_the_extra_that_it_needs(capsys, monkeypatch):
    monkeypatch.setattr(evaluate, "find_spec", lambda name: None)
    assert run("--dodiom dodiom.csv --plot a.png") == 1
    assert "dizgebert_spacy[plot]" in capsys.readouterr().err


def test_the_scores_are_saved_though_the_terminal_is_gone(monkeypatch):
    def fail(title, results):
        raise OSError("The terminal is gone.")

    monkeypatch.setattr("dizgebert_spacy._cli.score_tables.print_results", fail)
    assert run("--dictionary-only --pairs pairs.tsv --output scores.json") == 1
    assert json.loads(Path("scores.json").read_text())["pairs"]["size"] == {"pairs": 1}
