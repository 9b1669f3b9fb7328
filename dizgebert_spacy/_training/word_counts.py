"""Build the word frequencies by which the normaliser chooses between spellings."""

import re
from collections import Counter
from pathlib import Path

from .._lexicon.bundled import bundled_entries
from .._turkish.analyser import analyse
from .._turkish.frequency import COUNTS_PATH, root_key
from .._turkish.morphology import standard_readings
from .._turkish.run_together import taken_for_one
from .._turkish.spelling import lookup_form
from .roots import write_roots

# Those of the pool whose licences ask for credit at most.
_FILES = ("common-voice-*.txt", "parlamint.txt", "xed-subtitles.txt")
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+(?![\w'’])")
_WORDS_A_LINE = 10


def write_word_counts(data: Path) -> None:
    """Each line has a count, then words that have it."""
    paths = [path for pattern in _FILES for path in (data / "text").glob(pattern)]
    if not paths:
        raise FileNotFoundError(f"{data / 'text'} holds none of {', '.join(_FILES)}.")
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    words = Counter(lookup_form(word) for word in _WORD.findall(text) if word.islower())
    # The texts have misspellings of their own, which must not pass for words.
    words = Counter(
        {x: n for x, n in words.items() if standard_readings(x) and not taken_for_one(x)}
    )
    roots: Counter[str] = Counter()
    for word, number in words.items():
        found = {root_key(reading) for reading in analyse(word)[0]}
        # A form with several roots says little about any of them.
        roots.update(dict.fromkeys(found, number // len(found) ** 2 if found else 0))
    kept = {word: number for word, number in (words + roots).items() if number > 1}
    listed = " ".join(x for entry in bundled_entries() for x in (entry.headword, *entry.variants))
    for word in map(lookup_form, _WORD.findall(listed)):
        if not taken_for_one(word):
            kept[word] = max(words[word], 2)
    rows: dict[int, list[str]] = {}
    for word in sorted(kept):
        rows.setdefault(kept[word], []).append(word)
    lines = (
        f"{number} {' '.join(rows[number][i : i + _WORDS_A_LINE])}\n"
        for number in sorted(rows, reverse=True)
        for i in range(0, len(rows[number]), _WORDS_A_LINE)
    )
    COUNTS_PATH.write_text("".join(lines), encoding="utf-8")
    write_roots({x: n for x, n in (kept | words).items() if x.isalpha()})
