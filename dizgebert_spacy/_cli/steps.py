"""The steps that project.yml runs: `python -m dizgebert_spacy._cli.steps`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import DocBin

from .._lexicon.bundled import bundled_entries
from .._pipeline.lexicons import bundled_matcher
from .._training import assembly, mining
from .._training.convert import Converter

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_HELD_OUT = Path("assets/stage2-held-out.txt")
_NARROWING_SENTENCES = 1500


@app.command()
def parseme(folder: Path, corpus: Path) -> None:
    """Convert train.cupt, dev.cupt and test.cupt."""
    _print(Converter(corpus, _HELD_OUT).parseme(folder))


@app.command()
def contrast(folder: Path, dev: Path, corpus: Path) -> None:
    """Convert model-written contrast sentences."""
    _print(Converter(corpus, _HELD_OUT).contrast(folder, dev))


@app.command()
def rare(folder: Path, corpus: Path) -> None:
    """Convert model-written sentences of rare idioms, for stage 2."""
    _print(Converter(corpus, _HELD_OUT).rare(folder))


@app.command()
def mined(labels: Path, pool: Path, corpus: Path) -> None:
    """Convert the labelled sentences of a text pool."""
    _print(Converter(corpus, _HELD_OUT).mined(labels, pool))


@app.command()
def tdk(folder: Path, pool: Path, corpus: Path) -> None:
    """Convert TDK's examples, holding out a tenth of the idioms."""
    _print(Converter(corpus, _HELD_OUT).tdk(folder, pool))


@app.command()
def plain(pool: Path, tdk_folder: Path, corpus: Path) -> None:
    """Collect sentences of a text pool that have no listed expression."""
    _print(Converter(corpus, _HELD_OUT).plain(pool, tdk_folder))


@app.command()
def dodiom(dev: Path, corpus: Path) -> None:
    """Convert Dodiom's dev file."""
    _print(Converter(corpus, _HELD_OUT).dodiom(dev))


@app.command()
def corrected(path: Path, corpus: Path, name: str) -> None:
    """Convert a user's cupt file or DocBin."""
    _print(Converter(corpus, _HELD_OUT).user_file(path, name))


@app.command()
def mine(pool: Path, sheet: Path, per_entry: int = 3) -> None:
    """Write a sheet of lexicon matches in a text pool, to be labelled."""
    nlp = spacy.blank("tr")
    chosen = mining.choose_sentences(pool, nlp, bundled_matcher(), per_entry=per_entry)
    sheet.parent.mkdir(parents=True, exist_ok=True)
    mining.write_sheet(chosen, sheet)


@app.command()
def encoder(name: str, corpus: Path, output: Path, pool: Path | None = None) -> None:
    """Trim an encoder's vocabulary to the training data, the lexicon and a text pool."""
    from .._training.vocabulary import trim_encoder

    nlp = spacy.blank("tr")
    words = {word for entry in bundled_entries() for word in entry.headword.split()}
    for path in sorted(corpus.glob("*.spacy")):
        words.update(
            token.text for doc in DocBin().from_disk(path).get_docs(nlp.vocab) for token in doc
        )
    if pool:
        words.update(word for text in mining.pool_sentences(pool) for word in text.split())
    print(f"{output}: {trim_encoder(name, words, output)} pieces")


@app.command()
def narrow(source: Path, sample: Path, output: Path, layers: int = 3, width: int = 768) -> None:
    """Cut an encoder to fewer and narrower layers, judging by the sentences of a DocBin."""
    from .._training.narrowing import narrow_encoder

    stored = DocBin().from_disk(sample)
    step = max(1, len(stored) // _NARROWING_SENTENCES)
    docs = islice(stored.get_docs(spacy.blank("tr").vocab), 0, None, step)
    sentences = [[token.text for token in doc] for doc in docs]
    narrow_encoder(source, sentences, output, layers=layers, width=width)


@app.command()
def assemble(
    bodies: list[Path],
    output: Annotated[Path, typer.Option()],
    judge: Path | None = None,
    quantize: bool = True,
    match_bonus: float = 0.0,
    gap_bonus: float = 0.0,
    literal_cutoff: Annotated[float, typer.Option(min=0.001, max=0.999)] = 0.3,
) -> None:
    """Join trained bodies and a judge into one pipeline."""
    nlp = assembly.assemble(
        bodies,
        judge,
        quantize=quantize,
        match_bonus=match_bonus,
        gap_bonus=gap_bonus,
        literal_cutoff=literal_cutoff,
    )
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def quantize(pipeline: Path, output: Path) -> None:
    """Save a pipeline with its encoders as int8."""
    assembly.quantized(pipeline).to_disk(output)


@app.command()
def export(pipeline: Path, folder: Path) -> None:
    """Write a pipeline's weights as the bundled model."""
    assembly.export_bundle(pipeline, folder)


@app.command()
def save_bundled(output: Path) -> None:
    """Save the bundled model as a pipeline that a config can source."""
    from .._pipeline.loading import load

    output.parent.mkdir(parents=True, exist_ok=True)
    load().to_disk(output)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


if __name__ == "__main__":
    try:
        app()
    except FileNotFoundError as error:
        raise SystemExit(f"A source is missing: {error.filename or error}") from None
    except ValueError as error:
        raise SystemExit(str(error)) from None
