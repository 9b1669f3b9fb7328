"""What 200 corrected sentences of one genre do for its other sentences, and cost elsewhere.

    python benchmarks/finetuning.py DATA assets/running-text/dev.tsv

The corrections are those of a user who mends `tag`'s table to agree with the labels.
"""

import argparse
import contextlib
import csv
import io
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from measuring import load_pipeline
from spacy.language import Language

from dizgebert_spacy._annotations import piece_texts
from dizgebert_spacy._cli.finetune import finetune
from dizgebert_spacy._corpus.corrections.locating import letters
from dizgebert_spacy._evaluation.running_text import count_errors
from dizgebert_spacy._evaluation.systems import pipeline_system
from dizgebert_spacy._formats.labels import read_labels
from dizgebert_spacy._formats.marked import MarkedText

_CORRECTED = 200


def corrected_rows(texts: Sequence[MarkedText], nlp: Language) -> Iterator[list[str]]:
    """A mark is `none` unless the labels have it."""
    yield ["sentence", "expression", "label", "headword", "use", "start"]
    for (text, marks, _), doc in zip(texts, nlp.pipe(x.text for x in texts), strict=True):
        cells = {}
        for span in (*doc.spans["idioms"], *doc.spans["idioms_literal"]):
            words = " ".join(piece_texts(span))
            cells[letters(words), span.start_char] = [words, "", "", "none"]
        for mark in marks:
            words = " ".join(text[start:end] for start, end in mark.offsets)
            cells[letters(words), mark.offsets[0][0]] = [words, mark.label, mark.headword, mark.use]
        for (_, start), own in cells.items():
            yield [text, *own, str(start)]


def tuned_on(texts: Sequence[MarkedText], start: Language) -> Language:
    with tempfile.TemporaryDirectory() as scratch:
        table, output = Path(scratch, "corrections.csv"), Path(scratch, "model")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(corrected_rows(texts, start))
        with contextlib.redirect_stdout(io.StringIO()):
            finetune([table], output)
        return spacy.load(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--elsewhere", type=Path, help="Other labels, for the other genres.")
    parser.add_argument("--genre", action="append", help="By default each in turn.")
    arguments = parser.parse_args()
    texts = read_labels(arguments.labels, arguments.data)
    others = read_labels(arguments.elsewhere, arguments.data) if arguments.elsewhere else texts
    start = load_pipeline("drop-in")
    print("| genre | errors on its other sentences | F1 there | F1 elsewhere |\n|---|---|---|---|")
    for genre in arguments.genre or sorted({x.genre for x in texts}):
        own = [x for x in texts if x.genre == genre]
        systems = [pipeline_system(x, "idioms") for x in (start, tuned_on(own[:_CORRECTED], start))]
        near, far = (
            [count_errors(part, system) for system in systems]
            for part in (own[_CORRECTED:], [x for x in others if x.genre != genre])
        )
        cells = [f"{near[0][0]} to {near[1][0]}"]
        cells += [f"{before[1]:.1f} to {after[1]:.1f}" for before, after in (near, far)]
        print(f"| {genre} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
