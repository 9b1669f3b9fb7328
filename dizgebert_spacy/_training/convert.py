"""Each source of data as DocBins: `stage1/` and `stage2/` to train on, `dev/` and `test/`."""

import ast
import csv
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from .._annotations import DEFAULT_KEY, read_expressions, write_expressions
from .._expression import Expression
from .._lexicon.bundled import bundled_entries
from .._lexicon.entry import Entry
from .._lexicon.matcher import Matcher
from .._pipeline.gold import gold_tags
from .._pipeline.lexicons import bundled_matcher
from . import tdk
from .contrast import read_contrast, read_contrast_folder
from .docs import LITERAL_KEY, cupt_docs, doc_matches, for_stage2, stage1_doc, stage2_doc
from .marked import MarkedText
from .mining import labelled_sentences, pool_sentences

# An idiom counts as everyday when the text pool has it this often, unbroken and unaltered.
_EVERYDAY_COUNT = 2
_LONGEST_PLAIN = 10
_PLAIN_SENTENCES = 8000


class Converter:
    """Its methods write files under `corpus`, and yield a line about each."""

    def __init__(self, corpus: Path, held_out: Path) -> None:
        self._corpus = corpus
        self._nlp = spacy.blank("tr")
        self._matcher = bundled_matcher()
        self._lexicon = {entry.headword: entry for entry in bundled_entries()}
        headwords = held_out.read_text(encoding="utf-8").splitlines()
        self._held_out = Matcher(self._lexicon.get(x, Entry(x)) for x in headwords)

    def parseme(self, folder: Path) -> Iterator[str]:
        train = list(cupt_docs(folder / "train.cupt", self._nlp, self._matcher))
        yield self._write("stage1/parseme", train)
        # A source of their own, so that a recipe can show the rare gaps more often.
        gappy = (doc for doc in train if any(x.gappy for x in read_expressions(doc, DEFAULT_KEY)))
        yield self._write("stage1/gaps", gappy)
        yield self._write("stage2/parseme", for_stage2(train, self._held_out))
        for split in ("dev", "test"):
            # No lexicon: scores on PARSEME count a nominal idiom as an error, as others' do.
            docs = cupt_docs(folder / f"{split}.cupt", self._nlp, Matcher(()))
            yield self._write(f"{split}/parseme", docs)

    def contrast(self, folder: Path, dev: Path) -> Iterator[str]:
        yield from self._both_stages("contrast", read_contrast_folder(folder))
        yield self._write("dev/contrast", (stage2_doc(x, self._nlp) for x in read_contrast(dev)))

    def rare(self, folder: Path) -> Iterator[str]:
        """Stage 2 only: rare idioms whose words are more often meant literally."""
        yield self._write_stage2("rare", read_contrast_folder(folder))

    def mined(self, labels: Path, pool: Path) -> Iterator[str]:
        yield from self._both_stages("mined", list(labelled_sentences(labels, pool)))

    def tdk(self, folder: Path, pool: Path) -> Iterator[str]:
        """Stage 1 only, since some examples show the literal sense."""
        splits: dict[str, list[tuple[tdk.DictionaryExample, MarkedText]]] = {}
        for example in tdk.read_examples(folder, self._lexicon):
            if marked := tdk.locate(example, self._nlp):
                splits.setdefault(tdk.split_of(example.entry.headword), []).append(
                    (example, marked)
                )
        train = splits.pop("train")
        yield self._write("stage1/tdk", (stage1_doc(x, self._nlp, self._matcher) for _, x in train))
        counts = self._count_in_pool({x.entry for split in splits.values() for x, _ in split}, pool)
        for name, split in splits.items():
            docs = []
            for example, marked in split:
                if example.is_idiom:
                    docs.append(stage1_doc(marked, self._nlp, self._matcher))
                    docs[-1].cats["everyday"] = counts[example.entry.headword] >= _EVERYDAY_COUNT
            yield self._write(f"{name}/tdk", docs)

    def plain(self, pool: Path, tdk_folder: Path) -> Iterator[str]:
        """Negatives: short sentences in which neither our lexicon nor TDK's finds anything.

        The other sources have an expression in nearly every short sentence.
        """
        listed = Matcher(Entry(x) for x in tdk.listed_wordings(tdk_folder))
        texts = sorted({x for x in pool_sentences(pool) if len(x.split()) <= _LONGEST_PLAIN})
        random.Random(0).shuffle(texts)
        docs = (stage1_doc(MarkedText(text, ()), self._nlp, Matcher(())) for text in texts)
        plain = (
            doc
            for doc in docs
            if not any(doc_matches(doc, self._matcher)) and not any(doc_matches(doc, listed))
        )
        yield self._write("stage1/plain", islice(plain, _PLAIN_SENTENCES), marked=False)

    def dodiom(self, dev: Path) -> Iterator[str]:
        """Only to choose stage 2's checkpoint and threshold; never trained on."""
        with dev.open(encoding="utf-8", newline="") as file:
            yield self._write("dev/dodiom", map(self._dodiom_doc, csv.DictReader(file)))

    def user_file(self, path: Path, name: str) -> Iterator[str]:
        if path.suffix == ".spacy":
            docs = DocBin().from_disk(path).get_docs(self._nlp.vocab)
        else:
            docs = cupt_docs(path, self._nlp, Matcher(()))
        yield self._write(name, docs)

    def _dodiom_doc(self, row: dict[str, str]) -> Doc:
        doc = Doc(self._nlp.vocab, words=ast.literal_eval(row["words"]))
        target = Expression(tuple(sorted(set(ast.literal_eval(row["idiom_indices"])))), "VID")
        is_idiom = row["category"] == "idiom"
        write_expressions(doc, DEFAULT_KEY, [target] * is_idiom)
        write_expressions(doc, LITERAL_KEY, [target] * (not is_idiom))
        return doc

    def _both_stages(self, name: str, texts: list[MarkedText]) -> Iterator[str]:
        yield self._write(
            f"stage1/{name}", (stage1_doc(x, self._nlp, self._matcher) for x in texts)
        )
        yield self._write_stage2(name, texts)

    def _write_stage2(self, name: str, texts: list[MarkedText]) -> str:
        docs = (stage2_doc(x, self._nlp) for x in texts)
        return self._write(f"stage2/{name}", for_stage2(docs, self._held_out))

    def _count_in_pool(self, entries: Iterable[Entry], pool: Path) -> Counter[str]:
        matcher = Matcher(sorted(entries, key=lambda entry: entry.headword))
        return Counter(
            expression.headword
            for text in pool_sentences(pool)
            for expression, match in doc_matches(self._nlp.make_doc(text), matcher)
            if not (match.gap or match.loose_words or match.inverted)
        )

    def _write(self, name: str, docs: Iterable[Doc], *, marked: bool = True) -> str:
        stored = DocBin(attrs=["ORTH", "SENT_START"])
        totals: Counter[str] = Counter()
        for doc in docs:
            stored.add(doc)
            gold = gold_tags(Example(self._nlp.make_doc(doc.text), doc), DEFAULT_KEY)
            totals.update(
                words=len(doc),
                figurative=len(doc.spans.get(DEFAULT_KEY, ())),
                literal=len(doc.spans.get(LITERAL_KEY, ())),
                unaligned=gold.unaligned,
                inexpressible=gold.inexpressible,
            )
        if marked and not totals["figurative"] + totals["literal"]:
            raise ValueError(f"The source of {name} has no marked expression.")
        path = self._corpus / f"{name}.spacy"
        path.parent.mkdir(parents=True, exist_ok=True)
        stored.to_disk(path)
        return f"{path}: {len(stored)} texts, " + ", ".join(f"{n} {x}" for x, n in totals.items())
