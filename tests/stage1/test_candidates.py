"""From proposals and matches, through the selection, to a sentence's expressions."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.matcher import Matcher
from dizgebert_spacy._lexicon.merging import merge_entries
from dizgebert_spacy._pipeline.selection import literal_probability, select
from dizgebert_spacy._pipeline.settings import Selection
from dizgebert_spacy._stage1.candidates import joint_candidates, tag_candidates

GLOSS = ("korumak", "to look after")
BASE = [
    Entry("göz kulak olmak", gloss=GLOSS, literal_prior=0.01),
    Entry("göz yummak"),
    Entry("adım atmak"),
    Entry("geri adım atmak"),
    *(Entry(x, "LVC") for x in ("karar vermek", "söz vermek", "yardım etmek", "teşekkür etmek")),
]


def matches(text, *own):
    return Matcher(merge_entries(own, BASE))(text.split())


def vid(*members):
    return Expression(members, "VID", 0.7, from_tags=True)


def result(text, *proposals, scores=None, own=(), **selection):
    """`scores` are by headword; without them, the model has no scorer of matches."""
    found = matches(text, *(Entry(x, "", from_user=True) for x in own))
    listed = None if scores is None else [scores.get(x.entry.headword, 0.01) for x in found]
    kept = select(joint_candidates(proposals, found, listed), Selection(**selection))
    return sorted(kept, key=lambda x: x.members)


def headwords(expressions):
    return [x.headword for x in expressions]


def test_a_proposal_gets_the_headword_and_gloss_and_keeps_its_score():
    [found] = result("göz kulak oldu", vid(0, 1, 2))
    assert (found.headword, found.gloss, found.score) == ("göz kulak olmak", GLOSS, 0.7)


def test_one_shared_word_gives_no_headword():
    assert headwords(result("karar verdi gitti", vid(1, 2))) == [""]


def test_a_listed_expression_takes_its_entrys_label_except_from_the_tags_alone():
    assert result("karar verdi", vid(0, 1))[0].label == "LVC"
    assert tag_candidates([vid(0, 1)], matches("karar verdi"))[0].label == "VID"


@pytest.mark.parametrize(
    ("text", "proposals", "expected"),
    [
        ("göz de kulak da oldu", [vid(0, 2)], [(0, 2, 4)]),
        ("göz kulak oldu", [vid(0), vid(1, 2)], [(0, 1, 2)]),
        ("yalnız kaldı", [vid(0)], []),
        ("yalnız kaldı", [vid(0, 1)], [(0, 1)]),
    ],
)
def test_partial_proposals_are_mended_or_dropped(text, proposals, expected):
    assert [x.members for x in result(text, *proposals)] == expected


def test_a_scored_match_needs_no_proposal_and_a_proposal_does_not_save_it():
    assert headwords(result("karar verdi", scores={"karar vermek": 0.9})) == ["karar vermek"]
    assert result("karar verdi", vid(0, 1), scores={"karar vermek": 0.2}) == []


def test_of_overlapping_matches_the_surer_wins_and_of_nested_ones_the_longer():
    scores = {"karar vermek": 0.6, "söz vermek": 0.9, "adım atmak": 0.95, "geri adım atmak": 0.8}
    assert headwords(result("karar için söz verdi", scores=scores)) == ["söz vermek"]
    assert headwords(result("geri adım attı", scores=scores)) == ["geri adım atmak"]


@pytest.mark.parametrize("model", [{"scores": {"teşekkür etmek": 0.9}}, {}])
def test_coordinated_expressions_share_their_verb(model):
    found = result("hem yardım hem de teşekkür etti", vid(4, 5), **model)
    assert [x.members for x in found] == [(1, 5), (4, 5)]


@pytest.mark.parametrize(
    ("text", "selection", "kept"),
    [
        ("karar verdi", {}, 0),
        ("karar verdi", {"min_match_score": 0.4}, 1),
        ("karar verdi", {"match_bias": 0.5}, 1),
        ("karar verdi", {"gap_bias": 0.5}, 0),
        ("karar mı verdi", {"gap_bias": 0.5}, 1),
    ],
)
def test_the_configs_numbers_decide(text, selection, kept):
    assert len(result(text, scores={"karar vermek": 0.4}, **selection)) == kept


def test_an_unlisted_proposal_has_a_threshold_and_a_bias_of_its_own():
    assert result("yalnız kaldı", vid(0, 1), min_tag_score=0.8) == []
    assert result("yalnız kaldı", vid(0, 1), min_tag_score=0.8, tag_bias=1)[0].score > 0.8


def test_the_entrys_prior_moves_the_judges_verdict():
    [rarely_literal] = result("göz kulak oldu", vid(0, 1, 2))
    unlisted, weighed = replace(rarely_literal, match=None), Selection(prior_weight=1)
    assert literal_probability(rarely_literal, 0, Selection()) == 0.5
    assert literal_probability(rarely_literal, 0, weighed) < 0.05
    assert literal_probability(unlisted, 0, weighed) == 0.5
    assert literal_probability(unlisted, 0, Selection(literal_bias=-1)) < 0.3


def test_a_users_entry_is_kept_once_without_a_proposal_or_with_one():
    own = ["turşu kurmak"]
    [unproposed] = result("karar verdi , turşu kurdu", own=own)
    assert unproposed == Expression((3, 4), "VID", 0.0, headword="turşu kurmak")
    assert [x.score for x in result("turşu kurdu", vid(0, 1), own=own)] == [0.7]


def test_a_scorer_may_refuse_a_users_entry_only_where_it_is_far_from_its_listed_form():
    own = ["turşu kurmak"]
    assert headwords(result("turşu da kurdu", own=own, scores={})) == own
    assert result("turşu yedi , sonra masayı kurdu", own=own, scores={}) == []


def test_proposed_words_are_not_found_again_under_a_users_similar_entry():
    assert len(result("göz yumdu", vid(0, 1), own=["gözünü yummak"])) == 1


def test_a_users_entry_takes_what_it_lacks_from_ours():
    merged = merge_entries([Entry("GÖZ KULAK OLMAK", "", from_user=True)], BASE)
    assert merged == [replace(BASE[0], from_user=True), *BASE[1:]]


WORDS = st.sampled_from(["karar", "söz", "verdi", "geri", "adım", "attı", "göz", "yumdu"])


@given(st.lists(WORDS, max_size=12))
def test_without_coordination_no_word_is_in_two_expressions(words):
    found = result(" ".join(words), scores={entry.headword: 0.9 for entry in BASE})
    members = [member for expression in found for member in expression.members]
    assert len(members) == len(set(members))
    assert bool(found) == bool(matches(" ".join(words)))
