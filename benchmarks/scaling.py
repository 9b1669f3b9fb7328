"""`dizgebert tag` on one Dask worker against two.

    python benchmarks/scaling.py corpus.txt

A shard holds about 13,000 words, so give it a UTF-8 file of 200,000 or more. Start-up is timed
on a single sentence and taken off. Words are counted between spaces.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_FEWEST_WORDS = 50_000


def run(text: Path, output: Path, workers: int) -> float:
    command = [sys.executable, "-m", "dizgebert_spacy", "tag", str(text)]
    started = time.perf_counter()
    subprocess.run([*command, "--output", str(output), "--workers", str(workers)], check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    text = parser.parse_args().text
    words = len(text.read_text(encoding="utf-8").split())
    if words < _FEWEST_WORDS:
        sys.exit(
            f"{words:,} words are too few shards to share out; give {_FEWEST_WORDS:,} or more."
        )
    speeds, outputs = [], []
    print("| workers | start-up, s | in all, s | words/s after start-up | ratio |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        sentence = Path(scratch, "sentence.txt")
        sentence.write_text("Sonunda gözden düştü.\n", encoding="utf-8")
        for workers in (1, 2):
            start_up = run(sentence, Path(scratch, f"start-{workers}"), workers)
            folder = Path(scratch, f"all-{workers}")
            seconds = run(text, folder, workers)
            speeds.append(words / (seconds - start_up))
            outputs.append([shard.read_bytes() for shard in sorted(folder.glob("part-*"))])
            ratio = speeds[-1] / speeds[0]
            print(
                f"| {workers} | {start_up:.1f} | {seconds:.1f} | {speeds[-1]:,.0f} | {ratio:.2f} |"
            )
    if outputs[0] != outputs[1]:
        sys.exit("The two outputs differ.")
    print(f"\n{words:,} words in {len(outputs[0])} shards; the two outputs are identical.")
    print(f"A billion words would take {1e9 / (speeds[1] / 2) / 3600:,.0f} worker-hours.")


if __name__ == "__main__":
    main()
