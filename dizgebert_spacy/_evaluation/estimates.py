"""Measures computed from counts, each with a percentile bootstrap interval."""

from collections.abc import Callable, Collection, Hashable, Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 5000
_SEED = 0
_PERCENTILES = (2.5, 97.5)

Values = NDArray[np.float64]


class Estimate(NamedTuple):
    """A percentage and its 95% interval."""

    value: float
    low: float
    high: float


# A cell is an estimate, a count, or None for a measure whose denominator is zero.
Row = dict[str, Estimate | int | None]
Results = dict[str, Row]


class Bootstrap:
    """Resamples units, such as sentences or idioms. `counts` has a row for each unit.

    All measures see the same resamples, so a difference between two gets a paired interval.
    """

    def __init__(self, counts: ArrayLike) -> None:
        table = np.asarray(counts, dtype=np.float64)
        # Units with equal counts are interchangeable, so drawing how many there are of each
        # kind is the same bootstrap, in memory that does not grow with the data set.
        kinds, sizes = np.unique(table, axis=0, return_counts=True)
        draws = np.random.default_rng(_SEED).multinomial(len(table), sizes / len(table), _RESAMPLES)
        self._totals = (np.vstack([sizes, draws]) @ kinds).T  # count x (observed, *resamples)

    def total(self, column: int) -> int:
        return int(self._totals[column, 0])

    def estimate(self, measure: Callable[..., Values]) -> Estimate | None:
        """`measure` takes the total of each column, and gives a share."""
        with np.errstate(invalid="ignore"):
            shares = 100 * measure(*self._totals)
        if np.isnan(shares[0]):
            return None
        low, high = np.nanpercentile(shares[1:], _PERCENTILES)
        return Estimate(*(round(float(x), 2) for x in (shares[0], low, high)))


def agreement(gold: Set[Hashable], predicted: Set[Hashable]) -> tuple[int, int, int]:
    """The counts that `f1` and `precision_recall_f1` take."""
    return len(gold & predicted), len(gold), len(predicted)


def f1(right: Values, gold: Values, predicted: Values) -> Values:
    return 2 * right / (gold + predicted)


def precision_recall_f1(counts: Sequence[tuple[int, int, int]]) -> Row:
    sample = Bootstrap(counts)
    return {
        "gold": sample.total(1),
        "precision": sample.estimate(lambda right, gold, predicted: right / predicted),
        "recall": sample.estimate(lambda right, gold, predicted: right / gold),
        "f1": sample.estimate(f1),
    }


def f1_loss(before: Sequence[tuple[int, ...]], after: Sequence[tuple[int, ...]]) -> Row:
    def lost(*totals: Values) -> Values:
        return f1(*totals[:3]) - f1(*totals[3:])

    paired = Bootstrap([old + new for old, new in zip(before, after, strict=True)])
    return {"f1": Bootstrap(after).estimate(f1), "f1_lost": paired.estimate(lost)}


def share(outcomes: Collection[bool]) -> Estimate | None:
    if not outcomes:
        return None
    return Bootstrap([(outcome, 1) for outcome in outcomes]).estimate(np.divide)


def sum_by(groups: Sequence[str], counts: ArrayLike) -> Values:
    """One row for each group, so that groups are resampled whole."""
    table = np.asarray(counts, dtype=np.float64)
    names, numbers = np.unique(groups, return_inverse=True)
    sums = np.zeros((len(names), table.shape[1]))
    np.add.at(sums, numbers, table)
    return sums
