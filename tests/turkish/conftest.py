import pytest
import spacy

from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.matcher import Matcher, without_overlaps
from dizgebert_spacy._turkish.sentences import split_sentences


@pytest.fixture(scope="session")
def nlp():
    return spacy.blank("tr")


@pytest.fixture(scope="session")
def headwords():
    """The headwords of a Doc's best matches in the bundled lexicon."""
    matcher = Matcher(bundled_entries())
    return lambda doc: [
        match.entry.headword
        for sentence in split_sentences(doc)
        for match in without_overlaps(matcher(sentence.words))
    ]
