"""Pipelines and their Docs on disk, in bytes, in pickles and in other processes."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab
from toy_models import COMPONENT, echo_pipeline, everything, found

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.stored import StoredEntries, entries_to_tsv
from dizgebert_spacy._pipeline import bundle, lexicons
from dizgebert_spacy._pipeline.model import get_bodies, get_judge

TEXT = "Müdür bu projede yol mu aldı? Sonunda karar verdi."
EXPECTED = [("VID", (3, 5)), ("LVC", (8, 9))]


def through_disk(nlp, folder):
    nlp.to_disk(folder)
    return spacy.load(folder)


def through_bytes(nlp, _):
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, _):
    return pickle.loads(pickle.dumps(nlp))


@pytest.mark.parametrize("carry", [through_disk, through_bytes, through_pickle])
@pytest.mark.parametrize("way", ["drop_in", "loaded"])
def test_a_used_pipeline_gives_the_same_after_a_round_trip(request, tmp_path, way, carry):
    nlp = request.getfixturevalue(way)
    doc = nlp(TEXT)
    assert found(doc)
    assert everything(carry(nlp, tmp_path)(TEXT)) == everything(doc)


def test_tagged_docs_survive_bytes_and_pickling(echo):
    doc = echo(TEXT)
    assert found(doc) == EXPECTED
    for copy in (Doc(Vocab()).from_bytes(doc.to_bytes()), pickle.loads(pickle.dumps(doc))):
        assert everything(copy) == everything(doc)
        assert everything(echo.get_pipe(COMPONENT)(copy)) == everything(doc)


@pytest.mark.filterwarnings("ignore:.*W101")
def test_joined_docs_are_tagged_like_the_joined_text(echo):
    joined = Doc.from_docs(list(echo.pipe([TEXT, TEXT])))
    assert everything(joined) == everything(echo(f"{TEXT} {TEXT}"))
    assert len(found(joined)) == 2 * len(EXPECTED)


@pytest.mark.parametrize(
    "override", [{"stage2_thresh": 0.95}, {"stage2": False}, {"stage2_labels": []}]
)
def test_an_override_wins_over_what_was_saved(toy_bert, tmp_path, override):
    echo_pipeline(toy_bert, literal_prob=0.9, stage2_gappy=True).to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(TEXT), "idioms_literal") == [("VID", (3, 5))]
    nlp = spacy.load(tmp_path, config={"components": {COMPONENT: override}})
    doc = nlp(TEXT)
    assert (found(doc), found(doc, "idioms_literal")) == (EXPECTED, [])


def test_a_later_bundle_does_not_change_a_saved_drop_in(toy_bert, tmp_path, monkeypatch):
    def new_drop_in():
        nlp = spacy.blank("tr")
        nlp.add_pipe(COMPONENT)
        return nlp

    model = echo_pipeline(toy_bert).get_pipe(COMPONENT).model
    owners = {"tok2vec": get_bodies(model)[0], "encoder": get_judge(model)}
    stages = [bundle.Stage.of(owner.get_ref(ref), owner) for ref, owner in owners.items()]
    stages = [stage._replace(network=stage.network.quantized()) for stage in stages]
    bundle.write_bundle(tmp_path / "earlier", *stages)
    (tmp_path / "earlier" / "config.cfg").write_text(
        f"[components]\n[components.{COMPONENT}]\n[components.{COMPONENT}.selection]\n"
        "literal_bias = 0.81093\n"  # turns 0.1 into 0.2
    )
    text = "Bulutları ütüledi. Karar verdi."
    with monkeypatch.context() as earlier:
        earlier.setattr(bundle, "BUNDLE_PATH", tmp_path / "earlier")
        listed = entries_to_tsv([Entry("bulutları ütülemek")])
        earlier.setattr(lexicons, "bundled_entries", lambda: StoredEntries(listed))
        new_drop_in().to_disk(tmp_path / "saved")
    doc = spacy.load(tmp_path / "saved")(text)
    assert [(x.kb_id_, x._.literal_prob) for x in doc.spans["idioms"]] == [
        ("bulutları ütülemek", pytest.approx(0.2, abs=1e-4))
    ]
    assert everything(doc) != everything(new_drop_in()(text))


def test_a_newer_format_asks_for_an_upgrade(toy_bert, tmp_path):
    echo_pipeline(toy_bert).to_disk(tmp_path)
    (tmp_path / COMPONENT / "cfg").write_text('{"format": 99}', encoding="utf-8")
    with pytest.raises(ValueError, match="Upgrade"):
        spacy.load(tmp_path)


# In its own process, so that a hang ends in a timeout. A user's entry makes sure of a span.
TWO_PROCESSES = """
import json, multiprocessing, sys
import spacy, torch
import dizgebert_spacy
from toy_models import everything

torch.set_num_threads(2)
texts = ["Haberi duyunca küplere bindi.", "Bugün hava güneşli."] * 10
settings = {"lexicon": sys.argv[1], "stage2_thresh": 1.0}
drop_in = spacy.blank("tr")
drop_in.add_pipe("dizgebert_idiom", config=settings)
shared = dizgebert_spacy.load(config={"components": {"dizgebert_idiom": settings}})
# Spawned workers start slowly, so that way is tried with both components at once.
shared.add_pipe("dizgebert_idiom", name="own", config={**settings, "spans_key": "own"})
results = []
for method, nlp in [("fork", drop_in), ("fork", shared), ("spawn", shared)]:
    if method in multiprocessing.get_all_start_methods():
        multiprocessing.set_start_method(method, force=True)
        results.append(
            [
                [[everything(doc), [x.text for x in doc.spans.get("own", ())]] for doc in docs]
                for docs in (nlp.pipe(texts, n_process=n, batch_size=4) for n in (1, 2))
            ]
        )
print(json.dumps(results))
"""


def test_two_processes_equal_one_after_the_parent_has_run_the_model(tmp_path):
    (tmp_path / "own.txt").write_text("küplere binmek\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", TWO_PROCESSES, tmp_path / "own.txt"],
        cwd=Path(__file__).parent.parent,
        env={**os.environ, "OMP_WAIT_POLICY": "passive"},  # spinning threads crawl on busy cores
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)
    for one, two in results:
        assert two == one
        assert "küplere binmek" in json.dumps(two[0], ensure_ascii=False)
    _, spawned = results[-1]
    assert all(own for _, own in spawned[::2])
