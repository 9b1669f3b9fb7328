import numpy as np
import pytest

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._stage1.proposals import propose
from dizgebert_spacy._stage1.scheme import encode


def scores_for(*members, probability=0.9):
    tags = encode([Expression(members, "VID")] if members else [], 6).tags
    return np.log(np.where(np.eye(5)[tags], probability, (1 - probability) / 4)).astype("f")


def test_the_score_is_the_probability_of_the_members_tags():
    [(_, expression)] = propose(scores_for(1, 3, probability=0.8)).expressions
    assert expression.members == (1, 3)
    assert expression.score == pytest.approx(0.8)


def test_a_second_piece_beyond_the_limit_is_a_stray_tag():
    [(_, expression)] = propose(scores_for(0, 5), most_gap=3).expressions
    assert expression.members == (0,)
