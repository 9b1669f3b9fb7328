"""Time and peak memory on long documents, and memory over a stream.

    python benchmarks/memory.py FOLDER

FOLDER holds .txt or .txt.xz files with a sentence a line. The stream takes a line of each in turn.
"""

import argparse
import json
import lzma
import time
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from measuring import load_pipeline, peak_megabytes, run_measurement

_DOCUMENT_WORDS = (10_000, 100_000)
_STREAM_WORDS = (100_000, 300_000, 1_000_000, 3_000_000, 10_000_000)


def mixed_lines(folder: Path) -> Iterator[str]:
    paths = sorted([*folder.glob("*.txt"), *folder.glob("*.txt.xz")])
    files = [(lzma.open if x.suffix == ".xz" else open)(x, "rt", encoding="utf-8") for x in paths]
    return (line.strip() for lines in zip_longest(*files) for line in lines if line)


def take_words(lines: Iterator[str], words: int) -> list[str]:
    taken = []
    while words > 0:
        taken.append(next(lines))
        words -= len(taken[-1].split())
    return taken


def measure_document(folder: Path, way: str, words: int) -> dict[str, float]:
    text = " ".join(take_words(mixed_lines(folder), words))
    nlp = load_pipeline(way)
    nlp("Dün ona söz verdim, gözü arkada kalmadı.")
    started = time.perf_counter()
    doc = nlp(text)
    return {
        "seconds": time.perf_counter() - started,
        "memory": peak_megabytes(),
        "trf_data": doc._.trf_data.tensors[0].nbytes if way == "load" else 0,
    }


def measure_stream(folder: Path) -> None:
    """As `dizgebert tag` reads it."""
    from dizgebert_spacy._corpus.streaming import tag_records
    from dizgebert_spacy._formats.record import Record

    records = (Record(line, "", 0) for line in mixed_lines(folder))
    words, marks = 0, list(_STREAM_WORDS)
    for tagged in tag_records(load_pipeline("drop-in"), records):
        words += len(tagged.record.text.split())
        if words >= marks[0]:
            print(f"{marks.pop(0):,} words: peak {peak_megabytes():.0f} MB", flush=True)
        if not marks:
            return


def report(folder: Path) -> None:
    print("| way in | words | µs a word | peak MB | trf_data, bytes a word |")
    print("|---|---:|---:|---:|---:|")
    for way in ("drop-in", "load"):
        for words in _DOCUMENT_WORDS:
            x = run_measurement(__file__, [folder, "--document", way, words])
            print(
                f"| {way} | {words:,} | {1e6 * x['seconds'] / words:.0f} | {x['memory']:,.0f} "
                f"| {x['trf_data'] / words:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--document", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--stream", action="store_true", help="A stream of ten million words.")
    arguments = parser.parse_args()
    if arguments.document:
        way, words = arguments.document
        print(json.dumps(measure_document(arguments.folder, way, int(words))))
    elif arguments.stream:
        measure_stream(arguments.folder)
    else:
        report(arguments.folder)
