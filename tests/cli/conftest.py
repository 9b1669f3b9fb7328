from functools import partial
from pathlib import Path

import pytest
from toy_models import echo_pipeline

from dizgebert_spacy._cli.app import main


@pytest.fixture(scope="session")
def model(toy_bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    echo_pipeline(toy_bert, "shared").to_disk(folder)
    return str(folder)


@pytest.fixture
def command(model, tmp_path, monkeypatch, capsys):
    """Runs in a folder that holds a.txt, and gives the status, the output and the messages."""
    monkeypatch.chdir(tmp_path)
    text = "Sonunda gözden düştü.\n\nBugün hava güneşli.\nBize yardım\xa0etti.\n"
    Path("a.txt").write_text(text, encoding="utf-8")

    def command(name, line, model=model):
        with pytest.raises(SystemExit) as end:
            main([name, *(["--model", model] if model else []), *line.split()])
        return end.value.code, *capsys.readouterr()

    return command


@pytest.fixture
def tag(command):
    return partial(command, "tag")
