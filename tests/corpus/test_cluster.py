"""Real Dask processes on 127.0.0.1, whose output must equal a single process's."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from documents import write_docx
from toy_models import echo_pipeline

from dizgebert_spacy._cli.app import main

distributed = pytest.importorskip("distributed")

SHARDS = 6
SENTENCES = ["gözden düştü", "hava güzel", "karar verdi"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def tag(*args):
    with pytest.raises(SystemExit) as end:
        main(["tag", *map(str, args)])
    return end.value.code


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def shards(folder):
    return sorted(folder.glob("part-*"))


def joined(folder):
    return b"".join(path.read_bytes() for path in shards(folder))


def start_scheduler(start, folder):
    file = folder / "scheduler.json"
    process = start("dask", "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file)
    wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def manifest(folder):
    return json.loads((folder / "manifest.json").read_bytes())


@pytest.fixture(scope="module")
def work(toy_bert, tmp_path_factory):
    """The arguments of a run, and what a single process makes of them."""
    folder = tmp_path_factory.mktemp("work")
    echo_pipeline(toy_bert).to_disk(folder / "model")
    lines = [f"{SENTENCES[i % 3]} {i}\n" for i in range(SHARDS * 2000 - 500)]
    (folder / "a.txt").write_text("".join(lines[:-700]), encoding="utf-8")
    (folder / "b.txt").write_text("".join(lines[-700:]), encoding="cp1254")
    args = [folder / "a.txt", folder / "b.txt", "--model", folder / "model"]
    assert tag(*args, "-o", folder / "single.jsonl") == 0
    expected = (folder / "single.jsonl").read_bytes()
    counts = [len(json.loads(line)["idioms"]) for line in expected.splitlines()]
    assert counts == [0 if line.startswith("hava") else 1 for line in lines]
    return args, expected


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Starts `python -m ...`, and ends each such process afterwards."""
    scratch = tmp_path_factory.mktemp("dask")
    env = {**os.environ, "OMP_NUM_THREADS": "1", "DASK_TEMPORARY_DIRECTORY": str(scratch)}
    with ExitStack() as stack:

        def start(*args, env=env, **options):
            process = subprocess.Popen([sys.executable, "-m", *map(str, args)], env=env, **options)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture(scope="module")
def cluster(start, tmp_path_factory):
    """A client, and two workers by name. Without nannies, a killed worker stays dead."""
    _, address = start_scheduler(start, tmp_path_factory.mktemp("scheduler"))
    flags = [*LOOPBACK, "--no-nanny", "--nthreads", "2", "--memory-limit", "0"]
    workers = {name: start("dask", "worker", address, *flags, "--name", name) for name in "ab"}
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=300)
        yield client, workers


def test_a_killed_client_is_resumed(work, cluster, start, tmp_path, capsys):
    args, expected = work
    args = [*args, "-o", tmp_path, "--scheduler", cluster[0].scheduler.address]
    client = start("dizgebert_spacy", "tag", *args)
    wait_until(lambda: shards(tmp_path))
    client.kill()
    client.wait()
    finished = {path: path.stat().st_mtime_ns for path in shards(tmp_path)}
    assert len(finished) < SHARDS
    assert not manifest(tmp_path)["finished"]

    assert tag(*args) == 0
    assert f"kept {len(finished)} from an earlier run" in capsys.readouterr().err
    assert joined(tmp_path) == expected
    assert {path: path.stat().st_mtime_ns for path in finished} == finished
    assert len(list(tmp_path.iterdir())) == manifest(tmp_path)["shards"] + 1 == SHARDS + 1


def test_a_killed_worker_loses_nothing(work, cluster, start, tmp_path):
    (args, expected), (dask, workers) = work, cluster
    known = dask.scheduler_info()["workers"]
    victim = next(address for address in known if known[address]["name"] == "a")
    address = dask.scheduler.address
    client = start("dizgebert_spacy", "tag", *args, "-o", tmp_path, "--scheduler", address)
    wait_until(lambda: shards(tmp_path) and dask.processing()[victim])
    workers["a"].kill()
    assert len(shards(tmp_path)) < SHARDS
    assert client.wait(300) == 0
    assert joined(tmp_path) == expected


def test_a_workers_error_is_one_line(work, cluster, tmp_path, capsys):
    address = cluster[0].scheduler.address
    assert tag(*work[0][1:], "-o", tmp_path, "--scheduler", address, "--stage2-thresh", 7) == 1
    assert capsys.readouterr().err == "dizgebert: stage2_thresh must be between 0 and 1, not 7.0.\n"


def test_documents_and_cupt_shards_on_a_cluster(work, cluster, tmp_path):
    write_docx(tmp_path / "a.docx", ["Karar verdi."] * 2001)
    args = [tmp_path / "a.docx", *work[0][2:], "-f", "cupt", "-o", tmp_path / "out"]
    assert tag(*args, "--scheduler", cluster[0].scheduler.address) == 0
    assert [x.read_text().startswith("# global.columns") for x in shards(tmp_path / "out")] == [
        True
    ] * 2
    assert joined(tmp_path / "out").count(b"1:LVC.full") == 2001


def test_paused_workers_end_the_run_with_a_message(work, start, tmp_path, capsys, monkeypatch):
    from dizgebert_spacy._corpus import client

    monkeypatch.setattr(client, "_SECONDS_BETWEEN_LOOKS", 0.2)
    _, address = start_scheduler(start, tmp_path)
    start("dask", "worker", address, *LOOPBACK, "--no-nanny", "--memory-limit", "20MB")
    assert tag(*work[0][1:], "-o", tmp_path / "out", "--scheduler", address) == 1
    assert "paused at their memory limit" in capsys.readouterr().err


def test_a_dead_scheduler_is_one_line(work, start, tmp_path):
    scheduler, address = start_scheduler(start, tmp_path)
    args = [*work[0], "-o", tmp_path / "out", "--scheduler", address]
    env = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s"}
    client = start("dizgebert_spacy", "tag", *args, env=env, stderr=subprocess.PIPE, text=True)
    assert "waiting for a worker" in client.stderr.readline()
    scheduler.kill()
    # Which one depends on whether the client was talking to the scheduler just then.
    causes = "the scheduler went away|Timed out trying to connect"
    assert re.fullmatch(f"dizgebert: ({causes}).*\n", client.stderr.read())
    assert client.wait() == 1


def test_a_local_cluster(work, tmp_path, capfd):
    args, expected = work
    assert tag(*args[1:], "-o", tmp_path / "out", "--workers", 1) == 0
    assert joined(tmp_path / "out").splitlines() == expected.splitlines()[-700:]
    assert "wrote 1 shard(s)" in capfd.readouterr().err


def test_local_workers_keep_freed_memory(monkeypatch):
    from dizgebert_spacy._corpus.client import connect

    monkeypatch.delenv("MALLOC_TRIM_THRESHOLD_", raising=False)
    with connect(1, None) as client:
        assert list(client.run(os.getenv, "MALLOC_TRIM_THRESHOLD_").values()) == [None]
