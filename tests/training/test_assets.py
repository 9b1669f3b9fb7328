"""The committed lexicon, sentences and configs are well formed."""

from collections import Counter
from pathlib import Path

from dizgebert_spacy._formats.contrast import read_contrast
from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.keys import words_of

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
    written = [
        x
        for name in ("contrast", "rare", "concrete", "plain")
        for x in sentences(f"assets/{name}/*.txt")
    ]
    trained = {tuple(words_of(x.text)) for x in written}
    evaluated = sentences("assets/evaluation/*.txt")
    assert evaluated and trained
    assert [x.text for x in evaluated if tuple(words_of(x.text)) in trained] == []


def hashes(name):
    return {
        line.partition("\t")[0]
        for line in (ROOT / "assets" / name).read_text("utf-8").splitlines()[1:]
    }


def test_the_running_text_benchmark_is_whole_and_held_out():
    dev, test = hashes("running-text/dev.tsv"), hashes("running-text/test.tsv")
    assert (len(dev), len(test), len(dev | test)) == (1500, 1500, 3000)
    held_out = (
        dev | test | hashes("evaluation/matches-dev.tsv") | hashes("evaluation/genres-dev.tsv")
    )
    for name in ("running-text/train.tsv", "unsure.tsv", "mined.tsv", "hard.tsv"):
        assert held_out.isdisjoint(hashes(name))
