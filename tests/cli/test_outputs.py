"""No slip of the user's destroys or miscounts data."""

import errno
import gc
import gzip
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dizgebert_spacy._cli.reading import Input
from dizgebert_spacy._formats.inputs import ReadOptions
from dizgebert_spacy._formats.outputs import open_output
from dizgebert_spacy._formats.own_outputs import is_own_output, may_be_replaced
from dizgebert_spacy._output.spreadsheets import write_xlsx

ON_POSIX = pytest.mark.skipif(os.name != "posix", reason="needs a shell's redirections")


@pytest.mark.parametrize(
    "line",
    [
        "tag -o x.csv",
        "tag -o x.txt",
        "tag -o x.jsonl",
        "tag -o x.xlsx",
        "tag -o x.cupt",
        "tag -o x.html",
        "report -o x.html",
        "glossary -o x.csv",
        "glossary -o x.txt",
        "glossary -o x.html",
    ],
)
def test_our_outputs_in_a_folder_are_passed_over_and_may_be_replaced(command, tag, line):
    name, flags = line.split(" ", 1)
    assert command(name, f". {flags}")[0] == command(name, f". {flags}")[0] == 0
    shutil.copyfile(flags[3:], f"copy-{flags[3:]}")
    _, output, messages = tag(". a.txt -f jsonl")
    assert len(output.splitlines()) == 3
    assert "left out 2 file(s) that dizgebert wrote" in messages


def test_a_users_file_is_replaced_only_with_force(tag):
    Path("b.txt").write_text("Saat 12:30: toplantı.")
    assert "--force" in tag("--output b.txt a.txt")[2]
    assert Path("b.txt").read_text() == "Saat 12:30: toplantı."
    assert tag("--output b.txt a.txt --force")[0] == 0


def test_notes_that_cite_a_file_and_a_line_are_the_users(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_bytes("kitap.pdf:12: Müdür göz yumdu.\nkitap.pdf:15: Son.\n".encode())
    assert (is_own_output(path), may_be_replaced(path)) == (False, False)


@pytest.mark.parametrize("kind", ["text", "jsonl", "csv"])
def test_our_output_is_known_when_gzipped_or_in_utf_16(tag, kind):
    output = tag(f"a.txt -f {kind}")[1].removeprefix("\ufeff")
    Path("x.txt.gz").write_bytes(gzip.compress(output.encode()))
    Path("x.txt").write_text(output, encoding="utf-16")
    assert is_own_output(Path("x.txt.gz")) and is_own_output(Path("x.txt"))


def test_an_empty_file_in_a_folder_is_left_for_tee_to_fill(tmp_path):
    (tmp_path / "a.txt").write_text("Son.")
    (tmp_path / "out.jsonl").touch()
    assert Input([tmp_path], ReadOptions(), False, None).files == [tmp_path / "a.txt"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_workbook_on_a_full_disk_gives_one_error():
    with pytest.raises(OSError, match="/dev/full"), open_output(Path("/dev/full")) as stream:
        write_xlsx({"text": 10}, [["a"]], stream)
    gc.collect()


def test_an_edited_table_is_the_users(tag):
    tag("a.txt -o x.csv")
    Path("x.csv").write_bytes(Path("x.csv").read_bytes().replace(b"figurative", b"literal"))
    assert "--force" in tag("a.txt -o x.csv")[2]


@pytest.mark.parametrize("source", ["txets/ --skip-errors", "empty.txt"])
def test_reading_nothing_leaves_the_old_result(tag, source):
    Path("empty.txt").touch()
    tag("a.txt -o old.csv")
    old = Path("old.csv").read_bytes()
    status, _, messages = tag(f"{source} -o old.csv")
    assert (status, Path("old.csv").read_bytes()) == (1, old)
    assert "no text was read" in messages


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("tag", "--workers 2 -o s3://bucket/x", "s3://bucket/x is a URL"),
        ("tag", "https://example.org/a.txt", "is a URL"),
        ("report", "-o g.csv", "end the name in .html"),
        ("glossary", "-o g.pdf", "end the name in .csv"),
    ],
)
def test_places_that_cannot_be_used(command, name, line, message):
    status, _, messages = command(name, f"a.txt {line}")
    assert (status, os.listdir()) == (1, ["a.txt"])
    assert message in messages


def test_a_result_that_cannot_replace_an_open_file_is_kept(tag, monkeypatch):
    def refuse(self, target):
        raise PermissionError(errno.EACCES, "in use")

    monkeypatch.setattr(Path, "replace", refuse)
    assert "x (2).csv" in tag("a.txt -o x.csv")[2]
    assert sorted(os.listdir()) == ["a.txt", "x (2).csv"]


def test_a_full_disk_names_the_file_and_leaves_nothing(tmp_path):
    with pytest.raises(OSError) as error, open_output(tmp_path / "x.csv"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (error.value.filename, os.listdir(tmp_path)) == (str(tmp_path / "x.csv"), [])


@pytest.mark.parametrize(
    "line", ["report {} -o x.html", "tag {} -o x.html", "glossary {} -o x.html"]
)
def test_a_page_holds_none_of_the_users_folders(command, tmp_path, line):
    command(*line.format(tmp_path).split(" ", 1))
    page = Path("x.html").read_text(encoding="utf-8")
    assert ("a.txt" in page, tmp_path.name in page) == (True, False)


@ON_POSIX
def test_the_shells_file_is_appended_to_and_never_read(tag, model):
    Path("log.jsonl").touch()
    with open("log.jsonl", "ab") as log:
        line = ["tag", ".", "-f", "jsonl", "--model", model]
        subprocess.run([sys.executable, "-m", "dizgebert_spacy", *line], stdout=log, check=True)
        assert tag(f". -f jsonl -o /dev/fd/{log.fileno()}")[0] == 0
    assert len(Path("log.jsonl").read_bytes().splitlines()) == 6


@ON_POSIX
def test_a_closed_terminal_leaves_no_litter(tag, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGHUP))
    previous = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    assert (tag("a.txt -o x.csv")[0], os.listdir()) == (129, ["a.txt"])
    signal.signal(signal.SIGHUP, previous)
