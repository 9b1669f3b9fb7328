import pytest
from preset_docs import write_tagged
from preset_scores import lvc, preset, values, vid, write_cupt

from dizgebert_spacy._corpus.streaming import tag_records
from dizgebert_spacy._evaluation.parseme import read_parseme, score_parseme
from dizgebert_spacy._evaluation.seen import SeenLemmas
from dizgebert_spacy._evaluation.systems import pipeline_system
from dizgebert_spacy._formats.inputs import ReadOptions
from dizgebert_spacy._formats.readers import read_records

GOLD = [
    "Karar/1:LVC.full _ verdi/1",
    "Göz/1:VID mü yumdu/1",
    "Göz/1:VID kulak/1 oldu/1",
    "Yardım/1:LVC.full etti/1",
    "Hava çok güzel",
]
ANSWERS = {
    "Karar verdi": [vid(0, 1)],  # the wrong label
    "Göz mü yumdu": [vid(0, 2, literal_prob=0.9)],  # right, since stage 2 is off
    "Göz kulak oldu": [vid(1, 2)],
    "Hava çok güzel": [lvc(0, 2)],
    "goz mu yumdu": [vid(0, 2)],
    "KARAR VERDİ": [lvc(0, 1)],
    "YARDIM ETTİ": [lvc(0, 1)],
}


def test_scores_equal_those_worked_out_on_paper(tmp_path):
    gold = read_parseme(write_cupt(tmp_path / "dev.cupt", *GOLD))
    train = write_cupt(tmp_path / "train.cupt", "Verecek/1:LVC.full kararı/1", "Yardım etti")
    results = score_parseme(gold, preset(ANSWERS), train=read_parseme(train), retyped=True)
    assert {name: values(row) for name, row in results.items()} == {
        "expression": (4, 50, 50, 50),
        "token": (9, 75, 66.67, 70.59),
        "gappy": (1, 50, 100, 66.67),
        "discontinuous": (2, 66.67, 100, 80),
        "unseen": (3, 33.33, 33.33, 33.33),
        "labelled": (4, 25, 25, 25),
        "labelled_VID": (2, 33.33, 50, 40),
        "labelled_LVC": (2, 0, 0, 0),
        "labelled_gappy": (1, 50, 100, 66.67),
        "labelled_discontinuous": (2, 33.33, 50, 40),
        "labelled_unseen": (3, 33.33, 33.33, 33.33),
        "breakdown": (2, 1, 1, 1),
        "lower_ascii": (40, 10),
        "labelled_lower_ascii": (40, -15),
        "capitals": (66.67, -16.67),
        "labelled_capitals": (66.67, -41.67),
    }


def test_an_unchanged_result_loses_nothing_in_any_resample(tmp_path):
    gold = read_parseme(write_cupt(tmp_path / "a.cupt", "GÖZ/1:VID YUMDU/1", "EL/1:VID ATTI/1"))
    results = score_parseme(gold, preset({"GÖZ YUMDU": [vid(0, 1)]}), retyped=True)
    assert results["capitals"] == {"f1": (66.67, 0, 100), "f1_lost": (0, 0, 0)}


def test_rows_are_compared_as_the_shared_task_compares_them(tmp_path):
    gold = read_parseme(write_cupt(tmp_path / "a.cupt", "Karar/1:LVC.full _/1 veren"))
    results = score_parseme(gold, preset({"Karar veren": [lvc(0, 1)]}))
    assert (results["expression"]["f1"].value, results["token"]["f1"].value) == (0, 50)


def test_a_category_that_we_lack_still_counts_as_gold(tmp_path):
    gold = read_parseme(write_cupt(tmp_path / "a.cupt", "Gelip/1:MVC gitti/1"))
    results = score_parseme(gold, preset({"Gelip gitti": [vid(0, 1)]}))
    assert values(results["expression"]) == (1, 100, 100, 100)
    assert values(results["labelled"]) == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("KARAR VERİYOR", True),
        ("verdiği kararları", True),
        ("karar aldı", False),
        ("karar karar", False),
        ("son kararı verdi", False),
    ],
)
def test_seen_means_the_same_lemmas_in_any_order(words, expected):
    assert (words.split() in SeenLemmas([["karar", "verdi"]])) is expected


@pytest.mark.parametrize(
    ("sentences", "message"),
    [([], "no sentences"), (["Geldi", "Karar/_ verdi/_"], "line 3: .* not annotated")],
)
def test_a_file_without_gold_is_refused(tmp_path, sentences, message):
    with pytest.raises(ValueError, match=message):
        read_parseme(write_cupt(tmp_path / "blind.cupt", *sentences))


def test_evaluate_scores_what_tag_writes(tmp_path, echo):
    sentences = ["Karar/1:LVC.full ! _ verdi/1", "Göz/1:VID yumdu/1 . Yardım/2:LVC.full etti/2"]
    path = write_cupt(tmp_path / "gold.cupt", *sentences)
    with (tmp_path / "system.cupt").open("wb") as stream:
        tagged = tag_records(echo, read_records([path], ReadOptions()))
        write_tagged(tagged, "cupt", stream, colour=False)
    gold, system = read_parseme(path), read_parseme(tmp_path / "system.cupt")
    marked = [[[x.lines[i] for i in rows] for rows in x.marked_rows] for x in (*system, *gold)]
    assert marked[:2] == marked[2:]
    assert score_parseme(gold, pipeline_system(echo, "idioms"))["expression"]["f1"].value == 100
