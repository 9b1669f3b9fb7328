import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dizgebert_spacy import lookup
from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.stored import StoredEntries, entries_to_tsv
from dizgebert_spacy._lookup.dictionary import Dictionary
from dizgebert_spacy._lookup.meanings import commonness, meaning_of, search_terms
from dizgebert_spacy._lookup.ranking import Query
from dizgebert_spacy._lookup.terms import RULES, english_stem, english_stems

SOME = StoredEntries(entries_to_tsv(bundled_entries()[::60]))


def headwords(query, limit=10, **options):
    return [entry.headword for entry in lookup(query, limit, **options)]


@pytest.mark.parametrize(
    "query",
    [
        "gözüm korktu",
        "GÖZÜ KORKMAK",
        "gozleri korkmus",
        "gözü kormkak",
        "gözükorkmak",
        "korktu mu gözün",
    ],
)
def test_turkish_as_people_type_it(query):
    assert headwords(query)[0] == "gözü korkmak"


@pytest.mark.parametrize(
    ("word", "idiom"), [("kalp", "kalbi kırılmak"), ("agiz", "ağzı açık kalmak")]
)
def test_one_word_finds_its_idioms_in_any_form_the_commonest_first(word, idiom):
    assert idiom in headwords(word)
    counts = [commonness(entry) for entry in lookup(word)]
    assert counts == sorted(counts, reverse=True)


@pytest.mark.parametrize(
    ("meaning", "idiom"),
    [
        ("angry", "küplere binmek"),
        ("happy", "ağzı kulaklarında"),
        ("happy", "ağzı kulaklarına varmak"),
        ("happy", "etekleri zil çalmak"),
        ("sad", "içi yanmak"),
        ("surprised", "ağzı açık kalmak"),
        ("tired", "canı çıkmak"),
        ("realise", "farkına varmak"),
    ],
)
def test_english_by_meaning(meaning, idiom):
    assert idiom in headwords(meaning)


@pytest.mark.parametrize(
    "words",
    [
        "realise realized realizing",
        "honour honors",
        "centre center",
        "worry worried",
        "travelling traveled",
        "care cared caring cares",
        "hope hoping",
        "hop hopping",
        "die died dies dying",
        "lie lied lying",
        "agree agreed",
        "speed speeding",
        "take took taken taking",
        "go went going",
        "angry angrier angriest",
        "sad sadder sadness",
    ],
)
def test_spellings_and_forms_have_one_stem(words):
    assert len(set(map(english_stem, words.split()))) == 1


@pytest.mark.parametrize(
    "words",
    [
        "fat fate father",
        "wine win",
        "stare star",
        "cute cut",
        "spit spite",
        "car care",
        "plane plan",
        "hoping hopping",
        "quite quit",
        "love lovely",
    ],
)
def test_different_words_have_different_stems(words):
    assert len(set(map(english_stem, words.split()))) == len(words.split())


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("don't care", "not to care"),
        ("DOESN’T CARE", "do not care"),
        ("dont care", "not care"),
        ("can't stand", "cannot stand"),
        ("can't sleep", "be unable to sleep"),
        ("lost his temper", "to lose one's temper"),
        ("broke her heart", "break someone's heart"),
        ("naïve", "naive"),
    ],
)
def test_wordings_of_one_meaning(typed, listed):
    assert english_stems(typed) == english_stems(listed)


@pytest.mark.parametrize(
    ("query", "idiom"),
    [
        ("afraid", "ödü kopmak"),
        ("afraid", "gözü korkmak"),
        ("died", "hayatını kaybetmek"),
        ("doesn't care", "umurunda olmamak"),
        ("can't stand", "gıcık olmak"),
        ("can't sleep", "gözüne uyku girmemek"),
        ("lost his temper", "tepesi atmak"),
        ("gave up", "pes etmek"),
        ("ran away", "tabanları yağlamak"),
        ("öfkelenmek", "küplere binmek"),
        ("çok öfkelendi", "küplere binmek"),
        ("ofkeleniyor", "küplere binmek"),
        ("sinirlenmek", "küplere binmek"),
        ("kızmak", "sinir olmak"),
    ],
)
def test_a_well_known_idiom_is_among_the_first_five(query, idiom):
    assert idiom in headwords(query, 5)


def test_a_turkish_meaning_follows_the_headwords_that_have_it():
    found = headwords("korkmak")
    assert found[0] == "gözü korkmak"
    assert "ödü kopmak" in found
    assert "etekleri zil çalmak" in headwords("sevinmek")


@pytest.mark.parametrize(
    ("query", "idiom"),
    [("kızmak", "kız istemek"), ("kızdı", "kız istemek"), ("sinirlenmek", "sınırlama getirmek")],
)
def test_a_lookalike_is_not_among_the_first_ten(query, idiom):
    assert idiom not in headwords(query)


@pytest.mark.parametrize(
    ("query", "idiom"),
    [("sad", "satın almak"), ("die", "demek istemek"), ("can't sleep", "uykuya dalmak")],
)
def test_no_wild_guess_and_no_opposite(query, idiom):
    [entry] = [x for x in bundled_entries() if x.headword == idiom]
    assert Query(query).score(search_terms(entry)) == 0


@settings(max_examples=25)
@given(st.sampled_from(SOME), st.integers(0, 12), st.booleans())
def test_the_index_leaves_out_nothing_that_scores(entry, dropped, in_english):
    text = entry.gloss[1][:25] if in_english else entry.headword
    query = Query(text[:dropped] + text[dropped + 1 :])
    scores = {x: query.score(search_terms(x)) for x in SOME}
    least = RULES["shareOfBest"] * max(scores.values())
    assert set(Dictionary(SOME).search(query)) == {
        x for x in SOME if scores[x] and scores[x] >= least
    }


def test_the_3000_commonest_have_an_example():
    for measure in (commonness, lambda entry: entry.per_million):
        commonest = sorted(bundled_entries(), key=lambda entry: -measure(entry))[:3000]
        assert [x.headword for x in commonest if not meaning_of(x.headword).example] == []


def test_empty_and_overlong_queries():
    assert lookup("") == lookup("?!") == lookup("göz", 0) == []
    with pytest.raises(ValueError, match="limit of 300"):
        lookup("göz " * 100)


def test_the_command_reads_a_users_list_and_imports_no_model_code(tmp_path):
    (tmp_path / "a.txt").write_text("bulutu taramak: hayal kurmak\n", encoding="utf-8")
    line = ["lookup", "bulutu", "taradı", "--lexicon", tmp_path / "a.txt", "--format", "jsonl"]
    command = [sys.executable, "-X", "importtime", "-m", "dizgebert_spacy", *line]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    first = json.loads(run.stdout.splitlines()[0])
    assert (first["headword"], first["gloss"]) == (
        "bulutu taramak",
        {"tr": "hayal kurmak", "en": ""},
    )
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert not imported & {"spacy", "torch"}
