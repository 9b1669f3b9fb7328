"""Every tense, mood and person of the commonest verbs, from a generator of the grammar's rules."""

from collections import Counter

from spacy.tokens import Doc

from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lexicon.entry import Entry
from dizgebert_spacy._lexicon.matcher import Matcher
from dizgebert_spacy._turkish.sentences import split_sentences

VOWELS = "aeıioöuü"
HIGH = dict(zip(VOWELS, "ıiıiuüuü", strict=True))
HIGH_AORIST = {
    "al",
    "bil",
    "bul",
    "dur",
    "gel",
    "gör",
    "kal",
    "ol",
    "öl",
    "san",
    "var",
    "ver",
    "vur",
}
PERSONS = ["(y)Im", "sIn", "", "(y)Iz", "sInIz", "lAr"]
SHORT_PERSONS = ["m", "n", "", "k", "nIz", "lAr"]
COMPOUNDS = ("(y)AmA", "(y)Abil", "(y)Iver")
OTHERS = (
    "(y)In (y)InIz sIn sInlAr sAnA sAnIzA (y)AyIm (y)AsIn (y)AlIm (y)AsInIz (y)AlAr "
    "(y)Ip (y)ArAk (y)IncA (y)An (y)AlI DIkçA DIğIndA (y)AcAğInI mAsI mAk mIşçAsInA"
)


def vowels(word):
    return [letter for letter in word if letter in VOWELS]


def add(word, suffix):
    if suffix.startswith("(y)"):
        suffix = "y" + suffix[3:] if word[-1] in VOWELS else suffix[3:]
    if suffix[:1] in ("A", "I"):
        if word in ("et", "git", "kaybet", "hisset"):
            word = word[:-1] + "d"
        elif word.endswith(("acak", "ecek")):
            word = word[:-1] + "ğ"
    if word in ("ye", "de") and suffix.startswith("yA" if word == "de" else "y"):
        word = word[0] + "i"
    for letter in suffix:
        last = vowels(word)[-1]
        word += {
            "A": "a" if last in "aıou" else "e",
            "I": HIGH[last],
            "D": "t" if word[-1] in "çfhkpsşt" else "d",
        }.get(letter, letter)
    return word


def present(stem):
    if stem[-1] in "ae":
        return stem[:-1] + HIGH[(vowels(stem[:-1]) or [stem[-1]])[-1]] + "yor"
    return add(stem, "yor" if stem[-1] in VOWELS else "Iyor")


def aorist(stem):
    if stem[-1] in VOWELS:
        return stem + "r"
    is_low = (len(vowels(stem)) == 1 and stem not in HIGH_AORIST) or stem in ("kaybet", "hisset")
    return add(stem, "Ar" if is_low else "Ir")


def with_copula(tense, copula):
    return add(tense, "y" + copula if tense[-1] in VOWELS else copula)


def conjugate(stem, negative):
    wide = stem + "z" if negative else aorist(stem)
    tenses = [present(stem), *(add(stem, x) for x in ("(y)AcAk", "mIş", "mAlI", "mAktA"))]
    for tense in [*tenses, wide]:
        forms = [add(tense, person) for person in PERSONS]
        if negative and tense == wide:
            forms[0], forms[3] = stem + "m", add(stem, "yIz")
        yield from forms
        yield from (add(with_copula(tense, "mIş"), person) for person in PERSONS)
        for copula in ("DI", "sA"):
            yield from (add(with_copula(tense, copula), person) for person in SHORT_PERSONS)
            yield with_copula(add(tense, "lAr"), copula)
        yield add(tense, "DIr")
        yield with_copula(tense, "ken")
    for tense in ("DI", "sA", "DIysA", "DIyDI", "sAyDI", "(y)AyDI"):
        yield from (add(add(stem, tense), person) for person in SHORT_PERSONS)
    yield from (add(add(stem, "sAymIş"), person) for person in PERSONS)
    yield from (add(stem, suffix) for suffix in OTHERS.split())
    yield stem


def paradigm(root, compounds=COMPOUNDS):
    for suffix in ("", "mA", *compounds):
        yield from conjugate(add(root, suffix), negative=suffix.endswith("mA"))


def commonest_verbs():
    last_words = Counter(entry.headword.split()[-1] for entry in bundled_entries())
    verbs = [word for word, _ in last_words.most_common() if word.endswith(("mak", "mek"))]
    return [verb for verb in verbs if not verb.endswith(("mamak", "memek"))][:100]


def test_the_generator_knows_turkish():
    expected = {"edin", "ediyormuşsunuz", "etmeyeceğim", "edemem", "ediverdik", "edebilirlerse"}
    assert expected <= set(paradigm("et"))


def test_99_in_100_forms_of_the_commonest_verbs_match(nlp):
    missed, total = [], 0
    for i, verb in enumerate(commonest_verbs()):
        matcher = Matcher([Entry(f"göz {verb}")])
        # The verbs take turns at the compound stems, to save time.
        forms = sorted(set(paradigm(verb[:-3], [COMPOUNDS[i % 3]])))
        words = [word for form in forms for word in ("göz", form, "!")]
        sentences = split_sentences(Doc(nlp.vocab, words=words))
        total += len(forms)
        for form, sentence in zip(forms, sentences, strict=True):
            if sentence.words[1] != form or not matcher(sentence.words):
                missed.append(form)
    assert len(missed) < total / 100, missed[:50]
