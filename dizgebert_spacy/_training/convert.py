"""A recipe's sources as DocBins: `stage1/` and `stage2/` to train on, `dev/` and `test/`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from .._annotations import DEFAULT_KEY
from .._lexicon.matcher import Matcher
from .._pipeline.learning import Lesson
from .._pipeline.settings import Selection
from .corpus import parse_shares
from .docs import LITERAL_KEY
from .recipes import Recipe
from .sources import Sources


def convert_recipe(recipe: Recipe, data: Path) -> Iterator[str]:
    """Yields a line about each file that it writes."""
    sources = Sources(data, recipe.sample)
    for stage in recipe.stages:
        docs_of = getattr(sources, stage)
        settings = recipe.config(stage)["recipe"]
        names = parse_shares(settings["sources"])
        if stage == "stage1" and recipe.student:
            names |= parse_shares(recipe.student["sources"])
        for name in names:
            yield write_docs(
                recipe.corpus / stage / f"{name}.spacy", docs_of(name), name == "parseme"
            )
        path = recipe.corpus / "dev" / f"{settings['dev']}.spacy"
        yield write_docs(path, sources.held_out(settings["dev"], "dev"))
    for split in ("dev", "test") if "dictionary" in recipe.benchmarks else ():
        yield write_docs(recipe.corpus / split / "tdk.spacy", sources.held_out("tdk", split))


def write_docs(path: Path, docs: Iterable[Doc], count_misfits: bool = False) -> str:
    """Misfits are the expressions that spaCy's tokens or the two layers cannot hold."""
    stored = DocBin(attrs=["ORTH", "SENT_START"])
    totals: Counter[str] = Counter()
    nlp, no_lexicon = spacy.blank("tr"), Matcher(())
    for doc in docs:
        stored.add(doc)
        figurative, literal = (len(doc.spans.get(x, ())) for x in (DEFAULT_KEY, LITERAL_KEY))
        totals.update(words=len(doc), figurative=figurative, literal=literal)
        if count_misfits and figurative + literal:
            example = Example(nlp.make_doc(doc.text), doc)
            misfits = Lesson([example], DEFAULT_KEY, no_lexicon, Selection()).count_misfits()
            totals.update(unaligned=misfits[0], inexpressible=misfits[1])
    if not totals["figurative"] + totals["literal"]:
        raise ValueError(f"The source of {path} has no marked expression.")
    path.parent.mkdir(parents=True, exist_ok=True)
    stored.to_disk(path)
    return f"{path}: {len(stored)} texts, " + ", ".join(f"{n} {x}" for x, n in totals.items())
