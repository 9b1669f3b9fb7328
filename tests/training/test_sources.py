import gzip
import json

import pytest
import spacy

from dizgebert_spacy._formats.contrast import read_contrast
from dizgebert_spacy._formats.labels import read_labels, sentence_hash
from dizgebert_spacy._formats.marked import Mark, MarkedText
from dizgebert_spacy._training import tdk


def test_contrast_offsets_index_the_text_without_brackets(tmp_path):
    path = tmp_path / "set.txt"
    path.write_text("# el atmak VID\nF İşe [el] de [attı].\n\nP Topu attı.\n", encoding="utf-8")
    assert list(read_contrast(path)) == [
        MarkedText("İşe el de attı.", (Mark(((4, 6), (10, 14)), "VID", "figurative", "el atmak"),)),
        MarkedText("Topu attı.", ()),
    ]


@pytest.mark.parametrize("line", ["F El attı.", "P [El] [attı].", "X [El] [attı].", "# el atmak"])
def test_a_bad_contrast_line_is_named(tmp_path, line):
    path = tmp_path / "set.txt"
    path.write_text(f"# el atmak VID\n{line}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"set\.txt, line 2"):
        list(read_contrast(path))


def test_mined_labels_find_their_sentence_by_hash_or_say_that_it_is_missing(tmp_path):
    labels = tmp_path / "labels.tsv"
    labels.write_text(
        "sentence_sha256\toffsets\theadword\tlabel\tuse\n"
        f"{sentence_hash('El attı.')}\t0-2,3-7\tel atmak\tVID\tliteral\n",
        encoding="utf-8",
    )
    pool = tmp_path / "text" / "pool.txt"
    pool.parent.mkdir()
    pool.write_text("Geldi.\nEl attı.\nEl attı.\n", encoding="utf-8")
    assert list(read_labels(labels, tmp_path)) == [
        MarkedText("El attı.", (Mark(((0, 2), (3, 7)), "VID", "literal", "el atmak"),))
    ]
    pool.write_text("Geldi.\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"1 sentences .* are missing"):
        list(read_labels(labels, tmp_path))


@pytest.mark.parametrize(
    ("listed", "wordings"),
    [
        ("(birine) el atmak", ["el atmak"]),
        ("kafa (veya beyin) yormak", ["kafa yormak", "beyin yormak"]),
        ("içi (cız) etmek", ["içi etmek", "cız etmek", "içi cız etmek"]),
    ],
)
def test_dictionary_headwords_are_spelt_out(listed, wordings):
    assert tdk.wordings(listed) == wordings


def test_dictionary_examples_are_read_once_and_located(tmp_path):
    example = "Bu işe dün el attık."
    idioms = [
        {"sozum": "el atmak", "anlami": f"girişmek: '{example}' -</i>Yazar", "turu2": "Deyim"}
    ]
    (tmp_path / "atasozleri.json").write_text(json.dumps(idioms))
    with gzip.open(tmp_path / "gts.jsonl.gz", "wt") as file:
        print(json.dumps({"headword": "el atmak", "tags": [], "examples": [example]}), file=file)
    (found,) = tdk.read_examples(tmp_path, {})
    (mark,) = tdk.locate(found, spacy.blank("tr")).marks
    assert mark.bracketed(example) == "Bu işe dün [el] [attık]."


def test_a_tenth_of_headwords_is_held_out_however_they_are_spelt():
    splits = [tdk.split_of(f"söz{n} vermek") for n in range(4000)]
    assert 350 < len(splits) - splits.count("train") < 450
    assert tdk.split_of("İNKÂR ETMEK") == tdk.split_of("inkar etmek")
