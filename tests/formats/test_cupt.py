import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._formats.cupt import CuptError, new_sentence, read_cupt, write_sentence

COLUMNS = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"


def rows(*specs):
    """Each spec is "ID FORM CODES", or "ID FORM" for CoNLL-U."""
    cells = [spec.split() for spec in specs]
    return "".join("\t".join([*x[:2], *"_" * 8, *x[2:]]) + "\n" for x in cells) + "\n"


def read(text):
    return list(read_cupt(text.split("\n"), "a.cupt"))


def rewrite(text):
    return "".join(write_sentence(x, x.expressions) for x in read(text))


@pytest.mark.parametrize("range_code", ["*", "_"])
def test_a_range_is_one_word_and_is_written_back(range_code):
    text = rows("1 Karar 1:LVC.full", f"2-3 vermişti {range_code}", "2 vermiş 1", "3 ti *")
    (sentence,) = read(text)
    assert sentence.text == "Karar vermişti"
    assert sentence.expressions == [Expression((0, 1), "LVC.full")]
    assert rewrite(text) == text.replace("\t_\n", "\t*\n")


def test_stem_rows_are_no_words_and_no_gap():
    text = "# text = karar veren\n" + rows("1 karar 1:LVC.full", "2 _ *", "3 veren 1", "3.1 o *")
    (sentence,) = read(text)
    assert sentence.words == ["karar", "veren"]
    assert not sentence.expressions[0].gappy
    assert rewrite(text) == text


def test_ids_may_start_again_after_a_headline():
    text = rows("1-2 Sondu *", "1 Son *", "2 du *", "1 Karar 1:LVC.full", "2 verildi 1")
    (sentence,) = read(text)
    assert sentence.words == ["Sondu", "Karar", "verildi"]
    assert sentence.expressions == [Expression((1, 2), "LVC.full")]
    assert rewrite(text) == text


def test_old_marks_are_replaced_and_words_can_be_shared():
    (sentence,) = read(rows("1 yardım *", "2 ve 7:VID", "3 eşlik _", "4 etti 7"))
    found = [Expression((2, 3), "LVC"), Expression((0, 3), "LVC")]
    expected = rows("1 yardım 1:LVC.full", "2 ve *", "3 eşlik 2:LVC.full", "4 etti 1;2")
    assert write_sentence(sentence, found) == expected


@pytest.mark.parametrize("comment", ["", COLUMNS.removesuffix(" PARSEME:MWE") + "\n"])
def test_conllu_gains_the_column_and_leaves_the_header_to_the_writer(comment):
    assert rewrite(comment + rows("1 Gel") + rows("1 Git")) == (rows("1 Gel *") + rows("1 Git *"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a\n1\tGel\n", "line 2: a row needs 10 or 11"),
        (rows("bir Gel *"), "line 1: a row must start with an ID"),
        (rows("1 Gel *", "2 de *", "2 gör *"), "line 3: the ID 2 is out of order"),
        (rows("1 Söz 1:VID", "2 ver 1", "1 Yol 1:VID"), "line 3: expression 1 begins twice"),
        (rows("3-2 Gel *"), "line 1: the ID 3-2 is out of order"),
        (rows("1 Gel VID"), "line 1: 'VID' is not an expression code"),
        (rows("1 Gel *") + rows("1 Git 1"), "line 3: expression 1 lacks a category"),
    ],
)
def test_errors_name_the_line(text, message):
    with pytest.raises(CuptError, match=f"a.cupt, {message}"):
        read(text)


_ROW = st.tuples(
    st.sampled_from(["{n}"] * 8 + ["{n}-{m}", "{n}.1", "1", "0", "x", "#", "٣"]),
    st.sampled_from(["göz", "yumdu", "_", "'e", "#"]),
    st.sampled_from(["*"] * 4 + ["_", "1:VID", "1", "1:VID;2:LVC.full", "2", "1:", ";", ""]),
)


@settings(max_examples=500)
@given(st.lists(_ROW, min_size=1, max_size=6), st.just(False))
@example([("{n}", "göz", "1:VID;2:LVC.full"), ("{n}", "_", "2"), ("{n}", "yumdu", "1")], True)
def test_fuzzed_rows_are_refused_or_survive_writing(specs, must_be_read):
    numbered, number = [], 1
    for row_id, form, codes in specs:
        numbered.append(f"{row_id.format(n=number, m=number + 1)} {form} {codes}")
        number += row_id == "{n}"
    text = f"{COLUMNS}\n{rows(*numbered)}"
    try:
        (before,) = read(text)
    except CuptError as error:
        assert not must_be_read
        assert str(error).startswith("a.cupt, line ")
        return
    (after,) = read(rewrite(text))
    assert after.words == before.words
    assert sorted(map(repr, after.expressions)) == sorted(map(repr, before.expressions))
    assert [x.split("\t")[:10] for x in after.lines] == [
        x.split("\t")[:10] for x in before.lines if x != COLUMNS
    ]


@given(st.lists(st.sampled_from(["göz", "#", "a\tb", "1", "."]), min_size=2), st.data())
def test_a_new_sentence_reads_back(words, data):
    members = data.draw(st.sets(st.integers(0, len(words) - 1), min_size=2))
    expression = Expression(tuple(sorted(members)), "VID")
    sentence = new_sentence(words, [True] * len(words), "a.txt:1:1")
    (copy,) = read(write_sentence(sentence, [expression]))
    assert copy.words == [word.replace("\t", " ") for word in words]
    assert copy.expressions == [expression]
