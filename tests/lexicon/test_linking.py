import pytest

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.linking import MatchIndex, complete, link, user_candidates
from dizgebert_spacy._lexicon.matcher import Matcher
from dizgebert_spacy._lexicon.merging import merge_entries

GLOSS = ("korumak", "to look after")
BASE = [Entry("göz kulak olmak", gloss=GLOSS), Entry("karar vermek", "LVC"), Entry("göz yummak")]


def matches(text, *own):
    return Matcher(merge_entries(own, BASE))(text.split())


def vid(*members):
    return Expression(members, "VID", 0.7)


def test_a_proposal_gets_the_headword_and_gloss_and_keeps_its_score():
    linked = link(vid(0, 1, 2), MatchIndex(matches("göz kulak oldu")))
    assert (linked.headword, linked.gloss, linked.score) == ("göz kulak olmak", GLOSS, 0.7)


def test_one_shared_word_is_no_link():
    assert link(vid(1, 2), MatchIndex(matches("karar verdi gitti"))).headword == ""


def test_only_a_users_entry_decides_the_label():
    own = Entry("göz yummak", "LVC", from_user=True)
    assert link(vid(0, 1), MatchIndex(matches("karar verdi"))).label == "VID"
    assert link(vid(0, 1), MatchIndex(matches("göz yumdu", own))).label == "LVC"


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
    assert [x.members for x in complete(proposals, MatchIndex(matches(text)))] == expected


def test_only_a_users_unproposed_match_becomes_a_candidate():
    found = matches("karar verdi , turşu kurdu", Entry("turşu kurmak", "", from_user=True))
    assert user_candidates([], found) == [Expression((3, 4), "VID", 0.0, headword="turşu kurmak")]
    assert user_candidates([link(vid(3, 4), MatchIndex(found))], found) == []


def test_proposed_words_are_not_found_again_under_a_users_similar_entry():
    found = matches("göz yumdu", Entry("gözünü yummak", "", from_user=True))
    assert user_candidates([link(vid(0, 1), MatchIndex(found))], found) == []


def test_a_users_entry_takes_what_it_lacks_from_ours():
    merged = merge_entries([Entry("GÖZ KULAK OLMAK", "", from_user=True)], BASE)
    assert merged == [Entry("GÖZ KULAK OLMAK", "VID", (), GLOSS, from_user=True), *BASE[1:]]
