import pytest
import spacy

from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.matcher import Matcher, without_overlaps
from dizgebert_spacy._turkish.sentences import split_sentences

NLP = spacy.blank("tr")
HEADWORDS = (
    "toz kondurmamak, can yakmak, balta olmak, allah korusun, ortaya çıkmak, ortaya çıkarmak, "
    "karar vermek, yardım etmek, teşekkür etmek, dikkat çekmek, haberi olmak, gözden düşmek, "
    "arama yapmak, görmezden gelmek"
)
MATCHER = Matcher(map(Entry, HEADWORDS.split(", ")))


def matches(text):
    return [match for sentence in split_sentences(NLP(text)) for match in MATCHER(sentence.words)]


@pytest.mark.parametrize(
    "verb",
    [
        *("kondurmadı", "kondurmaz", "konduramam", "kondurmadan", "konduramadan", "kondurmayın"),
        *("kondurmaksızın", "kondurmazlık", "kondurmuyo", "konduracak değil", "kondurur mu?"),
        *("kondurmak istemedi", "kondurduğu yok", "ne kondurur ne de söz söyletir"),
    ],
)
def test_a_negative_entry_matches_any_negation(verb):
    assert matches(f"Oğluna toz {verb}")


@pytest.mark.parametrize(
    "text",
    [
        "Oğluna toz kondurdu.",
        "Oğluna toz kondurdu ama söylemedi.",
        "Oğluna toz kondurmaya başladı.",
        "Köyde cadı yaktılar.",
        "Dün Ayşe Balta müdür oldu.",
        "Onu gördü geldi.",
        "Karar, uzun bir yolun ve bir sürü işin sonunda verildi.",
    ],
)
def test_what_is_surely_wrong_is_dropped(text):
    assert matches(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Aman Allah korusun.",
        "Kurul Sonunda Karar Verdi",
        "kurul KARAR verdi",
        'Bakan "Karar verdik" dedi.',
        "Son dakika: Karar verildi",
        "Günün haberi\nKarar verildi",
        "Çok dikkat çekici bir film.",
        "Bundan haberim bile yoktu.",
        "Evde aramalar yapıldı.",
    ],
)
def test_what_may_be_right_is_kept(text):
    assert matches(text)


def test_an_aorist_is_no_causative_without_an_object():
    assert [x.entry.headword for x in matches("Yalan ortaya çıkarsa")] == ["ortaya çıkmak"]
    assert matches("Yalanı ortaya çıkarsa")[0].entry.headword == "ortaya çıkarmak"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Gözden düştü", (False, False, False)),
        ("gozden dustu", (True, False, False)),
        ("Gözden düşürüldü", (False, True, False)),
        ("Karar verildi", (False, True, False)),
        ("Yardım ve teşekkür etti", (False, False, True)),
        ("Hem yardım, hem sitem, hem de teşekkür etti", (False, False, True)),
        ("Yardım gelince teşekkür etti", (False, False, False)),
    ],
)
def test_how_the_first_expression_fits(text, flags):
    first = min(matches(text), key=lambda match: match.members)
    assert (first.respelled, first.derived, first.shares_verb) == flags


def test_only_coordinated_matches_keep_a_shared_verb():
    assert len(without_overlaps(matches("Ne yardım ne teşekkür etti"))) == 2
    assert len(without_overlaps(matches("Yardım gelince teşekkür etti"))) == 1
