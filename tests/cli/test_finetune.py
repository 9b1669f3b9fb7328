"""The bundled weights, taught by a user who wants one idiom less and one more."""

import csv
from pathlib import Path

import pytest
import spacy

from dizgebert_spacy._finetuning import data, tuning
from dizgebert_spacy._finetuning.data import read_general
from dizgebert_spacy._finetuning.tuning import Check, Score

NAMES = ["Ali", "Ayşe", "Komşum", "Öğretmen", "Kardeşim", "Müdür", "Annem", "Doktor"]


@pytest.fixture
def finetune(command, monkeypatch):
    for module in (tuning, data):
        monkeypatch.setattr(module, "read_general", lambda *args: read_general(*args)[:30])
    monkeypatch.setattr(tuning, "_CHECKS", 2)
    rows = [["sentence", "expression", "use"]]
    for name in NAMES:
        rows += [[f"{name} işine devam etti.", "devam etti", "none"]]
        rows += [[f"{name} yine bulutu taradı.", "bulutu taradı", "figurative"]]
    with open("c.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return lambda line: command("finetune", line, model=None)


def test_the_result_has_learnt_and_drops_in_beside_a_transformer(
    finetune, toy_bert, drop_in, monkeypatch
):
    monkeypatch.setattr(tuning, "_MOST_GENERAL_LOSS", 100)
    status, output, _ = finetune("c.csv -o mine --steps 40")
    assert (status, output.count("before"), output.count("after")) == (0, 2, 2)
    nlp = spacy.blank("tr")
    nlp.add_pipe("transformer", config={"model": {"name": str(toy_bert)}})
    nlp.initialize()
    tuned = nlp.add_pipe("dizgebert_idiom", source=spacy.load("mine"))
    doc = nlp("Dayım işine devam etti. Akşamları bulutu tarıyor. Sonunda gözden düştü.")
    assert [span.kb_id_ for span in doc.spans["idioms"]] == ["bulutu taramak", "gözden düşmek"]
    encoders = (x.model.get_ref("tok2vec") for x in (tuned, drop_in.get_pipe("dizgebert_idiom")))
    assert len({encoder.shims[0].to_bytes() for encoder in encoders}) == 1


def test_the_start_is_kept_if_nothing_beats_it(finetune, drop_in, monkeypatch):
    monkeypatch.setattr(Check, "beats", lambda *_: False)
    assert "No step beat the start" in finetune("c.csv -o mine --steps 2")[1]
    kept, start = (nlp.get_pipe("dizgebert_idiom") for nlp in (spacy.load("mine"), drop_in))
    assert kept.to_bytes(exclude=["vocab"]) == start.to_bytes(exclude=["vocab"])


@pytest.mark.parametrize(
    ("held_out_errors", "taught_errors", "general", "beats"),
    [
        (1, 9, Score(99, 1, 1), True),
        (2, 4, Score(99, 1, 1), True),
        (2, 5, Score(99, 1, 1), False),
        (3, 0, Score(99, 1, 1), False),
        (0, 0, Score(99, 3, 1), False),
    ],
)
def test_a_step_must_lower_errors_and_forget_nothing(
    held_out_errors, taught_errors, general, beats
):
    start = Check(0, Score(8, 2, 0), Score(30, 5, 0), Score(99, 1, 1))
    check = Check(1, Score(8, held_out_errors, 0), Score(30, taught_errors, 0), general)
    assert check.beats(start, start) == beats


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("c.csv -o texts", "is no pipeline"),
        ("c.csv -o .", "holds c.csv"),
        ("a.txt", "need the columns"),
    ],
)
def test_refusals(finetune, line, message):
    Path("texts/tez").mkdir(parents=True)
    status, _, messages = finetune(line)
    assert (status, message in messages, Path("texts/tez").exists()) == (1, True, True)
