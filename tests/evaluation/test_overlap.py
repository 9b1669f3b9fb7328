from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from dizgebert_spacy._evaluation.overlap import outcomes, shared_words

EXPRESSIONS = st.sets(st.frozensets(st.integers(0, 7), min_size=1, max_size=4), max_size=4)


@given(EXPRESSIONS, EXPRESSIONS)
def test_the_pairing_is_the_best_of_all(gold, predicted):
    padded = [*predicted, *[frozenset()] * len(gold)]
    best = max(
        sum(len(a & b) for a, b in zip(gold, order, strict=True))
        for order in permutations(padded, len(gold))
    )
    assert shared_words(gold, predicted) == best


def test_a_long_chain_of_overlaps_is_paired():
    gold = [frozenset({i, i + 1}) for i in range(0, 400, 2)]
    predicted = [frozenset({i, i + 1}) for i in range(1, 401, 2)]
    assert shared_words(gold, predicted) == 200


@given(EXPRESSIONS, EXPRESSIONS)
def test_each_gold_expression_has_one_outcome(gold, predicted):
    counts = outcomes(gold, predicted)
    assert counts["exact"] + counts["boundary"] + counts["missed"] == len(gold)
    assert counts["spurious"] == outcomes(predicted, gold)["missed"]
