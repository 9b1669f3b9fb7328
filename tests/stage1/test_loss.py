import numpy as np
import pytest
import torch

from dizgebert_spacy._stage1.loss import match_loss, tag_loss
from dizgebert_spacy._stage1.scheme import UNKNOWN

WEIGHTS = np.array([[1, 2, 2, 2, 2], [1, 3, 3, 3, 3]], dtype="f")
SCORES = np.random.default_rng(0).normal(size=(4, 2, 5)).astype("f")
TRUTH = np.array([[1, 0], [UNKNOWN, UNKNOWN], [0, 1], [0, 0]])


def test_loss_and_gradient_are_weighted_cross_entropy():
    scores = torch.tensor(SCORES, requires_grad=True)
    total = sum(
        torch.nn.functional.cross_entropy(
            scores[:, layer],
            torch.tensor(TRUTH[:, layer]),
            torch.tensor(WEIGHTS[layer]),
            ignore_index=UNKNOWN,
            reduction="sum",
        )
        for layer in range(2)
    )
    (total / 3).backward()
    loss, gradient = tag_loss(SCORES, TRUTH, WEIGHTS)
    assert loss == pytest.approx(total.item() / 3)
    np.testing.assert_allclose(gradient, scores.grad.numpy(), atol=1e-6)
    assert not gradient[1].any()


def test_a_batch_of_unknown_words_teaches_nothing():
    loss, gradient = tag_loss(SCORES, np.full((4, 2), UNKNOWN), WEIGHTS)
    assert loss == 0
    assert not gradient.any()


def test_a_matchs_gradient_is_the_slope_of_its_loss_and_an_unknown_one_has_none():
    scores, truth = np.array([2.0, -1.0, 0.5]), np.array([0, 1, UNKNOWN])
    loss, gradient = match_loss(scores, truth, 3.0)
    slopes = [(match_loss(scores + step, truth, 3.0)[0] - loss) / 1e-6 for step in np.eye(3) * 1e-6]
    assert gradient == pytest.approx(slopes, abs=1e-4)
    assert gradient[0] > gradient[2] == 0 > gradient[1]
