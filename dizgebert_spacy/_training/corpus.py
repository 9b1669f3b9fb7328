"""A training corpus that mixes sources, and retypes some sentences as careless writers do."""

import random
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from .retyping import retype


class MixedCorpus:
    """Each pass is a new sample in a new order, so train with `max_epochs = -1`.

    folder: Holds a DocBin `NAME.spacy` for each source.
    sources: Names with optional shares, such as "parseme+contrast:2+tdk:0.5". A share is how
        often a source's sentence is seen in a pass.
    retyped: The share of sentences retyped as careless writers do.
    """

    def __init__(self, folder: str, sources: str, retyped: float) -> None:
        self._shares = {
            Path(folder, f"{name}.spacy"): x for name, x in parse_shares(sources).items()
        }
        self._retyped = retyped
        self._streams: list[Iterator[Doc]] = []  # a source, for each sentence of a pass

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self._streams:
            for path, share in self._shares.items():
                if not path.is_file():
                    raise FileNotFoundError(f"The source {path} is missing; convert it first.")
                stored = DocBin().from_disk(path)
                self._streams += [_endless(stored, nlp.vocab)] * round(share * len(stored))
        random.shuffle(self._streams)
        for doc in map(next, self._streams):
            if random.random() < self._retyped:
                doc = retype(doc)
            if len(doc):
                yield Example(nlp.make_doc(doc.text), doc)


def parse_shares(sources: str) -> dict[str, float]:
    parts = (source.partition(":") for source in sources.split("+"))
    return {name: float(share or 1) for name, _, share in parts}


def _endless(stored: DocBin, vocab: Vocab) -> Iterator[Doc]:
    """Shuffled passes. The first is shuffled undecoded, since decoding takes a minute."""
    seed = random.random()
    columns = ("tokens", "spaces", "cats", "span_groups", "user_data", "flags")
    for column in columns:
        random.Random(seed).shuffle(getattr(stored, column))
    docs = []
    for doc in stored.get_docs(vocab):
        docs.append(doc)
        yield doc
    while True:
        random.shuffle(docs)
        yield from docs
