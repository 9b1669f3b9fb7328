"""Time and peak memory on long documents, and memory over a stream of a million words.

    python benchmarks/memory.py FOLDER

FOLDER holds .txt files with a sentence a line, a million words in all.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import load_pipeline, peak_megabytes, run_measurement

_DOCUMENT_WORDS = (10_000, 100_000)
_STREAM_STEP = 200_000
_STREAM_STEPS = 5
_LINES_A_BATCH = 1000


def shuffled_lines(folder: Path) -> Iterator[str]:
    paths = sorted(folder.glob("*.txt"))
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    random.Random(0).shuffle(lines)
    return iter(lines)


def take_words(lines: Iterator[str], words: int) -> list[str]:
    taken = []
    while words > 0:
        taken.append(next(lines))
        words -= len(taken[-1].split())
    return taken


def measure_document(folder: Path, way: str, words: int) -> dict[str, float]:
    text = " ".join(take_words(shuffled_lines(folder), words))
    nlp = load_pipeline(way)
    nlp("Dün ona söz verdim, gözü arkada kalmadı.")
    started = time.perf_counter()
    doc = nlp(text)
    return {
        "seconds": time.perf_counter() - started,
        "memory": peak_megabytes(),
        "trf_data": doc._.trf_data.tensors[0].nbytes if way == "load" else 0,
    }


def measure_stream(folder: Path) -> list[float]:
    from spacy.util import minibatch

    lines, nlp = shuffled_lines(folder), load_pipeline("drop-in")
    peaks = []
    for _ in range(_STREAM_STEPS):
        for batch in minibatch(take_words(lines, _STREAM_STEP), _LINES_A_BATCH):
            # Without a zone, spaCy's own Vocab keeps every new word.
            with nlp.memory_zone():
                for _ in nlp.pipe(batch):
                    pass
        peaks.append(peak_megabytes())
    return peaks


def report(folder: Path) -> None:
    print("| way in | words | µs a word | peak MB | trf_data, bytes a word |")
    print("|---|---:|---:|---:|---:|")
    for way in ("drop-in", "load"):
        for words in _DOCUMENT_WORDS:
            x = run_measurement(__file__, [folder, "--document", way, words], one_core=True)
            print(
                f"| {way} | {words:,} | {1e6 * x['seconds'] / words:.0f} | {x['memory']:,.0f} "
                f"| {x['trf_data'] / words:,.0f} |",
                flush=True,
            )
    peaks = run_measurement(__file__, [folder, "--stream"], one_core=True)
    print(f"\nPeak MB after each {_STREAM_STEP:,} words:", *(f"{peak:.0f}" for peak in peaks))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--document", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--stream", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.document:
        way, words = arguments.document
        print(json.dumps(measure_document(arguments.folder, way, int(words))))
    elif arguments.stream:
        print(json.dumps(measure_stream(arguments.folder)))
    else:
        report(arguments.folder)
