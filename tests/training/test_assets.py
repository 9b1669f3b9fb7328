"""The committed lexicon, sentences and configs are well formed."""

from collections import Counter
from pathlib import Path

import pytest
from spacy.util import load_config, load_model_from_config

from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.keys import words_of
from dizgebert_spacy._training.contrast import read_contrast

ROOT = Path(__file__).parents[2]


def sentences(pattern):
    return [text for path in ROOT.glob(pattern) for text in read_contrast(path)]


def test_every_lexicon_entry_is_whole_and_listed_once():
    entries = bundled_entries()
    assert len({entry.headword for entry in entries}) == len(entries)
    assert set(Counter(entry.label for entry in entries)) == {"VID", "LVC"}
    assert [x for x in entries if not (x.gloss and all(x.gloss))] == []
    assert [w for x in entries for w in (x.headword, *x.variants) if len(words_of(w)) < 2] == []


def test_no_evaluation_sentence_is_trained_on():
    written = sentences("assets/contrast/*.txt") + sentences("assets/rare/*.txt")
    trained = {tuple(words_of(x.text)) for x in written}
    evaluated = sentences("assets/evaluation/*.txt")
    assert evaluated
    assert [x.text for x in evaluated if tuple(words_of(x.text)) in trained] == []


@pytest.mark.parametrize("name", ["stage1", "stage2", "reference-stage1", "reference-stage2"])
def test_a_recipe_builds_its_pipeline(name):
    config = load_config(ROOT / "configs" / f"{name}.cfg")
    nlp = load_model_from_config(config, auto_fill=True)
    assert nlp.pipe_names == config["nlp"]["pipeline"]
