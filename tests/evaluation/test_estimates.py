import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from preset_scores import values

from dizgebert_spacy._evaluation.estimates import Bootstrap, f1, precision_recall_f1, share, sum_by


def test_a_share_has_the_binomial_interval():
    assert share([True, False] * 50) == pytest.approx((50, 40, 60), abs=1)


def test_the_interval_is_that_of_resampling_units_one_by_one():
    random = np.random.default_rng(1)
    counts = random.integers(0, 3, (200, 1)) + random.integers(0, 2, (200, 3)) * [0, 1, 1]
    resampled = counts[random.integers(0, 200, (5000, 200))].sum(axis=1)
    expected = np.percentile(100 * f1(*resampled.T), [2.5, 97.5])
    assert Bootstrap(counts).estimate(f1)[1:] == pytest.approx(expected, abs=0.4)


@given(st.lists(st.booleans(), min_size=1, max_size=40))
def test_an_estimate_is_repeatable_in_any_order_and_lies_in_its_interval(outcomes):
    estimate = share(outcomes)
    assert estimate == share(outcomes[::-1])
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 100


@pytest.mark.filterwarnings("error")
def test_a_measure_without_a_denominator_is_undefined():
    assert values(precision_recall_f1([(0, 2, 0), (0, 0, 0)])) == (2, None, 0, 0)
    assert values(precision_recall_f1([(0, 0, 0)])) == (0, None, None, None)
    assert share([]) is None


def test_groups_are_summed():
    assert sum_by(["b", "a", "b"], [(1, 2), (3, 4), (5, 6)]).tolist() == [[3, 4], [6, 8]]
