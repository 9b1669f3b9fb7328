"""`Tagger.v1` learns, over each kind of encoder, from what the examples do and do not say."""

import logging

import pytest
import spacy
from spacy.util import fix_random_seed
from thinc.api import Adam, constant, warmup_linear
from toy_models import COMPONENT, blank_pipeline, everything, example, found, word_encoder

from dizgebert_spacy._pipeline.learning import Lesson
from dizgebert_spacy._pipeline.lexicons import bundled_matcher
from dizgebert_spacy._pipeline.settings import Selection

GOLD = {
    "Müdür göz mü yumdu?": ([("VID", (1, 3))], []),
    "Sonunda karar\nverdi.": ([("LVC", (1, 3))], []),
    "Projede yol aldık.": ([("VID", (1, 2))], []),
    "Otobüs yol aldı.": ([], [("VID", (1, 2))]),
    "Bugün hava güneşli.": ([], []),
    " ": ([], []),
    "": ([], []),
}


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("tr")


def examples_for(nlp):
    return [example(nlp, text, idioms=a, idioms_literal=b) for text, (a, b) in GOLD.items()]


def lesson_of(example):
    return Lesson([example], "idioms", bundled_matcher(), Selection())


def taught(lesson):
    """A character a word: `?` is masked, `.` is outside, and `x` is a member."""
    return " ".join(
        "".join("?" if row[0] < 0 else "x" if row.any() else "." for row in gold.tags(len(x)).tags)
        for x, gold in zip(lesson.batch.sentences, lesson.golds, strict=True)
    )


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("kind", ["own", "shared", "stock", "ensemble", "linear", "scored"])
def test_overfit_then_reload(toy_bert, tmp_path, kind):
    fix_random_seed(0)
    body = {"@architectures": "dizgebert_spacy.Body.v1", "tok2vec": word_encoder(toy_bert)}
    model = {
        "ensemble": {"extra_bodies": {"b": body}},
        "scored": {"score_matches": True},
        "linear": {"hidden_width": 0, "lexicon_features": False},
    }
    nlp = blank_pipeline(toy_bert, "shared" if kind in model else kind, model=model.get(kind, {}))
    examples = examples_for(nlp)
    nlp.initialize(lambda: examples)
    # A falling rate lets the weights settle, however the processor rounds.
    optimizer = Adam(warmup_linear(0.005, 5, 70))
    for _ in range(70):
        nlp.update(examples, sgd=optimizer)
        optimizer.step_schedules()
    nlp.to_disk(tmp_path)
    docs = list(spacy.load(tmp_path).pipe(GOLD))
    assert {doc.text: (found(doc), found(doc, "idioms_literal")) for doc in docs} == GOLD
    assert list(map(everything, docs)) == list(map(everything, nlp.pipe(GOLD)))
    scores = nlp.evaluate(examples)
    assert (scores["spans_idioms_f"], scores["spans_idioms_gappy_f"]) == (1, 1)


@pytest.mark.parametrize("kind", ["own", "shared", "stock"])
def test_batches_with_little_to_learn_from(toy_bert, kind):
    nlp = blank_pipeline(toy_bert, kind)
    nlp.initialize(lambda: examples_for(nlp))
    empty, blank, plain = (example(nlp, text, idioms=[]) for text in ("", " ", "Hava güneşli."))
    unannotated = example(nlp, "Sonunda karar verdi.")
    batches = [[empty], [empty, blank], [unannotated], [empty, blank, plain]]
    assert [nlp.update(batch)[COMPONENT] > 0 for batch in batches] == [False, False, False, True]


@pytest.mark.parametrize("way", ["drop_in", "loaded"])
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_bundled_weights_can_be_trained_further(request, way):
    source = request.getfixturevalue(way)
    nlp = spacy.util.load_model_from_config(source.config).from_bytes(source.to_bytes())
    fix_random_seed(0)
    wrong = [example(nlp, "Bugün hava güneşli.", idioms=[("LVC", (0, 1))])]
    optimizer = Adam(constant(0.0001))
    losses = [nlp.update(wrong, sgd=optimizer)[COMPONENT] for _ in range(12)]
    assert losses[-1] < losses[0] / 1.5  # more than dropout moves it
    assert found(nlp("Bize yardım etti.")) == [("LVC", (1, 2))]


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ({}, "????? ??"),
        ({"idioms": []}, "..... .."),
        ({"idioms": [("VID", (1, 3))]}, ".x.x. .."),
        ({"idioms": [], "idioms_literal": [("VID", (1, 3))]}, ".x.x. .."),
        ({"idioms": [("VID", (1, 3))], "idioms_unknown": [("", (0, 1))]}, "?x.x. .."),
        ({"idioms": [("VID", (0, 2, 4))]}, "?.?.? .."),
        ({"idioms": [("VID", (3, 5))]}, "...?. ?."),
    ],
    ids=["unannotated", "negative", "gappy", "literal", "unknown", "three pieces", "two sentences"],
)
def test_what_each_word_teaches(blank, groups, expected):
    gold = lesson_of(example(blank, "Müdür göz mü yumdu? Evet.", **groups))
    assert taught(gold) == expected


@pytest.mark.parametrize(
    ("text", "words", "expected", "unaligned"),
    [
        ("Yolunu bul.", ["Yolunu", "bul", "."], "xx", 0),
        ("göz yumdu.sonra", ["göz", "yumdu", ".", "sonra"], "??. ?", 1),
        ("karar verdi!", ["karar", "verdi!"], "xxx", 0),
        ("İFLAS ETTİ.", ["İFLAS", "ETTİ", "."], "xx.", 0),
        ("I\u0307FLAS ETTI\u0307.", ["I\u0307FLAS", "ETTI\u0307", "."], "xx.", 0),
    ],
)
def test_gold_on_other_tokens(blank, text, words, expected, unaligned):
    gold = lesson_of(example(blank, text, words=words, idioms=[("VID", (0, 1))]))
    assert (taught(gold), gold.count_misfits()[0]) == (expected, unaligned)


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ({}, (-1, -1)),
        ({"idioms": []}, (0, 0)),
        ({"idioms": [("VID", (0, 1, 2))]}, (1, 0)),
        ({"idioms": [], "idioms_literal": [("VID", (1, 2))]}, (0, 1)),
        ({"idioms": [("VID", (1, 2))], "idioms_unknown": [("", (0, 1, 2))]}, (-1, 1)),
    ],
    ids=["unannotated", "negative", "the longer", "literal", "the longer is unchecked"],
)
def test_what_each_match_teaches(blank, groups, expected):
    lesson = lesson_of(example(blank, "geri adım attı", **groups))
    [matches], [gold] = lesson.batch.matches, lesson.golds
    pairs = zip([x.entry.headword for x in matches], gold.match_truths(matches), strict=True)
    truths = dict(reversed(list(pairs)))  # each entry's best match
    assert (truths["geri adım atmak"], truths["adım atmak"]) == expected


def test_initialising_reports_what_cannot_be_learnt(toy_bert, caplog):
    nlp = blank_pipeline(toy_bert)
    examples = [example(nlp, "göz de kulak da oldu", idioms=[("VID", (0, 2, 4))])]
    with caplog.at_level(logging.INFO, "spacy"), pytest.warns(UserWarning, match="idioms_literal"):
        nlp.initialize(lambda: examples)
    assert "0 do not fit the tokens and 1 do not fit the tag scheme" in caplog.text


def test_other_labels_are_refused(blank):
    with pytest.raises(ValueError, match=r"VID or LVC, not \['LVC\.full'\]"):
        lesson_of(example(blank, "karar verdi", idioms=[("LVC.full", (0, 1))]))


def test_the_judge_trains_by_itself(toy_bert):
    fix_random_seed(0)
    nlp = spacy.blank("tr")
    judge = {"@architectures": "dizgebert_spacy.Judge.v1", "encoder": word_encoder(toy_bert)}
    nlp.add_pipe("dizgebert_judge_trainer", config={"model": judge})
    examples = examples_for(nlp)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.005)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["literal_auc"] == 1
    with pytest.raises(ValueError, match="both figurative and literal"):
        nlp.evaluate(examples[:1])
