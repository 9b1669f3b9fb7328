import pytest
from preset_scores import lvc, preset, values, vid, write_spans

from dizgebert_spacy._evaluation.spans import read_spans, score_spans


def test_scores_equal_those_worked_out_on_paper(tmp_path):
    path = write_spans(
        tmp_path / "spans.csv",
        ("Sonunda karar verdi.", "OBI", "TR", "test"),
        ("Göz mü yumdu?", "BII", "TR", "test"),
        ("Küplere bindi.", "BI", "TR", "test"),
        ("El attı.", "BI", "TR", "train"),
        ("Başa düşdü.", "BI", "AZ", "test"),
    )
    answers = {
        "Sonunda karar verdi.": [lvc(1, 2)],
        "Göz mü yumdu?": [vid(0, 2)],  # two entities, both wrong
        "Küplere bindi.": [vid(0, 1, literal_prob=0.9)],
    }
    results = score_spans(read_spans(path), preset(answers))
    assert {name: values(row) for name, row in results.items()} == {
        "entity_stage2_on": (3, 33.33, 33.33, 33.33),
        "word_stage2_on": (7, 100, 57.14, 72.73),
        "entity_stage2_off": (3, 50, 66.67, 57.14),
        "word_stage2_off": (7, 100, 85.71, 92.31),
    }


def test_an_entity_begins_at_b_and_at_i_after_o(tmp_path):
    [sentence] = read_spans(
        write_spans(tmp_path / "a.csv", ("a b c d e f", "IBIOII", "TR", "test"))
    )
    assert sentence.entities == {range(1), range(1, 3), range(4, 6)}


@pytest.mark.parametrize(
    ("tags", "split", "message"),
    [("B", "test", "line 2: labels"), ("BX", "test", "line 2: labels"), ("BI", "train", "no row")],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, tags, split, message):
    with pytest.raises(ValueError, match=message):
        read_spans(write_spans(tmp_path / "spans.csv", ("El attı.", tags, "TR", split)))
