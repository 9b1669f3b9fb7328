"""Fill in how common each entry of the bundled lexicon is."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import spacy

from .._formats.labels import pool_sentences
from .._lexicon.bundled import LEXICON_PATH, bundled_entries
from .._lexicon.stored import entries_to_tsv
from .._pipeline.lexicons import bundled_matcher
from .docs import doc_matches

_SENTENCES = 60_000  # of each folder, so that news and parliament do not drown the rest


def write_entry_counts(data: Path) -> int:
    """Count the unbroken matches in the listed cases, and return the number of words read."""
    nlp = spacy.blank("tr")
    counts: Counter[str] = Counter()
    words = 0
    for folder in ("text", "more-text"):
        pool = list(pool_sentences(data, [folder]))
        for text in random.Random(0).sample(pool, min(_SENTENCES, len(pool))):
            words += len(text.split())
            counts.update(
                match.entry.headword
                for _, match in doc_matches(nlp.make_doc(text), bundled_matcher())
                if match.is_plain
            )
    entries = (
        replace(entry, per_million=round(counts[entry.headword] * 1e6 / words, 1))
        for entry in bundled_entries()
    )
    LEXICON_PATH.write_text(entries_to_tsv(entries), encoding="utf-8")
    return words
