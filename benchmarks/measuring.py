"""What the benchmarks share. Heavy imports wait inside functions, for the measured process."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

WAYS = ("drop-in", "load", "spacy.load")


def load_pipeline(way: str, saved: Path | None = None) -> Any:
    import spacy

    import dizgebert_spacy

    if way == "load":
        return dizgebert_spacy.load()
    if way == "spacy.load":
        return spacy.load(str(saved))
    nlp = spacy.blank("tr")
    nlp.add_pipe("dizgebert_idiom")
    return nlp


def read_sentences(cupt: Path) -> list[tuple[str, int]]:
    """Each sentence as raw text, with its number of PARSEME tokens."""
    from spacy.vocab import Vocab

    from dizgebert_spacy._formats.cupt import read_cupt

    vocab = Vocab()
    with cupt.open(encoding="utf-8") as lines:
        return [(x.to_doc(vocab).text, len(x.words)) for x in read_cupt(lines, str(cupt))]


def peak_megabytes() -> float:
    """Linux reports kilobytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run_on_cores(command: Iterable[object], count: int) -> bytes:
    """Run Python in a fresh process that sees only so many cores, and return what it prints."""
    cores = sorted(os.sched_getaffinity(0))[:count]
    return subprocess.run(
        [sys.executable, *map(str, command)],
        env={**os.environ, "OMP_NUM_THREADS": str(len(cores))},
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        stdout=subprocess.PIPE,
        check=True,
    ).stdout


def run_measurement(script: str, arguments: Iterable[object]) -> Any:
    """The JSON that a script prints, on one core."""
    return json.loads(run_on_cores([script, *arguments], 1))
