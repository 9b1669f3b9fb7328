import pytest
from preset_scores import lvc, preset, values, vid, write_table

from dizgebert_spacy._evaluation.pairs import read_pairs, score_pairs

HEADER = ["idiom", "explanation", "sample", "literal"]
ROWS = [
    ["el atmak", "karışmak", "İşe el attı.", "Cebine el attı."],
    ["yol almak", "ilerlemek", "Projede yol aldık.", "Durmaya karar verdi, yol aldı."],
    ["göz yummak", "görmezden gelmek", "Buna göz yumdu.", "Uyurken göz yumdu."],
    ["eli açık", "cömert", "", ""],
    ["dile düşmek", "konuşulmak", "Köyde dile düştü.", "-"],
]


def test_scores_equal_those_worked_out_on_paper(tmp_path):
    pairs = read_pairs(write_table(tmp_path / "pairs.tsv", [HEADER, *ROWS], delimiter="\t"))
    answers = {
        "İşe el attı.": [vid(1, 2)],
        "Cebine el attı.": [vid(1, 2, literal_prob=0.9)],
        "Projede yol aldık.": [vid(1, 2)],
        "Durmaya karar verdi, yol aldı.": [lvc(1, 2)],  # any expression is a hit
    }
    assert {name: values(x) for name, x in score_pairs(pairs, preset(answers)).items()} == {
        "stage2_on": (33.33, 66.67, 33.33),
        "stage2_off": (0, 66.67, 66.67),
        "size": (3,),
    }


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1254", ";"), ("utf-16", "\t")]
)
def test_a_file_saved_by_a_spreadsheet_reads_the_same(tmp_path, encoding, delimiter):
    clean = write_table(tmp_path / "clean.tsv", [HEADER, *ROWS], delimiter="\t")
    rows = [["Deyimler"], [], [name.upper() for name in HEADER], *ROWS, [""] * 4]
    saved = write_table(tmp_path / "saved.csv", rows, encoding, delimiter)
    assert read_pairs(saved) == read_pairs(clean)


def test_unquoted_quotation_marks_and_short_rows_are_read(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text(
        'idiom\tsample\tliteral\neli açık\nel atmak\t"El at" dedi.\tEl attı.\n', "utf-8"
    )
    assert read_pairs(path) == [(['"El', 'at"', "dedi."], ["El", "attı."])]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "'sample', 'literal' are needed"),
        ([["idiom", "sample"], ["el atmak", "El attı."]], "it has 'idiom', 'sample'"),
        ([HEADER, ROWS[3]], "no row with two words"),
        ([HEADER, [*ROWS[0], "fazla"]], "line 2: the row has 5 cells"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, rows, message):
    with pytest.raises(ValueError, match=message):
        read_pairs(write_table(tmp_path / "pairs.tsv", rows, delimiter="\t"))
