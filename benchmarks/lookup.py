"""How often a right entry is among look-up's first five.

python benchmarks/lookup.py assets/evaluation/queries-test.tsv
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from dizgebert_spacy import lookup


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--misses", action="store_true", help="List the queries that fail.")
    arguments = parser.parse_args()
    asked: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    with arguments.queries.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            found = [entry.headword for entry in lookup(row["query"], 5)]
            is_right = not set(row["right"].split("|")).isdisjoint(found)
            asked.update([row["kind"], "all"])
            answered.update([row["kind"], "all"] * is_right)
            if arguments.misses and not is_right:
                print(f"{row['query']}: {', '.join(found)}")
    for kind, count in asked.items():
        print(f"{kind}: {answered[kind]} of {count}")


if __name__ == "__main__":
    main()
