import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from toy_models import echo_pipeline

from dizgebert_spacy._corpus import processes, streaming
from dizgebert_spacy._corpus.streaming import tag_records
from dizgebert_spacy._formats.cupt import HEADER
from dizgebert_spacy._formats.record import Record

TEXT = "Sonunda gözden düştü.\n\nBugün hava güneşli.\nBize yardım\xa0etti.\n"
COMMAND = [sys.executable, "-m", "dizgebert_spacy"]


def found(output, key="idioms"):
    return [[x["text"] for x in json.loads(line)[key]] for line in output.splitlines()]


def test_standard_input(tag, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("cp1254"))))
    status, output, messages = tag("--format jsonl")
    assert (status, messages) == (0, "")
    assert found(output) == [["gözden düştü"], [], ["yardım etti"]]
    assert json.loads(output.splitlines()[2])["source"] == {"file": "<stdin>", "line": 4}


def test_the_bundled_model_with_a_users_list(tag):
    Path("b.txt").write_text("Yine bulutu taradı.", encoding="utf-8")
    Path("list.txt").write_text("bulutu taramak", encoding="utf-8")
    _, output, _ = tag("b.txt -f jsonl --lexicon list.txt --no-stage2", model=None)
    assert "bulutu taramak" in [x["headword"] for x in json.loads(output)["idioms"]]


def test_settings_override_a_saved_pipeline(tag):
    _, output, _ = tag("a.txt -f jsonl --stage2-thresh 0.05 --stage2-labels lvc --spans-key mwe")
    assert found(output, "idioms_literal") == [[], [], ["yardım etti"]]


def test_a_docbin_can_be_tagged_again(tag):
    assert tag("a.txt -o a.spacy") == (0, "", "")
    assert tag("a.spacy -o b.spacy --spans-key mwe") == (0, "", "")
    doc = next(DocBin().from_disk("b.spacy").get_docs(Vocab()))
    assert [doc.spans[key][0].kb_id_ for key in ("idioms", "mwe")] == ["gözden düşmek"] * 2
    assert not [key for key in doc.user_data if "trf_data" in key]


def test_cupt_changes_in_column_11_only(tag):
    def file(*codes):
        forms = ["1\tKarar", "2-3\tvermişti", "2\tvermiş", "3\tti", "4\t."]
        rows = [form + "\tx" * 8 + f"\t{code}\n" for form, code in zip(forms, codes, strict=True)]
        return f"# newdoc\n\n# text = Karar vermişti.\n{''.join(rows)}\n"

    Path("a.cupt").write_text(file(*"_____"), encoding="utf-8")
    written = tag("a.cupt -f cupt")[1]
    assert written == HEADER + file("1:LVC.full", "*", "1", "*", "*")
    assert found(tag("a.cupt -f jsonl")[1]) == [["Karar vermişti"]]


def test_an_error_leaves_the_old_output(tag):
    Path("b.jsonl").write_text('{"text": "a"}\n{\n{"text": "b"}\n')
    Path("out.jsonl").write_text("old")
    status, _, messages = tag("a.txt b.jsonl -o out.jsonl --force")
    assert status == 1
    assert messages.startswith("dizgebert: b.jsonl, line 2: not valid JSON")
    assert Path("out.jsonl").read_text() == "old"
    assert len(list(Path().iterdir())) == 3

    status, _, messages = tag("b.jsonl missing.txt a.txt -o out.jsonl --skip-errors --force")
    assert status == 0
    assert messages.endswith("skipped 2 bad record(s) or file(s)\n")
    assert len(Path("out.jsonl").read_bytes().splitlines()) == 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("missing\x1b.txt", "missing\\u001b.txt: No such file"),
        ("a.txt -o a.txt", "a.txt is also an input"),
        (". -o link.txt", "link.txt is also an input"),
        ("a.txt -o no/out.csv", "the folder no does not exist"),
        ("a.txt -o out.docx", "or give --format"),
        ("a.txt --model nothing", "nothing is neither a saved spaCy pipeline"),
        ("a.txt --stage2-thresh 7", "between 0 and 1"),
        ("a.txt --lexicon missing.txt", "missing.txt: No such file"),
        ("a.txt --workers 2", "need --output"),
        ("--workers 2 -o out", "need files"),
        (". --workers 2 -o out", "inside an input folder"),
    ],
)
def test_one_line_for_an_error(tag, line, message):
    Path("link.txt").symlink_to("a.txt")
    status, output, messages = tag(line)
    assert (status, output, messages.count("\n")) == (1, "", 1)
    assert message in messages
    assert Path("a.txt").read_text(encoding="utf-8") == TEXT


def test_long_input_is_shared_among_processes_with_the_same_result(tag, monkeypatch):
    monkeypatch.setattr(streaming, "_BATCH_RECORDS", 3)
    Path("b.txt").write_text(TEXT * 10, encoding="utf-8")
    alone = tag("b.txt -f jsonl --jobs 1")
    monkeypatch.setattr(streaming.Tagger, "__call__", None)  # which a new process does not see
    assert tag("b.txt -f jsonl --jobs 2") == alone
    assert len(found(alone[1])) == 30


def test_the_run_goes_on_alone_when_its_workers_die(tag, monkeypatch):
    monkeypatch.setattr(streaming, "_BATCH_RECORDS", 3)
    monkeypatch.setattr(processes, "_start_worker", os._exit)
    monkeypatch.setattr(processes, "_tag_in_worker", max)
    Path("b.txt").write_text(TEXT * 10, encoding="utf-8")
    assert tag("b.txt -f jsonl --jobs 2")[:2] == tag("b.txt -f jsonl --jobs 1")[:2]


def test_batches_are_bounded_by_their_side_fields():
    records = [Record("a", "a.jsonl", n, {"blob": "x" * 900_000}) for n in range(7)]
    assert list(map(len, streaming.in_batches(records))) == [3, 3, 1]


def test_help_fits_a_windows_console():
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    for name in ("tag", "glossary", "lookup"):
        run = subprocess.run([*COMMAND, name, "--help"], env=env, capture_output=True, check=True)
        assert b"--lexicon" in run.stdout


def test_the_vocabulary_does_not_grow_with_the_stream(toy_bert):
    nlp = echo_pipeline(toy_bert)

    def size_after(numbers):
        records = (Record(f"k{number}x karar verdi", "a.txt", number) for number in numbers)
        headwords = [x.idioms[0].kb_id_ for x in tag_records(nlp, records)]
        assert headwords == ["karar vermek"] * len(numbers)
        return len(list(nlp.vocab)), len(nlp.vocab.strings)

    assert size_after(range(10)) == size_after(range(10, 1100))


def test_help_imports_no_model_code():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "tag", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "torch", "numpy", "distributed"}


def test_a_closed_pipe_ends_quietly(tag):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "tag", "a.txt"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1  # It would be 0 if nothing had been written to the pipe.
