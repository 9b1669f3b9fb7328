import pytest
import torch

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.features import WORD_WIDTH, word_features
from dizgebert_spacy._lexicon.matcher import Matcher
from dizgebert_spacy._models.heads import JudgeHead, TagHead
from dizgebert_spacy._training.calibration import (
    favour_short_gaps,
    favour_strict_matches,
    move_threshold,
)


@pytest.mark.parametrize(
    ("calibrate", "outside"),
    [
        (favour_short_gaps, [[-2, 0], [0, 0], [0, -2], [0, 0], [0, 0]]),
        (favour_strict_matches, [[-2, 0], [0, 0], [-2, 0], [0, 0], [0, 0]]),
    ],
)
def test_a_bonus_reaches_the_words_of_its_matches_alone(calibrate, outside):
    sentences = [["göz", "mü", "yumdu"], ["gözünü", "yumdu"]]
    features = word_features(list(map(Matcher([Entry("göz yummak")]), sentences)), [3, 2])
    inputs = (torch.ones(5, 4), *map(torch.from_numpy, features))
    head = TagHead(4, hidden_width=3, feature_width=WORD_WIDTH, dropout=0)
    before = head(*inputs)
    calibrate(head, 2)
    change = (head(*inputs) - before).round()
    assert change[..., 0].tolist() == outside
    assert not change[..., 1:].any()


def test_the_cutoff_becomes_the_default_threshold():
    head = JudgeHead(4, hidden_width=0, feature_width=0, dropout=0, context=None, marked=False)
    head.output.bias.data = torch.tensor([0.6, 0.4]).log()
    move_threshold(head, 0.6)
    assert head.output.bias.softmax(0)[0].item() == pytest.approx(0.3)
