"""An ensemble's merge, against the published model's description."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from published_system import TAGS, TAGS2, list_spans, merge, viterbi

from dizgebert_spacy._published.voting import vote
from dizgebert_spacy._stage1.proposals import propose


def scores_for(picture):
    """One letter a word: V and L begin a piece, v and l go on, and 2 is a VID's second piece."""
    tags = [(0, 1) if mark == "2" else (".VvLl".index(mark), 0) for mark in picture]
    return 5 * np.eye(5, dtype=np.float32)[np.array(tags)]


@pytest.mark.parametrize(
    "bodies, expected",
    [
        pytest.param("Vv.. .... ..Ll", {"VID 01", "LVC 23"}, id="one vote is enough"),
        pytest.param("Vvv. .Vv. .Vv.", {"VID 12"}, id="votes beat length"),
        pytest.param("Vv.. .Vvv ....", {"VID 123"}, id="length beats order"),
        pytest.param(".Vv. Vv.. ....", {"VID 12"}, id="a tie goes to the earlier body"),
        pytest.param("Vv.. Ll.. Ll..", {"LVC 01"}, id="labels compete for the same words"),
        pytest.param("Vv.2 Vv.. Vv..", {"VID 013"}, id="the earliest voter makes it gappy"),
        pytest.param("Vv.. Vv.2 Vv.2", {"VID 01"}, id="the earliest voter keeps it whole"),
        pytest.param("Ll.. V.2. V..2", {"VID 02"}, id="votes count the first piece only"),
        pytest.param("V.2. Ll.. ....", {"LVC 01"}, id="length counts the first piece only"),
        pytest.param("V.2. ..Ll ....", {"VID 02", "LVC 23"}, id="second pieces may overlap"),
        pytest.param("Ll.. 2.V. V...", {"VID 02"}, id="a layer-2 piece can be the first"),
        pytest.param("Vvv... ..Vv.. ...Vv.", {"VID 012", "VID 34"}, id="a loser blocks nothing"),
        pytest.param(".... ..2. ....", set(), id="a lone second piece is dropped"),
    ],
)
def test_the_rule(bodies, expected):
    found = vote([propose(scores_for(picture)) for picture in bodies.split()])
    assert {f"{x.label} {''.join(map(str, x.members))}" for x in found} == expected


@settings(max_examples=200)
@given(
    arrays(
        np.float32,
        st.tuples(st.integers(1, 3), st.integers(1, 7), st.just(2), st.just(5)),
        elements=st.integers(0, 3),  # few values, so that ties are common
        fill=st.nothing(),
    )
)
def test_any_scores_decode_and_merge_as_published(scores_by_body):
    bodies = list(map(propose, scores_by_body))
    found = vote(bodies) if len(bodies) > 1 else [x for _, x in bodies[0].expressions]
    layers = [
        (viterbi(scores[:, 0].tolist(), TAGS), viterbi(scores[:, 1].tolist(), TAGS2))
        for scores in scores_by_body
    ]
    assert [
        ([TAGS[i] for i in tags[:, 0]], [TAGS2[i] for i in tags[:, 1]]) for tags, _ in bodies
    ] == layers
    expected = merge([list_spans(*tags) for tags in layers])
    assert {(x.members, x.label) for x in found} == {(x.members, x.category) for x in expected}
