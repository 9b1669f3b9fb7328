import pytest
import spacy
from preset_scores import lvc, vid
from spacy.tokens import Doc
from spacy.training import Example

from dizgebert_spacy._annotations import write_expressions
from dizgebert_spacy._evaluation.scorer import score_idioms

VOCAB = spacy.blank("tr").vocab
WORDS = ["Buna", "göz", "mü", "yumdu", "karar", "verdi"]


def example(gold, predicted, *, unknown=(), words=WORDS, tokens=None, key="idioms"):
    reference, doc = Doc(VOCAB, words=words), Doc(VOCAB, words=tokens or words)
    if gold is not None:
        write_expressions(reference, key, gold)
    write_expressions(reference, f"{key}_unknown", unknown)
    write_expressions(doc, key, predicted)
    return Example(doc, reference)


def prf(*examples, prefix="spans_idioms_"):
    scores = score_idioms(examples)
    return tuple(scores[prefix + measure] for measure in "prf")


@pytest.mark.parametrize(
    ("predicted", "expected"), [(vid(1, 3, score=0.7), 1), (vid(1, 2, 3), 0), (lvc(1, 3), 0)]
)
def test_the_label_and_every_member_must_be_right(predicted, expected):
    assert prf(example([vid(1, 3)], [predicted])) == pytest.approx((expected,) * 3)


def test_slices_by_gap_and_label():
    mixed = example([vid(1, 3), lvc(4, 5)], [vid(1, 3), vid(0, 2), vid(4, 5)])
    assert prf(mixed) == pytest.approx((1 / 3, 1 / 2, 0.4))
    assert prf(mixed, prefix="spans_idioms_gappy_") == pytest.approx((1 / 2, 1, 2 / 3))
    by_label = score_idioms([mixed])["spans_idioms_per_type"]
    assert {x: row["f"] for x, row in by_label.items()} == pytest.approx({"VID": 0.5, "LVC": 0})


def test_an_expression_in_the_gap_of_another_counts():
    nested = [vid(0, 3), lvc(1, 2)]
    assert prf(example(nested, nested)) == pytest.approx((1, 1, 1))


def test_a_line_break_is_no_gap():
    broken = example([lvc(0, 2)], [lvc(0, 2)], words=["karar", "\n", "verdi"])
    assert prf(broken) == pytest.approx((1, 1, 1))
    assert prf(broken, prefix="spans_idioms_gappy_") == (0, 0, 0)


def test_an_unannotated_doc_is_left_out_and_an_empty_group_is_not():
    right = example([lvc(4, 5)], [lvc(4, 5)])
    assert prf(right, example(None, [vid(1, 3)])) == pytest.approx((1, 1, 1))
    assert prf(right, example([], [vid(1, 3)])) == pytest.approx((1 / 2, 1, 2 / 3))
    assert set(score_idioms([example(None, [])]).values()) == {None}


def test_a_prediction_on_words_of_unknown_status_is_no_error():
    unsure = example([lvc(4, 5)], [vid(1, 3), lvc(4, 5)], unknown=[vid(0, 1)])
    assert prf(unsure) == pytest.approx((1, 1, 1))


@pytest.mark.parametrize(
    ("last", "tokens", "expected"), [(".", ["Yolunu", "bul."], 1), ("da", ["Yolunu", "bulda"], 0)]
)
def test_a_token_may_bring_a_mark_along_but_not_a_word(last, tokens, expected):
    joined = example([vid(0, 1)], [vid(0, 1)], words=["Yolunu", "bul", last], tokens=tokens)
    assert prf(joined) == pytest.approx((expected,) * 3)


def test_score_names_follow_the_spans_key():
    scores = score_idioms([example([vid(1, 3)], [vid(1, 3)], key="mwe")], spans_key="mwe")
    assert scores["spans_mwe_f"] == pytest.approx(1)
