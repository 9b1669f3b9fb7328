"""Expressions that share a verb: hem yardım hem de teşekkür etti."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from .._turkish.spelling import lookup_form
from .match import Match

_CONJUNCTIONS = frozenset(
    {",", "/", "-", "ve", "veya", "veyahut", "yahut", "ya", "hem", "ne", "ile", "ama", "fakat"}
    | {"gerek", "gerekse", "ister", "hatta", "değil", "yoksa", "sonra", "ardından"}
)
PARTICLES = frozenset({"de", "da", "mi", "mı", "mu", "mü", "bile", "dahi", "ayrıca", "bir", "hiç"})


def is_coordinated(words: Sequence[str], position: int) -> bool:
    """Whether another conjunct may follow this word."""
    after = lookup_form(words[position + 1])
    return after in _CONJUNCTIONS or after in PARTICLES or words[position][-1] == ","


def with_shared_verbs(matches: list[Match], words: Sequence[str]) -> list[Match]:
    """The same matches, with `shares_verb` set."""
    by_verb: dict[int, list[Match]] = defaultdict(list)
    for match in matches:
        if match.verbal and not match.inverted:
            by_verb[match.members[-1]].append(match)
    return [
        replace(match, shares_verb=True)
        if match.gap
        and match.verbal
        and not match.inverted
        and _shares_verb(match, by_verb[match.members[-1]], words)
        else match
        for match in matches
    ]


def _shares_verb(match: Match, same_verb: list[Match], words: Sequence[str]) -> bool:
    noun, verb = match.members[-2:]
    later = [other for other in same_verb if other.members[0] > noun]
    if not later or not is_coordinated(words, noun):
        return False
    conjuncts = {member for other in later for member in other.members[:-1]}
    # c: a conjunction, p: a particle, n: a listed noun part, x: any other word.
    shape = "c" if words[noun][-1] == "," else ""
    for i in range(noun + 1, verb):
        shape += "n" if i in conjuncts else _kind(lookup_form(words[i]))
        if words[i][1:].endswith(","):
            shape += "c"
    bare = shape.replace("p", "")
    # One unlisted word may stand in a list, but the conjunct next to the verb is a match.
    items = bare.split("c")
    is_list = not items[0] and all(set(item) <= {"n"} or item == "x" for item in items)
    if len(items) == 1:  # yardım da teşekkür de etti
        return shape[-1] == "p" and set(bare) == {"n"}
    return is_list and items[-1][:1] == "n"


def _kind(word: str) -> str:
    return "c" if word in _CONJUNCTIONS else "p" if word in PARTICLES else "x"
