"""The analyser that stands in for akana."""

import os
import subprocess
import sys

import pytest

from dizgebert_spacy._turkish.analyser import Nominal, Verb, _reading
from dizgebert_spacy._turkish.suffixes import parse


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("kitabımızdan", Nominal("kitap", "Abl", True, False)),
        ("ağzını", Nominal("ağız", "Acc", True, False)),
        ("saatlerde", Nominal("saat", "Loc", False, True)),
        ("hakkıydı", Nominal("hak", "Nom", True, False)),
        ("anlıyordum", Verb("anla", (), False)),
        ("diyerek", Verb("de", (), False)),
        ("gidemeyeceğiz", Verb("git", (), True)),
        ("verdirilmişti", Verb("ver", ("Caus", "Pass"), False)),
    ],
)
def test_readings(word, reading):
    assert reading in {_reading(*analysis) for analysis in parse(word)}


@pytest.mark.parametrize("word", ["kitapı", "gozden", "geldı", "window"])
def test_wrong_forms_have_none(word):
    assert list(parse(word)) == []


def test_the_component_runs_without_akana_and_without_vector_instructions():
    program = """
import sys, spacy
sys.modules["akana"] = None
nlp = spacy.blank("tr")
nlp.add_pipe("dizgebert_idiom")
doc = nlp("Bakan bu usulsüzlüklere göz yumamayacaklarını dile getirmişti.")
assert [span.kb_id_ for span in doc.spans["idioms"]] == ["göz yummak", "dile getirmek"]
"""
    env = {**os.environ, "ATEN_CPU_CAPABILITY": "default"}
    assert subprocess.run([sys.executable, "-X", "utf8", "-c", program], env=env).returncode == 0
