import numpy as np
import pytest

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._tagging.proposals import propose
from dizgebert_spacy._tagging.scheme import encode


def scores_for(*members, probability=0.9):
    tags = encode([Expression(members, "VID")] if members else [], 6).tags
    return np.log(np.where(np.eye(5)[tags], probability, (1 - probability) / 4)).astype("f")


def test_the_score_is_the_probability_of_the_members_tags():
    [expression], _ = propose([scores_for(1, 3, probability=0.8)])
    assert expression.members == (1, 3)
    assert expression.score == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([(), (), (1, 2)], [(1, 2)]),
        ([(0, 1, 2), (1, 2), (1, 2)], [(1, 2)]),
        ([(1, 2), (0, 1, 2)], [(0, 1, 2)]),
        ([(0, 3), (0, 5)], [(0, 3)]),
        ([(0, 1), (3, 4)], [(0, 1), (3, 4)]),
    ],
    ids=["one vote is enough", "more votes", "longer", "earliest voter", "no overlap"],
)
def test_bodies_vote(votes, expected):
    expressions, _ = propose([scores_for(*members) for members in votes])
    assert sorted(expression.members for expression in expressions) == expected
