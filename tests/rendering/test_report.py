from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from preset_docs import as_result, tagged

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._rendering import samples
from dizgebert_spacy._rendering.passages import excerpt_of
from dizgebert_spacy._rendering.report import Report

YOL_ALMAK = Expression((0, 1), "VID", headword="yol almak")


def data_of(*docs):
    report = Report()
    for line, doc in enumerate(docs, 1):
        report.add(excerpt_of(as_result(doc, line=line)))
    return report.to_dict()


def test_uses_are_counted_under_their_headword():
    data = data_of(
        tagged("Yol aldık.", YOL_ALMAK),
        tagged("YOL\nALDI!", literal=[Expression((0, 2), "VID", headword="yol almak")]),
    )
    [entry] = data["entries"]
    assert entry["counts"] == {0: [1, 1]}
    assert entry["forms"] == [("yol aldık", 1), ("yol aldı", 1)]
    assert data["files"][0]["words"] == 4


def test_an_expression_without_a_headword_goes_by_its_words():
    data = data_of(
        tagged("Işık tuttu.", Expression((0, 1), "VID")),
        tagged("ışık da tuttu", Expression((0, 2), "VID")),
    )
    [entry] = data["entries"]
    assert (entry["name"], entry["listed"], entry["counts"]) == ("ışık tuttu", False, {0: [2, 0]})


def test_a_concordance_line_keeps_to_its_sentence_and_shows_the_gap():
    doc = tagged("Geldi. Buna göz mü yumdu? Gitti.", Expression((3, 5), "VID"))
    [example] = data_of(doc)["entries"][0]["examples"]
    assert example["text"] == ("Buna ", ["göz", " mü ", "yumdu"], "?")
    assert example["place"] == (0, "line 1", 1)


def test_long_context_is_cut_between_words_and_shows_it():
    doc = tagged("uzun " * 500 + "yol aldı" + " uzun" * 500, Expression((500, 501), "VID"))
    before, _, after = data_of(doc)["entries"][0]["examples"][0]["text"]
    assert before.split() == ["…"] + ["uzun"] * 19
    assert after.split() == ["uzun"] * 19 + ["…"]


def test_a_sample_spans_the_corpus_and_keeps_a_rare_literal_use():
    docs = [tagged("Yol aldık.", YOL_ALMAK)] * 1000 + [tagged("Yol aldı.", literal=[YOL_ALMAK])]
    data = data_of(*docs)
    [entry] = data["entries"]
    lines = [int(example["place"][1][5:]) for example in entry["examples"]]
    assert entry["counts"] == {0: [1000, 1]}
    assert len(lines) == samples.MOST_EXAMPLES_EACH + 1
    assert lines == sorted(lines)
    assert lines[0] < 250 < 750 < lines[-2] < lines[-1] == 1001
    assert data_of(*docs) == data


def test_the_page_stops_growing_with_the_corpus(monkeypatch):
    monkeypatch.setattr(samples, "MOST_READING_CHARACTERS", 2000)
    report, doc, sizes = Report(), tagged("Yol aldık.", YOL_ALMAK), []
    for _ in range(2):
        for _ in range(1000):
            report.add(excerpt_of(as_result(doc)))
        sizes.append(len(report.to_html()))
    assert sizes[1] - sizes[0] < 50


def test_no_text_is_an_error():
    with pytest.raises(ValueError, match="holds no text"):
        Report().to_html()


@given(st.lists(st.integers(0, 7), min_size=20, max_size=200))
def test_samples_stay_within_their_size_and_leave_no_key_out(keys):
    kept = samples.RandomSamples()
    with patch.object(samples, "MOST_EXAMPLES", 12):
        for key in keys:
            kept.add(key, key)
    counts = Counter(keys)
    most = max(n for n in range(1, 13) if sum(min(x, n) for x in counts.values()) <= 12)
    assert {key: kept.of(key) for key in counts} == {
        key: [key] * min(count, most) for key, count in counts.items()
    }


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 60)), max_size=60))
def test_openings_are_unbroken_and_stay_within_their_size(sentences):
    with patch.object(samples, "MOST_READING_CHARACTERS", 200):
        openings = samples.Openings()
        for file, length in sentences:
            openings.add(file, length, length)
    assert sum(sum(openings.of(file)) for file in range(3)) <= 200
    for file in range(3):
        offered, kept = [length for x, length in sentences if x == file], openings.of(file)
        assert kept == offered[: len(kept)]
        assert kept == offered or sum(offered[: len(kept) + 1]) > 60
