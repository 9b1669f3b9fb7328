"""Build the list of roots for the analyser that stands in for akana."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from .._turkish.analyser import Verb, analyse
from .._turkish.spelling import VOWELS, high_vowel_after
from .._turkish.suffixes import ROOTS_PATH

_SOFTENED = {"p": "b", "ç": "c", "t": "d", "k": "ğg", "g": "ğ"}


def write_roots(counts: Mapping[str, int]) -> None:
    forms: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        for reading in analyse(word)[0]:
            forms[reading[0], isinstance(reading, Verb)][word] = count
    lines = (_line(*root, words) for root, words in sorted(forms.items()) if root[0].isalpha())
    ROOTS_PATH.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _line(root: str, is_verb: bool, words: Counter[str]) -> str:
    """With the root's form before a vowel, where that is not the regular one."""
    listed, regular = root + "-" * is_verb, root + high_vowel_after(root)
    if root[-1] in VOWELS:
        return f"{listed} {root[0]}iyi" if listed in ("de-", "ye-") else listed
    softened = [root[:-1] + letter for letter in _SOFTENED.get(root[-1], "")]
    stems = [*softened, root]
    if not is_verb:
        stems += [root + root[-1], *(x[:-2] + x[-1] for x in stems if x[-2:-1] in tuple("ıiuü"))]

    def evidence(form: str) -> tuple[int, bool]:
        # akana also accepts wrong stems, so what people write comes first.
        readings = analyse(form + "p" * is_verb)[0]
        written = sum(count for word, count in words.items() if word.startswith(form))
        return written, any(reading[0] == root for reading in readings)

    best = max((stem + vowel for stem in stems for vowel in (regular[-1], "i", "ü")), key=evidence)
    return listed if best == regular else f"{listed} {best}"
