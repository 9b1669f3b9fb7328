from itertools import pairwise, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dizgebert_spacy._stage1.scheme import FIRST_TAGS
from dizgebert_spacy._stage1.viterbi import viterbi


def is_valid(path):
    names = ["O", *(FIRST_TAGS[tag] for tag in path)]
    return all(not b.startswith("I-") or a[2:] == b[2:] for a, b in pairwise(names))


VALID_PATHS = {
    length: np.array(list(filter(is_valid, product(range(5), repeat=length))))
    for length in range(1, 7)
}


@settings(max_examples=300)
@given(st.sampled_from(list(VALID_PATHS)), st.integers(0, 10**6), st.sampled_from([1, 3, 1000]))
def test_no_valid_path_scores_higher(length, seed, spread):
    # Whole numbers add up exactly, and a small spread makes ties.
    scores = np.random.default_rng(seed).integers(-spread, spread, (length, 2, 5)).astype("f")
    decoded = viterbi(scores)
    words = np.arange(length)
    for layer in range(2):
        assert is_valid(decoded[:, layer])
        best = scores[words, layer, VALID_PATHS[length]].sum(axis=1).max()
        assert scores[words, layer, decoded[:, layer]].sum() == best


def test_a_strong_inside_tag_pulls_in_its_beginning():
    scores = np.zeros((3, 2, 5), dtype="f")
    scores[:, :, 0] = 1
    scores[1, 0, FIRST_TAGS.index("I-LVC")] = 9
    assert [FIRST_TAGS[tag] for tag in viterbi(scores)[:, 0]] == ["B-LVC", "I-LVC", "O"]


def test_no_words_have_no_tags():
    assert viterbi(np.zeros((0, 2, 5), dtype="f")).shape == (0, 2)
