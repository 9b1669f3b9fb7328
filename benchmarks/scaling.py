"""`dizgebert tag` with no flag on one core against two, start-up included.

    python benchmarks/scaling.py corpus.txt

Give it a UTF-8 file of 500,000 words or so. Words are counted between spaces.
"""

import argparse
import sys
import time
from pathlib import Path

from measuring import run_on_cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    text = parser.parse_args().text
    words = len(text.read_text(encoding="utf-8").split())
    outputs, seconds = [], []
    print("| cores | seconds | words/s | ratio |\n|---:|---:|---:|---:|")
    for cores in (1, 2):
        started = time.perf_counter()
        outputs.append(run_on_cores(["-m", "dizgebert_spacy", "tag", text], cores))
        seconds.append(time.perf_counter() - started)
        ratio = seconds[0] / seconds[-1]
        print(f"| {cores} | {seconds[-1]:.1f} | {words / seconds[-1]:,.0f} | {ratio:.2f} |")
    if outputs[0] != outputs[1]:
        sys.exit("The two outputs differ.")
    print(f"\n{words:,} words; the two outputs are identical.")


if __name__ == "__main__":
    main()
