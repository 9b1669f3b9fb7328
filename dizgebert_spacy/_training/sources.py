"""Each source of data that a recipe can name, as gold Docs; docs/training.md describes them."""

import ast
import csv
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import spacy
from spacy.tokens import Doc

from .._annotations import DEFAULT_KEY, read_expressions, write_expressions
from .._expression import Expression
from .._formats.contrast import read_contrast, read_contrast_folder
from .._formats.labels import pool_sentences, read_labels, sentence_hash
from .._formats.marked import MarkedText
from .._lexicon.bundled import bundled_entries
from .._lexicon.entry import Entry
from .._lexicon.matcher import Matcher
from .._pipeline.lexicons import bundled_matcher
from . import tdk
from .distillation import taught_docs
from .docs import (
    LITERAL_KEY,
    cupt_docs,
    doc_matches,
    is_likely_nominal,
    mask_matches,
    mask_unjudged,
    stage1_doc,
    stage2_doc,
)
from .other_languages import read_italian_dodiom, read_magpie

ASSETS = Path("assets")
# An idiom counts as everyday when the text pool has it this often, unbroken and unaltered.
_EVERYDAY_COUNT = 2


def unlabelled_sentences(data: Path) -> list[str]:
    """The text pool in random order, without the sentences of any source or benchmark."""
    labelled = {
        line.partition("\t")[0]
        for path in ASSETS.rglob("*.tsv")
        for line in path.read_text(encoding="utf-8").splitlines()
    }
    texts = sorted({x for x in pool_sentences(data) if sentence_hash(x) not in labelled})
    random.Random(0).shuffle(texts)
    return texts


class Sources:
    """`sample` stands in for PARSEME and for the model-written sentences, if it is given."""

    def __init__(self, data: Path, sample: Path | None = None) -> None:
        self._data, self._sample = data, sample
        self._parseme = sample or data / "parseme-1.1"
        self._nlp = spacy.blank("tr")
        self._matcher = bundled_matcher()
        self._lexicon = {entry.headword: entry for entry in bundled_entries()}
        held_out = (ASSETS / "stage2-held-out.txt").read_text(encoding="utf-8").splitlines()
        self._held_out = Matcher(self._lexicon.get(x, Entry(x)) for x in held_out)

    def stage1(self, name: str) -> Iterable[Doc]:
        match name:
            case "parseme":
                return self._parseme_train
            case "gaps":
                return (
                    doc
                    for doc in self._parseme_train
                    if any(x.gappy for x in read_expressions(doc, DEFAULT_KEY))
                )
            case "marked":
                docs = cupt_docs(self._parseme / "train.cupt", self._nlp)
                return (mask_unjudged(doc, self._matcher) for doc in docs if doc.spans[DEFAULT_KEY])
            case "sentences" | "unsure":
                return (stage1_doc(x, self._nlp) for x in self._marked(name))
            case "contrast" | "rare" | "plain":
                # A sentence without marks was written to hold no expression.
                pairs = ((x, stage1_doc(x, self._nlp)) for x in self._marked(name))
                return (mask_matches(doc, self._matcher) if x.marks else doc for x, doc in pairs)
        return (mask_unjudged(stage1_doc(x, self._nlp), self._matcher) for x in self._marked(name))

    def stage2(self, name: str) -> Iterator[Doc]:
        """The Docs that have an idiom to judge, and no trace of a held-out idiom."""
        docs: Iterable[Doc]
        if name == "parseme":
            docs = (doc.copy() for doc in self._parseme_train if doc.spans[DEFAULT_KEY])
        elif name in ("contrast", "rare"):
            # Their chance co-occurrences have the words' plain meaning, and so teach it too.
            docs = (stage2_doc(x, self._nlp, ("literal", "none")) for x in self._marked(name))
        else:
            docs = (stage2_doc(x, self._nlp) for x in self._marked(name))
        for doc in docs:
            doc.spans.setdefault(LITERAL_KEY, [])
            doc.spans[DEFAULT_KEY] = [
                x for x in doc.spans[DEFAULT_KEY] if self._is_judged(x.kb_id_)
            ]
            spans = [*doc.spans[DEFAULT_KEY], *doc.spans[LITERAL_KEY]]
            if any(x.label_ == "VID" for x in spans) and not any(doc_matches(doc, self._held_out)):
                yield doc

    def taught(self, teacher: Path, count: int) -> Iterator[Doc]:
        """For stage 2."""
        docs = taught_docs(teacher, unlabelled_sentences(self._data), self._matcher, count)
        return (doc for doc in docs if not any(doc_matches(doc, self._held_out)))

    def held_out(self, name: str, split: str) -> Iterable[Doc]:
        """Dev or test data, never trained on."""
        match name:
            case "parseme":
                return cupt_docs(self._parseme / f"{split}.cupt", self._nlp)
            case "sentences":
                texts = read_labels(ASSETS / "running-text" / f"{split}.tsv", self._data)
                return (stage1_doc(x, self._nlp) for x in texts)
            case "everyday":
                texts = list(read_contrast(ASSETS / "evaluation" / f"everyday-{split}.txt"))
                return (stage2_doc(x, self._nlp, ("literal", "none")) for x in texts)
            case "dodiom":
                path = self._data / "dodiom" / f"{split}.csv"
                with path.open(encoding="utf-8", newline="") as file:
                    return list(map(self._dodiom_doc, csv.DictReader(file)))
            case "tdk":
                return self._tdk_docs(split)
        raise ValueError(f"There is no {split} set named {name!r}.")

    def _marked(self, name: str) -> list[MarkedText]:
        match name:
            case "contrast" | "rare" | "concrete" | "plain":
                return read_contrast_folder(self._sample or ASSETS / name)
            case "mined" | "hard" | "unsure":
                return read_labels(ASSETS / f"{name}.tsv", self._data)
            case "sentences":
                return read_labels(ASSETS / "running-text" / "train.tsv", self._data)
            case "magpie":
                return list(read_magpie(self._data / "other-languages" / "magpie.jsonl.gz"))
            case "italian":
                path = self._data / "other-languages" / "dodiom-it.csv.gz"
                return list(read_italian_dodiom(path))
            case "tdk":
                return [marked for _, marked in self._tdk_examples("train")]
        raise ValueError(f"There is no source named {name!r} for this stage.")

    @cached_property
    def _parseme_train(self) -> list[Doc]:
        """PARSEME marks verbal expressions only, so nominal idioms are of unknown status."""
        docs = cupt_docs(self._parseme / "train.cupt", self._nlp)
        return [mask_matches(doc, self._matcher, is_likely_nominal) for doc in docs]

    def _is_judged(self, headword: str) -> bool:
        return self._lexicon.get(headword, Entry(headword)).literal_prior != 0

    def _tdk_examples(self, split: str) -> Iterator[tuple[tdk.DictionaryExample, MarkedText]]:
        for example in tdk.read_examples(self._data / "tdk", self._lexicon):
            is_wanted = tdk.split_of(example.entry.headword) == split
            if is_wanted and (marked := tdk.locate(example, self._nlp)):
                yield example, marked

    def _tdk_docs(self, split: str) -> Iterator[Doc]:
        examples = [(x, marked) for x, marked in self._tdk_examples(split) if x.is_idiom]
        matcher = Matcher(sorted({x.entry for x, _ in examples}, key=lambda x: x.headword))
        counts = Counter(
            match.entry.headword
            for text in pool_sentences(self._data, ["text"])
            for match in matcher([token.text for token in self._nlp.make_doc(text)])
            if match.is_plain
        )
        for example, marked in examples:
            doc = stage1_doc(marked, self._nlp)
            doc.cats["everyday"] = counts[example.entry.headword] >= _EVERYDAY_COUNT
            yield doc

    def _dodiom_doc(self, row: dict[str, str]) -> Doc:
        doc = Doc(self._nlp.vocab, words=ast.literal_eval(row["words"]))
        target = Expression(tuple(sorted(set(ast.literal_eval(row["idiom_indices"])))), "VID")
        is_idiom = row["category"] == "idiom"
        write_expressions(doc, DEFAULT_KEY, [target] * is_idiom)
        write_expressions(doc, LITERAL_KEY, [target] * (not is_idiom))
        return doc
