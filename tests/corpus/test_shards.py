from dataclasses import replace

import pytest
from toy_models import echo_pipeline

from dizgebert_spacy._corpus.choice import PipelineChoice
from dizgebert_spacy._corpus.job import Job, tag_shard
from dizgebert_spacy._corpus.shards import ShardFolder, split_into_shards
from dizgebert_spacy._corpus.streaming import in_batches
from dizgebert_spacy._formats.inputs import ReadOptions
from dizgebert_spacy._formats.record import Record

JOB = Job(PipelineChoice(), "jsonl", {"model": "first"})


@pytest.fixture
def open_folder(tmp_path):
    def open_folder(job=JOB, text="bir", **options):
        (tmp_path / "a.txt").write_text(text)
        return ShardFolder(tmp_path / "out", job, [tmp_path / "a.txt"], ReadOptions(**options))

    return open_folder


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"text": "iki"}, "input"),
        ({"paragraphs": True}, "reading"),
        ({"job": replace(JOB, format="csv")}, "format"),
        ({"job": replace(JOB, fingerprint={"model": "second"})}, "model"),
        ({"job": replace(JOB, choice=PipelineChoice(None, {"stage2": False}))}, "settings"),
    ],
)
def test_other_work_is_refused_once_there_are_results(open_folder, change, part):
    open_folder(**change)
    open_folder().write(0, b"")
    with pytest.raises(ValueError, match=f"differs in: {part};"):
        open_folder(**change)
    assert open_folder().has(0)


def test_a_folder_of_other_files_is_refused(open_folder, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "tez.docx").touch()
    with pytest.raises(ValueError, match="holds other files"):
        open_folder()


def test_shards_keep_the_batches_of_a_single_process():
    records = [Record("a" * (i * 37 % 900), "a.txt", i) for i in range(1000)]
    shards = list(split_into_shards(records))
    assert len(shards) > 2
    assert [x for shard in shards for x in in_batches(shard)] == list(in_batches(records))


def test_a_worker_loads_the_model_once_and_checks_it(toy_bert, tmp_path, monkeypatch):
    nlp, loads = echo_pipeline(toy_bert), []
    nlp.to_disk(tmp_path)
    monkeypatch.setattr(PipelineChoice, "load", lambda choice: loads.append(choice) or nlp)
    job = Job.of(PipelineChoice(str(tmp_path)), "text")
    for line in (1, 2):
        [shard] = tag_shard(replace(job), [Record("karar verdi", "a.txt", line)]).values
        assert b"karar vermek" in shard
    assert len(loads) == 1
    with pytest.raises(ValueError, match="a worker's model differs"):
        tag_shard(replace(job, fingerprint={**job.fingerprint, "model": "other"}), [])
