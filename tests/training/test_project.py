"""project.yml, the config and the recipes. CI runs the `smoke` workflow as well."""

import shlex
import shutil
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli.debug_data import debug_data
from spacy.util import load_model_from_config, registry
from transformers import BertConfig, BertModel, ElectraConfig, ElectraModel
from typer.testing import CliRunner
from weasel.util import load_project_config

from dizgebert_spacy._cli.steps import app
from dizgebert_spacy._pipeline.bundle import read_bundle
from dizgebert_spacy._training.assembly import export_bundle
from dizgebert_spacy._training.recipes import STAGES, Recipe
from dizgebert_spacy._workarounds import unquoted

ROOT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path, monkeypatch):
    for folder in ("configs", "assets/sample", "assets/evaluation"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("project.yml", "assets/stage2-held-out.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def step(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("name", srsly.read_yaml(ROOT / "configs" / "recipes.yml"))
def test_a_recipe_builds_its_pipeline(project, name, stage):
    nlp = load_model_from_config(Recipe.named(name).config(stage), auto_fill=True)
    assert nlp.pipe_names == ["transformer", "dizgebert_idiom"]


def test_added_steps_train_at_a_rate_above_zero(project):
    config = Recipe.named("public").config("stage1", {"recipe.steps": 9000}).interpolate()
    schedule = registry.resolve({"rate": config["training"]["optimizer"]["learn_rate"]})["rate"]
    rates = [next(schedule) for _ in range(9001)]
    assert rates[8990] > rates[9000] == 0


def test_every_command_has_the_same_arguments_on_windows(project):
    commands = load_project_config(project, overrides={"vars.data": "my data"})["commands"]
    for line in (line for command in commands for line in command["script"]):
        assert list(map(unquoted, shlex.split(line, posix=False))) == shlex.split(line)


def test_only_export_writes_the_packages_weights(project):
    config = load_project_config(project)
    exporting = [x["name"] for x in config["commands"] if "export" in " ".join(x["script"])]
    assert exporting == ["export"]
    assert "export" not in config["workflows"]["training"]


def test_an_electra_encoder_trains_into_a_licensed_pipeline(project, toy_bert):
    electra = shutil.copytree(toy_bert, project / "electra")
    sizes = {"embedding_size": 16, "hidden_size": 16, "intermediate_size": 16}
    config = ElectraConfig(vocab_size=300, num_hidden_layers=6, num_attention_heads=2, **sizes)
    ElectraModel(config).save_pretrained(electra)
    step("convert", "smoke", ".")
    step("prepare", "smoke", electra, ".")
    for stage in STAGES:
        step("train", "smoke", stage, "--recipe.steps", 3)
    step("assemble", "smoke", "org/electra", "--gap_bias", 1.5)
    nlp = spacy.load("training/smoke/pipeline")
    assert set(nlp("Söz verdi.").spans) == {"idioms", "idioms_literal"}
    assert nlp.config["components"]["dizgebert_idiom"]["selection"]["gap_bias"] == 1.5
    assert (nlp.meta["license"], "training/" in nlp.config.to_str()) == ("CC BY-NC-SA 4.0", False)

    paths = {"train": "corpus/smoke/stage1", "dev": "corpus/smoke/dev/parseme.spacy"}
    overrides = {f"paths.{k}": x for k, x in (paths | {"encoder": str(electra)}).items()}
    # The check wants more different sentences than one source of the sample has.
    overrides["recipe.sources"] = "parseme+contrast"
    debug_data(Path("configs/config.cfg"), config_overrides=overrides)


def test_a_shrunk_pipeline_is_narrower_and_can_be_the_bundle(project, toy_bert, monkeypatch):
    monkeypatch.setattr("dizgebert_spacy._training.compression._SAMPLE", 20)
    (project / "metrics").mkdir()
    encoder = shutil.copytree(toy_bert, project / "bert")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 4}
    BertModel(BertConfig(vocab_size=300, num_hidden_layers=6, **sizes)).save_pretrained(encoder)
    recipes = srsly.read_yaml("configs/recipes.yml")
    student = {"width": 16, "layers": 2, "sources": "contrast", "pool": 0, "steps": 3}
    recipes["smoke"]["student"] = student | {"judge_width": 8, "judge_steps": 2}
    srsly.write_yaml("configs/recipes.yml", recipes)
    step("convert", "smoke", ".")
    step("prepare", "smoke", encoder, ".")
    for stage in STAGES:
        step("train", "smoke", stage, "--recipe.steps", 2)
    step("assemble", "smoke", "org/bert")
    step("shrink", "smoke", ".")
    doc = spacy.load("training/smoke/student")("Söz verdi.")
    assert set(doc.spans) == {"idioms", "idioms_literal"}
    export_bundle(Recipe.named("smoke").result, project / "bundle")
    first, second = (stage.network.config for stage in read_bundle(project / "bundle"))
    assert (first["hidden_size"], second["hidden_size"], second["intermediate_size"]) == (16, 32, 8)
