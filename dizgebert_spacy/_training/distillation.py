"""A teacher's verdicts on the text pool's idioms, as a source for stage 2."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from .._annotations import DEFAULT_KEY, write_expressions
from .._encoder.weights import get_weights, install_weights
from .._lexicon.matcher import Matcher, without_overlaps
from .._placing import on_tokens
from .._stage2.judge import Case
from .._turkish.sentences import Sentence, split_sentences
from .docs import LITERAL_KEY

_MOST_AN_ENTRY = 12
_LONGEST_SENTENCE = 25
_SURE = 1.0  # log-odds


def taught_docs(teacher: Path, texts: list[str], matcher: Matcher, count: int) -> Iterator[Doc]:
    """The teacher reads `count` sentences, and those of which it is sure are kept."""
    trainer: Any = spacy.load(teacher).get_pipe("judge")
    encoder = trainer.model.get_ref("encoder")
    install_weights(encoder, get_weights(encoder).quantized())
    texts = [x for x in texts if len(x.split()) <= _LONGEST_SENTENCE]
    for batch in minibatch(islice(_cases(texts, spacy.blank("tr"), matcher), count), 256):
        verdicts = trainer.model.predict([case for _, case in batch]).tolist()
        for (sentence, case), log_odds in zip(batch, verdicts, strict=True):
            if abs(log_odds) > _SURE:
                found = [on_tokens(x, sentence) for x in case.candidates]
                write_expressions(sentence.doc, LITERAL_KEY, found * (log_odds > 0))
                write_expressions(sentence.doc, DEFAULT_KEY, found * (log_odds < 0))
                yield sentence.doc


def _cases(texts: list[str], nlp: Language, matcher: Matcher) -> Iterator[tuple[Sentence, Case]]:
    """Plain matches of idioms that can be literal, which stage 1 would nearly all pass on."""
    seen: Counter[str] = Counter()
    for sentence in (x for text in texts for x in split_sentences(nlp.make_doc(text))[:1]):
        for match in without_overlaps(matcher(sentence.words)):
            entry = match.entry
            if match.is_plain and entry.literal_prior and seen[entry.headword] < _MOST_AN_ENTRY:
                seen[entry.headword] += 1
                yield sentence, Case(sentence.words, [match.as_expression()])
                break
