import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dizgebert_spacy._expression import LABELS, Expression
from dizgebert_spacy._stage1.scheme import FIRST_TAGS, SECOND_TAGS, UNKNOWN, decode, encode, mask

LENGTH = 12
any_expression = st.builds(
    Expression,
    st.sets(st.integers(0, LENGTH - 1), min_size=1, max_size=4).map(lambda x: tuple(sorted(x))),
    st.sampled_from(LABELS),
)


def vid(*members):
    return Expression(members, "VID")


def lvc(*members):
    return Expression(members, "LVC")


def named(tags):
    names = [FIRST_TAGS[a] if a else SECOND_TAGS[b] for a, b in tags]
    return " ".join("?" if row[0] == UNKNOWN else x for row, x in zip(tags, names, strict=True))


@pytest.mark.parametrize(
    ("expressions", "expected"),
    [
        ([vid(1, 2)], "o B-VID I-VID o o"),
        ([lvc(0, 1), lvc(2, 3)], "B-LVC I-LVC B-LVC I-LVC o"),
        ([vid(0, 1, 3, 4)], "B-VID I-VID o b-VID i-VID"),
        ([vid(0, 4), lvc(1, 2)], "B-VID B-LVC I-LVC o b-VID"),
        ([vid(0, 2), lvc(1, 3)], "B-VID B-LVC b-VID b-LVC o"),
        ([vid(0, 2, 4)], "? o ? o ?"),
        ([lvc(0, 4), lvc(3, 4)], "? o o B-LVC I-LVC"),
    ],
)
def test_tags(expressions, expected):
    assert named(encode(expressions, 5).tags) == expected


@settings(max_examples=300)
@given(st.lists(any_expression, max_size=4, unique=True))
def test_each_expression_comes_back_or_is_counted_and_masked(expressions):
    tags, inexpressible = encode(expressions, LENGTH)
    assert set(decode(tags)) == set(expressions) - set(inexpressible)
    assert all(tags[member].any() for x in expressions for member in x.members)


@given(any_expression)
def test_a_lone_expression_is_lost_only_with_three_pieces(expression):
    assert bool(encode([expression], LENGTH).inexpressible) == (len(expression.pieces) > 2)


def test_three_pieces_leave_their_neighbours_alone():
    neighbours = [vid(0, 2), vid(4, 5), vid(10, 11)]
    tags, inexpressible = encode([vid(3, 6, 8), *neighbours], LENGTH)
    assert set(decode(tags)) == set(neighbours)
    assert inexpressible == [vid(3, 6, 8)]


def test_masking_spares_known_expressions():
    tags = encode([vid(0, 2)], 4).tags
    mask(tags, [1, 2])
    assert named(tags) == "B-VID ? b-VID o"


@pytest.mark.parametrize(("most_gap", "expected"), [(None, vid(0, 4)), (3, vid(0, 4)), (2, vid(0))])
def test_a_far_second_piece_is_dropped(most_gap, expected):
    assert decode(encode([vid(0, 4)], 5).tags, most_gap=most_gap) == [expected]


def test_a_second_piece_needs_a_first_of_its_label():
    assert decode(np.array([[1, 0], [2, 0], [0, 3]])) == [vid(0, 1)]
