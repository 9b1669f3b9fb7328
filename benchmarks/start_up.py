"""A fresh process up to its first result, against `spacy.blank("tr")` alone.

python benchmarks/start_up.py
"""

import statistics
import time

from measuring import run_on_cores

_ROUNDS = 5
_BLANK = "import spacy; nlp = spacy.blank('tr')"
# Ending the interpreter takes as long as some of these differences, and is no part of a start.
_END = "; import os; os._exit(0)"
_TAG = "; nlp.add_pipe('dizgebert_idiom'); nlp('Dün ona söz verdim, epey yol aldık.')"
_COMMANDS = {
    "spacy.blank": ["-c", _BLANK + _END],
    "the first tagged sentence": ["-c", _BLANK + _TAG + _END],
    "dizgebert lookup gözüm korktu": ["-m", "dizgebert_spacy", "lookup", "gözüm korktu"],
    "dizgebert lookup angry": ["-m", "dizgebert_spacy", "lookup", "angry"],
}


def main() -> None:
    seconds: dict[str, list[float]] = {name: [] for name in _COMMANDS}
    for _ in range(_ROUNDS):
        for name, command in _COMMANDS.items():
            started = time.perf_counter()
            run_on_cores(command, 1)
            seconds[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(own) for name, own in seconds.items()}
    for name, median in medians.items():
        print(f"| {name} | {median:.2f} | {median / medians['spacy.blank']:.2f} |")


if __name__ == "__main__":
    main()
