"""What the benchmarks share. Heavy imports wait inside functions, to be timed with start-up."""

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


def run_measurement(script: str, arguments: Iterable[object], *, one_core: bool) -> Any:
    """Run a script in a fresh process, and return the JSON that it prints."""
    cores = sorted(os.sched_getaffinity(0))[: 1 if one_core else None]
    done = subprocess.run(
        [sys.executable, script, *map(str, arguments)],
        env={**os.environ, "OMP_NUM_THREADS": str(len(cores))},
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)
