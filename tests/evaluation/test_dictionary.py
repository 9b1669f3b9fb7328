import pytest
from preset_scores import preset, values, vid, write_docbin

from dizgebert_spacy._evaluation.dictionary import read_dictionary, score_dictionary
from dizgebert_spacy._evaluation.seen import read_training_marks
from dizgebert_spacy._lexicon.entry import Entry

LEXICON = [Entry("kafa yormak", variants=("zihin yormak",))]
GOLD = [
    ("Buna zihin yordu", [vid(1, 2, headword="zihin yormak")], True),
    ("Göz kulak oldu", [vid(0, 1, 2, headword="göz kulak olmak")], True),
    ("Kâr etti", [vid(0, 1, headword="kâr etmek")], False),
    ("İşe el attı", [vid(1, 2, headword="el atmak")], False),
    ("Küplere bindi", [vid(0, 1, headword="küplere binmek")], False),
]
SYSTEM = preset(
    {
        "Buna zihin yordu": [vid(1, 2, headword="kafa yormak")],
        "Göz kulak oldu": [vid(1, 2, headword="kulak olmak")],
        "Kâr etti": [vid(0, 1, headword="Kar etmek")],
        "İşe el attı": [vid(0, 1, headword="el atmak")],  # shares only one word
        "Küplere bindi": [vid(0, 1, headword="küplere binmek", literal_prob=0.9)],
    }
)


@pytest.fixture
def citations(tmp_path):
    return read_dictionary(write_docbin(tmp_path / "dev.spacy", *GOLD))


def test_scores_equal_those_worked_out_on_paper(citations):
    results = score_dictionary(citations, SYSTEM, LEXICON)
    assert {name: values(row) for name, row in results.items()} == {
        "all": (5, 5, 60, 40),
        "everyday": (2, 2, 100, 50),
    }


def test_an_empty_slice_has_no_scores(citations):
    assert values(score_dictionary(citations[2:], SYSTEM, LEXICON)["everyday"]) == (
        0,
        0,
        None,
        None,
    )


@pytest.mark.parametrize("key", ["idioms", "idioms_literal"])
def test_unseen_idioms_are_those_that_no_source_marks(tmp_path, citations, key):
    folder = tmp_path / "train"
    folder.mkdir()
    named = ("Kafa yordum", [vid(0, 1, headword="kafa yormak")], False)
    unnamed = ("Göz kulak olup el de atacağız", [vid(3, 5)], False)
    write_docbin(folder / "named.spacy", named, key=key)
    write_docbin(folder / "unnamed.spacy", unnamed, key=key)
    results = score_dictionary(citations, SYSTEM, LEXICON, training=read_training_marks(folder))
    assert values(results["unseen"]) == (3, 3, 66.67, 33.33)


@pytest.mark.parametrize("spans", [[], [vid(0, 1)], [vid(0, headword="a"), vid(1, headword="b")]])
def test_a_doc_needs_one_span_with_a_headword(tmp_path, spans):
    with pytest.raises(ValueError, match=r"Doc 2: .* one span"):
        read_dictionary(write_docbin(tmp_path / "dev.spacy", GOLD[0], ("El attı", spans, False)))


def test_files_that_hold_no_docs_are_refused(tmp_path):
    with pytest.raises(ValueError, match=r"not a folder with \.spacy files"):
        read_training_marks(tmp_path)
    with pytest.raises(ValueError, match="no Docs"):
        read_dictionary(write_docbin(tmp_path / "empty.spacy"))
    (tmp_path / "text.spacy").write_text("El atmak")
    with pytest.raises(ValueError, match=r"text\.spacy: this is not a spaCy DocBin"):
        read_dictionary(tmp_path / "text.spacy")
