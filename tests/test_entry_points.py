"""What a fresh process gets without importing us, and by importing only the package."""

import configparser
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin
from spacy.util import registry
from spacy.vocab import Vocab

import dizgebert_spacy
from dizgebert_spacy._annotations import write_expressions
from dizgebert_spacy._expression import Expression


def run(code, folder):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_other_pipelines_load_little_of_ours_and_ours_needs_no_import(tmp_path):
    code = """
import json, sys, spacy
spacy.blank("en")("Hello")
loaded = [name for name in sys.modules if name.startswith(("dizgebert_spacy.", "akana"))]
nlp = spacy.blank("tr")
nlp.add_pipe("dizgebert_idiom")
print(json.dumps([loaded, list(nlp("Sonunda karar verdi.").spans)]))
"""
    loaded, groups = run(code, tmp_path)
    light = {
        "_registry",
        "_workarounds",
        "_annotations",
        "_expression",
        "_turkish",
        "_turkish.spelling",
    }
    assert {"_registry"} <= {name.removeprefix("dizgebert_spacy.") for name in loaded} <= light
    assert groups == ["idioms", "idioms_literal"]


def test_importing_the_package_is_light_and_enough_to_read_a_docbin(tmp_path):
    doc = Doc(Vocab(), words=["kafa", "da", "yormadı"])
    write_expressions(doc, "idioms", [Expression((0, 2), "VID")])
    DocBin(docs=[doc]).to_disk(tmp_path / "gold.spacy")
    code = """
import json, sys, dizgebert_spacy
heavy = [name for name in ("spacy", "torch", "numpy") if name in sys.modules]
from spacy.tokens import DocBin
from spacy.vocab import Vocab
[doc] = DocBin().from_disk("gold.spacy").get_docs(Vocab())
print(json.dumps([heavy, [piece.text for piece in doc.spans["idioms"][0]._.segments]]))
"""
    assert run(code, tmp_path) == [[], ["kafa", "yormadı"]]


@pytest.mark.parametrize(
    "group",
    ["spacy_architectures", "spacy_scorers", "spacy_readers", "spacy_callbacks", "thinc_layers"],
)
def test_each_registered_function_is_declared_under_its_name(group):
    setup = configparser.ConfigParser()
    setup.read(Path(__file__).parent.parent / "setup.cfg", encoding="utf-8")
    module = import_module("dizgebert_spacy._registry")
    lines = setup["options.entry_points"][group].strip().splitlines()
    declared = {x.split()[0]: getattr(module, x.rpartition(":")[2]) for x in lines}
    registered = getattr(registry, group.partition("_")[2]).get_all()
    assert declared == {name: x for name, x in registered.items() if name.startswith("dizgebert")}


def test_public_names():
    assert [getattr(dizgebert_spacy, x).__name__ for x in dizgebert_spacy.__all__] == [
        "IdiomModel",
        "load",
        "lookup",
        "render",
    ]
    assert not hasattr(dizgebert_spacy, "Matcher")
