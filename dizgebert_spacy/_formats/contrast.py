"""The format of the model-written sentences in assets/; see docs/training.md."""

import re
from collections.abc import Iterator
from pathlib import Path

from .marked import Mark, MarkedText

_HEADER = re.compile(r"# (.+) (VID|LVC)")
_MEMBER = re.compile(r"\[([^][]+)\]")
_USES = {"F": "figurative", "L": "literal", "N": "none", "P": None}


def read_contrast(path: Path) -> Iterator[MarkedText]:
    headword = label = ""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), start=1):
        if header := _HEADER.fullmatch(line.strip()):
            headword, label = header.groups()
        elif line.strip():
            code, _, marked = line.strip().partition(" ")
            text, offsets = _unmark(marked)
            if not headword or code not in _USES or (len(offsets) < 2) != (code == "P"):
                raise ValueError(
                    f"{path}, line {number}: expected '# headword VID', or under it P and a "
                    "sentence, or F, L or N and a sentence with two or more [members]."
                )
            use = _USES[code]
            yield MarkedText(text, (Mark(offsets, label, use, headword),) if use else ())


def read_contrast_folder(folder: Path) -> list[MarkedText]:
    paths = sorted(folder.glob("*.txt"))
    if not paths:
        raise FileNotFoundError(f"{folder} holds no .txt files.")
    return [text for path in paths for text in read_contrast(path)]


def _unmark(marked: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    offsets = tuple(
        (member.start() - 2 * n, member.end() - 2 * (n + 1))
        for n, member in enumerate(_MEMBER.finditer(marked))
    )
    return _MEMBER.sub(r"\1", marked), offsets
