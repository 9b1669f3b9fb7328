import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from preset_docs import NLP, tagged
from spacy import displacy
from spacy.tokens import Doc

from dizgebert_spacy import render
from dizgebert_spacy._annotations import write_expressions
from dizgebert_spacy._expression import Expression
from dizgebert_spacy._rendering.passages import passages


def plain(html):
    paragraphs = re.sub('<span role="tooltip">.*?</mark>', "", html.partition("</p>")[2])
    return unescape(re.sub(r"<[^>]*>", "", paragraphs))


def marks(html):
    """Each marked run with its labels."""
    found = re.findall('data-label="([^"]*)">([^<]*)', html.replace("\n", " "))
    return [(unescape(text), unescape(labels).split(", ")) for labels, text in found]


def test_a_gap_is_bare_and_the_pieces_share_a_number():
    html = render(tagged("Müdür bu hataya göz mü yumdu?", Expression((3, 5), "VID")))
    assert marks(html) == [("göz", ["VID 1"]), ("yumdu", ["VID 1"])]
    assert "mü" in plain(html)


def test_expressions_that_share_a_word_can_be_told_apart():
    text = "Bize hem yardım hem eşlik hem de teşekkür etti."
    doc = tagged(text, *(Expression((noun, 8), "LVC") for noun in (2, 4, 7)))
    assert marks(render(doc)) == [
        ("yardım", ["LVC 1"]),
        ("eşlik", ["LVC 2"]),
        ("teşekkür", ["LVC 3"]),
        ("etti", ["LVC 1", "LVC 2", "LVC 3"]),
    ]


def test_markup_in_the_text_is_escaped_once():
    html = render(tagged("Patron göz <b> yumdu & sustu.", Expression((1, 5), "VID")))
    assert marks(html) == [("göz", ["VID 1"]), ("yumdu", ["VID 1"])]
    assert "&lt;b&gt;" in html
    assert "&amp; sustu" in html


def test_markup_in_a_label_headword_or_gloss_is_escaped():
    expression = Expression((0, 1), "<i>{x}", headword='"><u>', gloss=("<s>", "a & b"))
    html = render(tagged("Göz yumdu.", expression))
    assert marks(html) == [("Göz yumdu", ["<i>{x}"])]
    assert "<b>&quot;&gt;&lt;u&gt;</b><br>&lt;s&gt;" in html
    assert not re.search("<[ius]>", html)


def test_idioms_light_verbs_and_literal_uses_have_their_own_kinds():
    docs = [
        tagged("Gözden düştü.", Expression((0, 1), "VID")),
        tagged("Karar verdi.", Expression((0, 1), "LVC")),
        tagged("Yol aldı.", literal=[Expression((0, 1), "VID")]),
    ]
    html = render(iter(docs))
    assert [labels for _, labels in marks(html)] == [["VID"], ["LVC"], ["literal"]]
    assert re.findall(r'<mark [^>]*data-kind="(\w+)"', html) == ["VID", "LVC", "literal"]


def test_a_line_break_inside_an_expression_is_no_gap():
    html = render(tagged("Sonunda karar\nverdi.", Expression((1, 3), "LVC")))
    assert marks(html) == [("karar verdi", ["LVC"])]


def test_any_spans_key_can_be_drawn_and_a_missing_one_is_named():
    doc = tagged("Yol aldı.", literal=[Expression((0, 1), "VID")], key="deyimler")
    assert marks(render(doc, spans_key="deyimler")) == [("Yol aldı", ["literal"])]
    with pytest.raises(ValueError, match=r"no spans\['idioms'\]"):
        render(doc)


def test_text_in_place_of_a_doc_is_refused():
    with pytest.raises(TypeError, match="takes a Doc"):
        render("Göz yumdu.")


def test_the_result_is_a_string_that_notebooks_show():
    html = render([tagged(""), tagged("Hava güzel.")])
    assert isinstance(html, str)
    assert html._repr_html_() == html
    assert plain(html).strip() == "Hava güzel."


def test_stock_displacy_draws_the_whole_extent():
    doc = tagged("Bu hataya göz mü yumdu?", Expression((2, 4), "VID", headword="göz yummak"))
    html = displacy.render(doc, style="span", options={"spans_key": "idioms"})
    assert re.findall(r'height: \d+px;">\s+(\w+)', html) == ["göz", "mü", "yumdu"]
    assert "göz yummak" in html


@given(
    st.lists(st.sampled_from(["göz", "mü", ".", "<", "\n", "\n\n", "😀"]), max_size=12), st.data()
)
def test_runs_keep_every_word_and_mark_members_only(words, data):
    doc = Doc(NLP.vocab, words=["Ve", *words])
    visible = [token.i for token in doc if not token.is_space]
    member_sets = data.draw(st.lists(st.frozensets(st.sampled_from(visible), min_size=1)))
    write_expressions(doc, "idioms", [Expression(tuple(sorted(x)), "VID") for x in member_sets])
    assert plain(render(doc)) == doc.text
    runs = [run for sentence in passages(doc, "idioms") for run in sentence]
    assert " ".join(run.text for run in runs).split() == doc.text.split()
    uses = {use for run in runs for use in run.uses}
    assert sorted(list(use.expression.members) for use in uses) == sorted(map(sorted, member_sets))
    for use in uses:
        marked = " ".join(run.text for run in runs if use in run.uses)
        assert marked.split() == [doc[i].text for i in use.expression.members]


def test_a_gloss_opens_by_touch_and_keyboard_and_copying_gives_the_text(phone):
    text = "Müdür bu ağır hataya da  göz mü yumdu?\nEvet <b>."
    gloss = ("görmezden gelmek", "to turn a blind eye to something that one ought to stop")
    doc = tagged(text, Expression((6, 8), "VID", headword="göz yummak", gloss=gloss))
    phone.set_content(render(doc))
    first, second = phone.get_by_role("tooltip", include_hidden=True).all()
    phone.keyboard.press("Tab")
    assert (first.is_visible(), second.is_visible()) == (True, False)
    phone.locator("mark").last.tap()
    assert (first.is_visible(), second.is_visible()) == (False, True)
    assert phone.evaluate("document.documentElement.scrollWidth") == 340
    phone.keyboard.press("Control+a")
    assert phone.evaluate("getSelection().toString()").strip() == text
