"""The share of a text pool's words that get no reading, by file.

python benchmarks/readings.py POOL/*.txt POOL/*.txt.xz --lines 2000 --commonest 50
"""

import argparse
import lzma
from collections import Counter
from pathlib import Path

import spacy

from dizgebert_spacy._turkish.morphology import readings
from dizgebert_spacy._turkish.sentences import split_sentences
from dizgebert_spacy._turkish.spelling import lookup_form


def sample(path: Path, size: int) -> list[str]:
    """Lines spread evenly over a file."""
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    lines = data.splitlines()
    return [line.decode() for line in lines[:: max(len(lines) // size, 1)][:size]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="a sentence a line")
    parser.add_argument("--lines", type=int, default=2000, help="how many to take of each file")
    parser.add_argument("--commonest", type=int, default=0, help="list this many unread words")
    options = parser.parse_args()
    nlp = spacy.blank("tr")
    unread: Counter[str] = Counter()
    print("| file | words | no reading | of words in lower case |\n|---|---:|---:|---:|")
    for path in options.files:
        words = [
            word
            for doc in nlp.pipe(sample(path, options.lines))
            for sentence in split_sentences(doc)
            for word in sentence.words
            if word.isalpha()
        ]
        missed = [word for word in words if not readings(lookup_form(word))]
        small = [word for word in missed if word.islower()]  # which leaves out most names
        unread.update(small)
        share = len(missed) / max(len(words), 1)
        small_share = len(small) / max(sum(map(str.islower, words)), 1)
        print(f"| {path.name} | {len(words):,} | {share:.2%} | {small_share:.2%} |")
    if options.commonest:
        print("\n" + " ".join(word for word, _ in unread.most_common(options.commonest)))


if __name__ == "__main__":
    main()
