import pickle

import pytest
import spacy
from toy_models import COMPONENT, echo_pipeline, everything

import dizgebert_spacy
from dizgebert_spacy._corpus.choice import PipelineChoice

TEXT = "Yine bulutları ütüledi. Sonra ayı da cilaladı."
SETTING = f"components.{COMPONENT}.lexicon"


def headwords(doc, key="idioms"):
    return [span.kb_id_ for span in doc.spans[key]]


@pytest.fixture
def own(tmp_path):
    path = tmp_path / "own.txt"
    path.write_text("bulutları ütülemek\n", encoding="utf-8")
    return path


@pytest.fixture
def saved(toy_bert, own, tmp_path):
    echo_pipeline(toy_bert, silent=True, lexicon=str(own)).to_disk(tmp_path / "saved")
    return tmp_path / "saved"


def test_an_unproposed_entry_is_kept_with_score_zero(toy_bert, own):
    doc = echo_pipeline(toy_bert, silent=True, lexicon=str(own))(TEXT + " Karar verdi.")
    [span] = doc.spans["idioms"]
    assert (span.text, span.label_, span._.idiom_score) == ("bulutları ütüledi", "VID", 0)
    assert (span.kb_id_, span._.gloss) == ("bulutları ütülemek", None)
    assert span[0]._.idiom_tags == ("O", "o")


def test_stage2_can_reject_an_entry(toy_bert, own):
    doc = echo_pipeline(toy_bert, silent=True, literal_prob=0.9, lexicon=str(own))(TEXT)
    assert (headwords(doc), headwords(doc, "idioms_literal")) == ([], ["bulutları ütülemek"])


def test_a_proposed_entry_is_found_once_beside_the_bundled_ones(toy_bert, own):
    doc = echo_pipeline(toy_bert, lexicon=str(own))("Bulutları ütüledi. Karar verdi.")
    assert [span.kb_id_ for span in doc.spans["idioms"]] == ["bulutları ütülemek", "karar vermek"]
    assert all(span._.idiom_score > 0.9 for span in doc.spans["idioms"])


def test_one_pipelines_entries_do_not_reach_another(toy_bert, own, echo):
    text = TEXT + " Karar verdi."
    with_list = echo_pipeline(toy_bert, lexicon=str(own))
    assert headwords(with_list(text)) == ["bulutları ütülemek", "karar vermek"]
    for earlier_or_later in (echo, echo_pipeline(toy_bert)):
        assert headwords(earlier_or_later(text)) == ["karar vermek"]


def test_the_entries_travel_without_their_file(saved, own, tmp_path):
    own.unlink()
    nlp = spacy.load(saved)
    nlp.to_disk(tmp_path / "again")
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert headwords(nlp(TEXT)) == ["bulutları ütülemek"]
    for copy in (spacy.load(tmp_path / "again"), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert everything(copy(TEXT)) == everything(nlp(TEXT))


def test_editing_the_file_does_not_change_a_saved_pipeline(saved, own):
    own.write_text("ayı cilalamak\n", encoding="utf-8")
    assert headwords(spacy.load(saved)(TEXT)) == ["bulutları ütülemek"]


def test_the_flag_reads_the_file_that_a_pipeline_was_saved_with(saved, own):
    own.write_text("ayı cilalamak\n", encoding="utf-8")
    nlp = PipelineChoice(str(saved), {"lexicon": str(own)}).load()
    assert headwords(nlp(TEXT)) == ["ayı cilalamak"]


def test_an_override_replaces_the_saved_entries(saved, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("ayı cilalamak\n", encoding="utf-8")
    assert headwords(spacy.load(saved, config={SETTING: str(other)})(TEXT)) == ["ayı cilalamak"]
    assert headwords(spacy.load(saved, config={SETTING: None})(TEXT)) == []


def test_a_missing_file_is_named(toy_bert, saved):
    message = r"`lexicon` setting names nowhere\.txt"
    with pytest.raises(FileNotFoundError, match=message):
        spacy.load(saved, config={SETTING: "nowhere.txt"})
    with pytest.raises(FileNotFoundError, match=message):
        echo_pipeline(toy_bert, lexicon="nowhere.txt")


def test_load_takes_a_lexicon(own):
    nlp = dizgebert_spacy.load(config={SETTING: str(own), f"components.{COMPONENT}.stage2": False})
    assert "bulutları ütülemek" in headwords(nlp(TEXT))
