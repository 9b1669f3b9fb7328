from contextlib import chdir
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.util import fix_random_seed

from dizgebert_spacy._annotations import read_expressions
from dizgebert_spacy._training.convert import write_docs
from dizgebert_spacy._training.corpus import MixedCorpus
from dizgebert_spacy._training.sources import Sources
from dizgebert_spacy._turkish.spelling import to_ascii

SENTENCES = """\
# el atmak VID
F Bu işe [el] de [attı], sonra yardım etti.
N [El] salladı, topu [attı].
P Topu attı.
# göz yummak VID
F Hırsızlığa [göz] [yumdular].
"""


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    sample, corpus = tmp_path_factory.mktemp("sample"), tmp_path_factory.mktemp("corpus")
    (sample / "set.txt").write_text(SENTENCES, encoding="utf-8")
    with chdir(Path(__file__).parents[2]):
        sources = Sources(sample, sample)
    write_docs(corpus / "stage1/contrast.spacy", sources.stage1("contrast"))
    for name in ("contrast", "rare"):
        write_docs(corpus / f"stage2/{name}.spacy", sources.stage2(name))
    return corpus


def groups(path):
    return [
        {key: [span.text for span in spans] for key, spans in doc.spans.items() if spans}
        for doc in DocBin().from_disk(path).get_docs(spacy.blank("tr").vocab)
    ]


def test_stage_1_masks_unmarked_matches_and_learns_co_occurrence_as_outside(corpus):
    assert groups(corpus / "stage1/contrast.spacy") == [
        {"idioms": ["el de attı"], "idioms_unknown": ["yardım etti"]},
        {"idioms_none": ["El salladı, topu attı"]},
        {},
        {"idioms": ["göz yumdular"]},
    ]


@pytest.mark.parametrize("source", ["contrast", "rare"])
def test_stage_2_never_sees_a_held_out_idiom(corpus, source):
    assert groups(corpus / f"stage2/{source}.spacy") == [
        {"idioms": ["el de attı"]},
        {"idioms_literal": ["El salladı, topu attı"]},
    ]


def test_a_share_says_how_often_a_pass_shows_a_sentence(corpus):
    nlp = spacy.blank("tr")
    texts = [example.text for example in MixedCorpus(corpus / "stage1", "contrast:2", 0)(nlp)]
    assert (len(texts), texts.count("Topu attı.")) == (8, 2)


def test_retyping_keeps_the_members_and_the_gaps(corpus):
    fix_random_seed(0)
    examples = MixedCorpus(corpus / "stage1", "contrast:60", 1)(spacy.blank("tr"))
    gappy = [x.reference for x in examples if "sonra" in x.text.lower()]
    assert {"bu işe el de attı sonra yardım etti ", "Bu işe el... de attı, sonra yardım etti."} < {
        doc.text for doc in gappy
    }
    for doc in gappy:
        members = read_expressions(doc, "idioms")[0].members
        assert [to_ascii(doc[i].text).lower() for i in members] == ["el", "atti"]


def test_a_missing_source_is_named(corpus):
    with pytest.raises(FileNotFoundError, match=r"tdk\.spacy"):
        next(MixedCorpus(corpus / "stage1", "contrast+tdk", 0)(spacy.blank("tr")))
