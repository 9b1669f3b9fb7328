"""Everyday expressions against plain uses of the same verbs, a sentence at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .estimates import Results, share
from .systems import System

PLAIN = "plain"

_USES = {"figurative": "figurative", PLAIN: PLAIN, "literal": "literal", "none": "co_occurring"}


class UsedSentence(NamedTuple):
    text: str
    use: str  # PLAIN, or the use of the sentence's marked words


def score_everyday(sentences: Sequence[UsedSentence], system: System) -> Results:
    """Any expression is a positive. Only figurative and plain sentences count towards the total."""
    right: dict[str, list[bool]] = defaultdict(list)
    for sentence, prediction in zip(sentences, system([x.text for x in sentences]), strict=True):
        right[sentence.use].append(bool(prediction.figurative) == (sentence.use == "figurative"))
    parts = {name: right[use] for use, name in _USES.items() if use in right}
    parts = {"figurative_and_plain": right["figurative"] + right[PLAIN], **parts}
    return {name: {"sentences": len(x), "accuracy": share(x)} for name, x in parts.items()}
