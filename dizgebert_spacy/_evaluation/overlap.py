"""How far predicted expressions agree with gold ones that they do not equal."""

from collections import Counter
from collections.abc import Collection, Set

Members = frozenset[int]

OUTCOMES = ("exact", "boundary", "missed", "spurious")


def shared_words(gold: Collection[Members], predicted: Collection[Members]) -> int:
    """The most words that a one-to-one pairing shares: the shared task's token-level count."""
    waiting = sorted(gold, key=min, reverse=True)
    best: dict[frozenset[Members], int] = {frozenset(): 0}  # predictions taken -> words shared
    while waiting:
        expression = waiting.pop()
        near = [x for x in predicted if x & expression]
        ahead = frozenset().union(*waiting)
        options = list(best.items()) + [
            (taken | {x}, count + len(x & expression))
            for taken, count in best.items()
            for x in near
            if x not in taken
        ]
        best = {}
        for taken, count in options:
            # Forgetting the predictions that nothing ahead can use keeps the states few.
            contested = frozenset(x for x in taken if x & ahead)
            best[contested] = max(count, best.get(contested, 0))
    return max(best.values())


def outcomes(gold: Set[Members], predicted: Set[Members]) -> Counter[str]:
    """Each gold expression is exact, boundary or missed. A prediction on none is spurious."""
    gold_words, predicted_words = frozenset().union(*gold), frozenset().union(*predicted)
    counts = Counter(
        "exact" if x in predicted else "boundary" if x & predicted_words else "missed" for x in gold
    )
    counts["spurious"] = sum(not x & gold_words for x in predicted)
    return counts
