"""What is stored beside the lexicon is fresh. `steps compile-lexicon` rebuilds it."""

import pytest

from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.compiled import compile_entries, read_compiled
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.stored import StoredEntries, entries_to_tsv
from dizgebert_spacy._lookup import terms
from dizgebert_spacy._turkish.spelling import upper

pytest.importorskip("akana", reason="the tables are made with akana")


def test_the_matchers_tables():
    stored, fresh = read_compiled(bundled_entries()), compile_entries(bundled_entries())
    assert stored[:3] == fresh[:3]
    for word, fits in list(stored.known_words.items())[::7]:
        assert list(fits) == fresh.fits(word, "turkish") == fresh.fits(upper(word), "turkish")


def test_the_stems(tmp_path, monkeypatch):
    stored = terms.STEMS_PATH.read_text(encoding="utf-8")
    monkeypatch.setattr(terms, "STEMS_PATH", tmp_path / "stems.txt")
    terms.write_stems(bundled_entries())
    assert terms.STEMS_PATH.read_text(encoding="utf-8") == stored


def test_another_lexicon_does_not_get_them():
    assert read_compiled(StoredEntries(entries_to_tsv([Entry("yol almak")]))) is None
