"""A faulty checkpoint gets an error that names the cause, and leaves nothing behind."""

import pytest
import torch
from random_checkpoints import random_checkpoint
from spacy.language import Language

from dizgebert_spacy._published.conversion import convert_checkpoint

QUERY = "encoder_b.encoder.layer.1.attention.self.query.weight"


@pytest.fixture
def checkpoint():
    return random_checkpoint("v8", width=64)


def assert_refused(source, message):
    with pytest.raises((ValueError, OSError), match=message):
        convert_checkpoint(str(source), source.parent / "pipeline")
    assert list(source.parent.iterdir()) == [source]


@pytest.mark.parametrize(
    "start, message",
    [
        (QUERY, f"missing tensors: {QUERY}"),
        ("tag_head2_c.bias", "missing tensors: tag_head2_c.bias"),
        ("encoder.encoder.layer.1.", r"missing tensors: encoder.encoder.layer.1.* and 13 more"),
        ("encoder.embeddings.word", "missing tensors: encoder.embeddings.word_embeddings.weight"),
        ("stage2_", "missing tensors: stage2_encoder"),
        ("", "missing tensors"),
    ],
)
def test_missing_tensors(checkpoint, tmp_path, start, message):
    checkpoint.tensors = {k: x for k, x in checkpoint.tensors.items() if not k.startswith(start)}
    assert_refused(checkpoint.write(tmp_path / "source"), message)


@pytest.mark.parametrize(
    "name, tensor, message",
    [
        ("encoder.pooler.dense.bias", torch.zeros(64), "extra tensors.*encoder.pooler.dense.bias"),
        (QUERY, torch.zeros(64, 32), rf"{QUERY} is \[64, 32\] instead of \[64, 64\]"),
        ("tag_head.weight", torch.zeros(7, 128), r"tag_head.weight is \[7, 128\] instead of \[5,"),
        ("stage2_head.bias", torch.tensor(0.0), r"stage2_head.bias is \[\] instead of \[2\]"),
        (
            "encoder.embeddings.word_embeddings.weight",
            torch.zeros(9, 64),
            r"wrong shapes: encoder.embeddings.word_embeddings.weight is \[9, 64\][^;]*\]\.$",
        ),
        (QUERY, torch.zeros(64, 64, dtype=torch.int8), f"finite floats: {QUERY}"),
        (QUERY, torch.full((64, 64), torch.nan), f"finite floats: {QUERY}"),
    ],
)
def test_extra_and_wrong_tensors(checkpoint, tmp_path, name, tensor, message):
    checkpoint.tensors[name] = tensor
    assert_refused(checkpoint.write(tmp_path / "source"), message)


@pytest.mark.parametrize(
    "sizes, message",
    [
        ({"width": 96}, "96 is no multiple of 64"),
        ({"positions": 64}, "64 positions and needs 128"),
        ({"pieces": 20}, "the weights embed 20"),
    ],
)
def test_unusable_dimensions(tmp_path, sizes, message):
    assert_refused(random_checkpoint("v6", **sizes).write(tmp_path / "source"), message)


@pytest.mark.parametrize(
    "config, message",
    [
        ({"model_type": "electra"}, "model_type must be 'dizgebert-idiom', not 'electra'"),
        ({"tags": ["O", "B-VID", "I-VID", "B-VID-LIT", "I-VID-LIT"]}, "tags must be"),
        ({"tags2": None}, "tags2 must be a list"),
        ({"stage2_thresh": 30}, "between 0 and 1"),
        ({"stage2_thresh": "0.3"}, "stage2_thresh must be a number"),
        ({"ensemble": "false"}, "ensemble must be true or false"),
        ({"ensemble": False}, "extra tensors.*encoder_b"),
        ({"stage2": False}, "extra tensors.*stage2_encoder"),
    ],
)
def test_wrong_settings(checkpoint, tmp_path, config, message):
    checkpoint.config |= config
    assert_refused(checkpoint.write(tmp_path / "source"), message)


@pytest.mark.parametrize(
    "name, kept_bytes, message",
    [
        *[("model.safetensors", size, "model.safetensors is cut") for size in (0, 4, 500, -1)],
        ("config.json", 50, "config.json is not valid JSON"),
        ("tokenizer_config.json", 5, "tokenizer_config.json is not valid JSON"),
        ("vocab.txt", 8, "vocab.txt is not a usable tokenizer"),
    ],
)
def test_cut_files(checkpoint, tmp_path, name, kept_bytes, message):
    path = checkpoint.write(tmp_path / "source") / name
    path.write_bytes(path.read_bytes()[:kept_bytes])
    assert_refused(path.parent, message)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "vocab.txt"])
def test_missing_files(checkpoint, tmp_path, name):
    source = checkpoint.write(tmp_path / "source")
    (source / name).unlink()
    assert_refused(source, f"has (no|neither .*) {name}")


def test_a_failed_write_leaves_nothing(checkpoint, tmp_path, monkeypatch):
    def fill_the_disk(nlp, path):
        path.mkdir()
        (path / "config.cfg").touch()
        raise OSError("No space left on device")

    monkeypatch.setattr(Language, "to_disk", fill_the_disk)
    assert_refused(checkpoint.write(tmp_path / "source"), "No space left")


@pytest.mark.parametrize("output", ["source", "source/config.json"])
def test_existing_files_are_not_overwritten(checkpoint, tmp_path, output):
    source = checkpoint.write(tmp_path / "source")
    before = {path: path.read_bytes() for path in source.iterdir()}
    with pytest.raises(FileExistsError, match="new or empty folder"):
        convert_checkpoint(str(source), tmp_path / output)
    assert {path: path.read_bytes() for path in source.iterdir()} == before
