import io

import pytest
from preset_scores import preset, values, vid, write_dodiom

from dizgebert_spacy._evaluation.dodiom import Submission, read_dodiom, score_dodiom

ROWS = [
    ("el atmak", "idiom", [1, 2], "İşe el attı"),
    ("el atmak", "idiom", [2, 0], "Attı işe el"),
    ("el atmak", "nonidiom", [0, 2], "Eliyle top attı"),
    ("yol almak", "idiom", [1, 2], "Projede yol aldık"),
    ("yol almak", "nonidiom", [1, 2], "Gemi yol aldı"),
    ("yol almak", "nonidiom", [0, 1], "Yolda aldığını gözden çıkardı"),
]
ANSWERS = {
    "İşe el attı": [vid(1, 2, literal_prob=0.3)],
    "Attı işe el": [vid(0, 2)],  # no hit for the reference, which wants one piece over both
    "Eliyle top attı": [vid(0, 2, literal_prob=0.8)],
    "Projede yol aldık": [vid(1, 2, literal_prob=0.5)],
    "Gemi yol aldı": [vid(1, 2, literal_prob=0.2)],
    "Yolda aldığını gözden çıkardı": [vid(2, 3, literal_prob=0.0)],  # not on the target
}


@pytest.fixture
def results(tmp_path):
    return score_dodiom(read_dodiom(write_dodiom(tmp_path / "dev.csv", *ROWS)), preset(ANSWERS))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("stage2_on", (66.67, 66.67, 33.33)),
        ("stage2_off", (66.67, 100, 66.67)),
        ("reference_stage2_on", (50, 33.33, 33.33)),
        ("reference_stage2_off", (50, 66.67, 66.67)),
        ("threshold_0.05", (66.67, 33.33, 0)),
        ("threshold_0.50", (83.33, 100, 33.33)),
        ("size", (2, 6, 3)),
    ],
)
def test_scores_equal_those_worked_out_on_paper(results, name, expected):
    assert values(results[name]) == expected


def test_the_sweep_passes_through_the_settings_that_were_run(results):
    assert results["threshold_0.30"] == results["stage2_on"]
    assert results["threshold_0.95"] == results["stage2_off"]


def test_idioms_are_resampled_whole():
    submissions = [Submission(x, x.split(), (0, 1), True) for x in ["el at", "yol al"] * 100]
    results = score_dodiom(submissions, preset({"el at": [vid(0, 1)]}))
    assert results["stage2_on"]["sensitivity"] == (50, 0, 100)
    assert results["stage2_on"]["balanced_accuracy"] is None


def test_there_is_no_sweep_without_stage_2():
    pytest.importorskip("matplotlib")
    from dizgebert_spacy._evaluation import plot

    results = score_dodiom([Submission("el atmak", ["el", "at"], (0, 1), True)], preset({}))
    with pytest.raises(ValueError, match="no threshold sweep"):
        plot.plot_sweep(results, io.BytesIO())


@pytest.mark.parametrize(
    ("category", "indices", "message"),
    [
        ("maybe", [0, 1], "idiom or nonidiom"),
        ("idiom", [0, 2], "two positions"),
        ("idiom", [-1, 0], "two positions"),
        ("idiom", [0], "two positions"),
        ("idiom", "[0, 1", "must be a list"),
        ("idiom", ["0", "1"], "must be a list"),
    ],
)
def test_a_bad_row_is_named(tmp_path, category, indices, message):
    path = write_dodiom(tmp_path / "dev.csv", ROWS[0], ("el atmak", category, indices, "el at"))
    with pytest.raises(ValueError, match=f"dev.csv, line 3: .*{message}"):
        read_dodiom(path)
