"""What release 0.1.0 stored still opens, and gives the results that it gave there."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.util import load_config, load_model_from_config
from spacy.vocab import Vocab
from toy_models import COMPONENT, everything, example

STORED = Path(__file__).parent / "format-1"
RESULTS = json.loads((STORED / "results.json").read_text(encoding="utf-8"))
RELEASE = "5e4c38d2a23cfde86d86d105fc72d87108e43f51"


def assert_same(doc, stored):
    (spans, tags), (old_spans, old_tags) = json.loads(json.dumps(everything(doc))), stored
    assert ([x[:-1] for x in spans], tags) == ([x[:-1] for x in old_spans], old_tags)
    for span, old in zip(spans, old_spans, strict=True):
        assert span[-1] == pytest.approx(old[-1], abs=0.005)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", RESULTS)
def test_a_pipeline_gives_equal_results_also_when_saved_again(name, tmp_path):
    nlp = spacy.load(STORED / name)
    nlp.to_disk(tmp_path)
    for opened in (nlp, spacy.load(tmp_path)):
        for text, stored in RESULTS[name].items():
            assert_same(opened(text), stored)


def test_a_docbin_keeps_its_gaps_scores_and_glosses():
    docs = list(DocBin().from_disk(STORED / "tagged.spacy").get_docs(Vocab()))
    assert [doc.text for doc in docs] == list(RESULTS["shared"])
    for doc in docs:
        assert_same(doc, RESULTS["shared"][doc.text])


def test_a_config_builds_a_pipeline_that_trains_and_reads_the_list(toy_bert):
    overrides = {
        "components.transformer.model.name": toy_bert,
        f"components.{COMPONENT}.model.judge.encoder.name": toy_bert,
        f"components.{COMPONENT}.lexicon": str(STORED / "own.csv"),
        f"components.{COMPONENT}.stage2": False,
    }
    nlp = load_model_from_config(load_config(STORED / "shared" / "config.cfg", overrides))
    examples = [example(nlp, "Karar verdi.", idioms=[("LVC", (0, 1))], idioms_literal=[])]
    nlp.initialize(lambda: examples)
    assert nlp.update(examples)[COMPONENT] > 0
    doc = nlp("Bulutları ütüledi.")
    assert {"tr": "hayal kurmak", "en": ""} in [span._.gloss for span in doc.spans["idioms"]]


SAVE_FULL_SIZE = """
import json, sys, spacy, dizgebert_spacy
from toy_models import everything
assert dizgebert_spacy.__file__.startswith(sys.argv[2])
drop_in = spacy.blank("tr")
drop_in.add_pipe("dizgebert_idiom")
drop_in.to_disk("drop-in")
dizgebert_spacy.load().to_disk("shared")
print(json.dumps(everything(drop_in(sys.argv[1]))))
"""


def test_full_size_pipelines_saved_by_the_release(tmp_path):
    archive = subprocess.run(
        ["git", "archive", RELEASE, "dizgebert_spacy", "tests/toy_models.py"],
        cwd=STORED.parents[2],
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip("this copy of the project lacks the release's commit")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as release:
        release.extractall(tmp_path, filter="data")
    text = "Müdür bu hataya göz mü yumdu? Otobüs kısa sürede çok yol aldı. Bize yardım etti."
    saved = subprocess.run(
        [sys.executable, "-c", SAVE_FULL_SIZE, text, tmp_path.resolve()],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "tests")},
        capture_output=True,
        text=True,
    )
    assert saved.returncode == 0, saved.stderr
    stored = json.loads(saved.stdout)
    assert len(stored[0]) == 3
    for name in ("drop-in", "shared"):
        assert_same(spacy.load(tmp_path / name)(text), stored)
