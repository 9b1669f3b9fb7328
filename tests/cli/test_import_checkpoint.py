from unittest.mock import Mock

import huggingface_hub
import pytest
import spacy
from random_checkpoints import random_checkpoint

from dizgebert_spacy._cli.app import main


@pytest.fixture(autouse=True)
def download(monkeypatch):
    mock = Mock(side_effect=RuntimeError("404 Client Error.\n\nRevision Not Found"))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", mock)
    return mock


@pytest.fixture
def source(tmp_path):
    return random_checkpoint("v8", width=64, layers=1).write(tmp_path / "source")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["import-checkpoint", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", ["empty", "new/nested"])
def test_a_folder_becomes_a_pipeline_without_a_download(run, source, tmp_path, download, name):
    (tmp_path / "empty").mkdir()
    output = tmp_path / name
    code, out, _ = run(source, output)
    assert not code
    assert out == f"Wrote {output} (bodies: a, b, c; stage 2: threshold 0.3).\n"
    assert spacy.load(output).pipe_names == ["transformer", "dizgebert_idiom"]
    download.assert_not_called()


def test_a_name_is_downloaded_without_its_python(run, source, tmp_path, download):
    download.side_effect = [str(source)]
    assert not run("someone/idioms", tmp_path / "out", "--revision", "v8")[0]
    files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    download.assert_called_once_with(
        "someone/idioms", revision="v8", allow_patterns=[*files, "vocab.txt"]
    )
    assert (tmp_path / "out" / "config.cfg").is_file()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["someone/idioms", "out", "--revision", "v99"], "Revision Not Found"),
        (["sorce", "out"], "sorce is not a folder"),
        (["source", "out", "--revision", "v8"], "source is a folder"),
        (["source/model.safetensors", "out"], "Give the folder"),
    ],
)
def test_a_wrong_source_gets_one_line(run, source, monkeypatch, arguments, message):
    monkeypatch.chdir(source.parent)
    code, _, err = run(*arguments)
    assert code
    assert message in err
    assert err.count("\n") == 1
    assert list(source.parent.iterdir()) == [source]
