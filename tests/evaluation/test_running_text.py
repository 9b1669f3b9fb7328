import lzma

import pytest
from preset_scores import lvc, preset, values, vid

from dizgebert_spacy._evaluation.running_text import read_running_text, score_running_text
from dizgebert_spacy._formats.labels import sentence_hash
from dizgebert_spacy._lexicon.entry import Entry

LABELS = {
    "Göz kulak oldu": "fiction\t0-3,4-9,10-14\tgöz kulak olmak\tVID\tfigurative",
    "Faydasını gördük": "news\t0-9,10-16\tfayda görmek\tLVC\tfigurative",
    "Ortaya çıkarsa": "news\t0-6,7-14\tortaya çıkmak\tVID\tfigurative",
    "Hoşuma gitti": "fiction\t0-6,7-12\thoşuna gitmek\tVID\tfigurative",
    "Yol aldı": "news\t0-3,4-8\tyol almak\tVID\tliteral",
    "Hava güzel": "news\t\t\t\t",
}
ANSWERS = {
    "Göz kulak oldu": [vid(1, 2, extents=((4, 14),))],  # two shared words, and no headword
    "Faydasını gördük": [vid(0, 1, extents=((0, 16),), headword="faydasını görmek")],
    "Ortaya çıkarsa": [vid(0, 1, extents=((0, 14),), headword="ortaya çıkarmak")],
    "Hoşuma gitti": [vid(0, 1, extents=((0, 12),), literal_prob=0.9)],
    "Yol aldı": [vid(0, 1, extents=((0, 8),), literal_prob=0.9)],
    "Hava güzel": [lvc(0, 1, extents=((0, 10),))],
}


@pytest.fixture
def labels(tmp_path):
    rows = [f"{sentence_hash(text)}\t{cells}" for text, cells in LABELS.items()]
    header = "sentence_sha256\tgenre\toffsets\theadword\tlabel\tuse"
    (tmp_path / "labels.tsv").write_text("\n".join([header, *rows]), encoding="utf-8")
    (tmp_path / "more-text").mkdir()
    (tmp_path / "more-text" / "a.txt.xz").write_bytes(lzma.compress("\n".join(LABELS).encode()))
    return tmp_path / "labels.tsv"


def test_scores_equal_those_worked_out_on_paper(labels):
    texts = read_running_text(labels, labels.parent)
    results = score_running_text(texts, preset(ANSWERS), [Entry("faydasını görmek")])
    assert {name: values(row) for name, row in results.items()} == {
        "all": (4, 75, 75, 75, 25, 66.67),
        "fiction": (2, 100, 50, 66.67, 0, 50),
        "news": (2, 66.67, 100, 80, 50, 100),
        "stage2_off": (4, 66.67, 100, 80, 25, 100),
        "literal": (1, 50, 100, 66.67, 2),
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("0-3,4-8", "0:3", "line 6"), ("literal", "plain", "line 6"), ("use", "x", "columns")],
)
def test_a_bad_label_file_is_named(labels, old, new, cause):
    labels.write_text(labels.read_text("utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=rf"labels\.tsv.*{cause}"):
        read_running_text(labels, labels.parent)
