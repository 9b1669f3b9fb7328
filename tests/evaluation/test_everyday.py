from preset_scores import lvc, preset, values, vid

from dizgebert_spacy._evaluation.everyday import PLAIN, UsedSentence, score_everyday


def test_literal_sentences_stay_out_of_the_total():
    sentences = [
        UsedSentence("İşe el attı.", "figurative"),
        UsedSentence("Projede yol aldık.", "figurative"),
        UsedSentence("Topu attı.", PLAIN),
        UsedSentence("Ekmek aldık.", PLAIN),
        UsedSentence("Süt aldık.", PLAIN),
        UsedSentence("Gemi yol aldı.", "literal"),
    ]
    answers = {
        "İşe el attı.": [vid(1, 2)],
        "Projede yol aldık.": [vid(1, 2, literal_prob=0.9)],
        "Topu attı.": [lvc(0, 1)],
        "Gemi yol aldı.": [vid(1, 2, literal_prob=0.9)],
    }
    assert {name: values(x) for name, x in score_everyday(sentences, preset(answers)).items()} == {
        "figurative_and_plain": (5, 60),
        "figurative": (2, 50),
        "plain": (3, 66.67),
        "literal": (1, 100),
    }
