"""The report as a reader meets it, in Chromium."""

import csv
import unicodedata

import pytest
from preset_docs import as_result, tagged

from dizgebert_spacy import lookup
from dizgebert_spacy._expression import Expression
from dizgebert_spacy._lexicon.bundled import bundled_entries
from dizgebert_spacy._lookup.meanings import commonness
from dizgebert_spacy._rendering import samples
from dizgebert_spacy._rendering.passages import excerpt_of
from dizgebert_spacy._rendering.report import Report

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect


def use(headword, *members, label="VID", gloss=None):
    return Expression(members, label, headword=headword, gloss=gloss)


GOZ_YUMMAK = use("göz yummak", 2, 4, gloss=("görmezden gelmek", "to turn a blind eye"))
YOL_ALMAK = use("yol almak", 1, 2, gloss=("ilerlemek", "to make progress"))
CORPUS = {
    "öykü.txt": [
        tagged("😀 Buna göz mü yumdu?", GOZ_YUMMAK),
        tagged("Projede yol aldık.", YOL_ALMAK),
        tagged("Otobüs yol aldı.", literal=[YOL_ALMAK]),
        tagged("Işık tuttu.", use("ışık tutmak", 0, 1)),
    ],
    "haber.txt": [
        tagged("Epey yol aldılar.", YOL_ALMAK),
        tagged("İnkâr etti.", use("inkâr etmek", 0, 1, label="LVC")),
        tagged("Çam devirdi.", use("çam devirmek", 0, 1)),
        tagged("Bugün hava çok güzel."),
    ],
}


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report; a script error or a request for anything else fails the test."""
    page, faults, path = browser.new_page(offline=True), [], tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda x: x.url.startswith(path.as_uri()) or faults.append(x.url))

    def open_report(corpus, view=""):
        report = Report()
        for name, docs in corpus.items():
            for line, doc in enumerate(docs, 1):
                report.add(excerpt_of(as_result(doc, name, line)))
        path.write_bytes(report.to_html())
        page.goto(path.as_uri() + view)
        return page

    yield open_report
    page.close()
    assert faults == []


def listed(page):
    return page.locator(".entry button").all_text_contents()


def test_the_commonest_come_first_with_glosses_and_counts(visit):
    page = visit(CORPUS)
    assert page.locator("#totals dd").all_inner_texts() == ["23", "5", "5", "1", "1"]
    cells = page.locator(".entry").first.locator("td").all_inner_texts()
    assert cells == ["to make progress\nilerlemek", "2", "1", "1,304.3"]
    expect(page.locator("#chart li").first).to_have_text("yol almak 3")
    page.get_by_role("button", name="Expression", exact=True).click()
    assert listed(page) == ["çam devirmek", "göz yummak", "ışık tutmak", "inkâr etmek", "yol almak"]


def test_search_knows_turkish_letters_forms_and_meanings(visit):
    page = visit(CORPUS)
    for query, names in {
        "GÖZ": ["göz yummak"],
        unicodedata.normalize("NFD", "yum göz"): ["göz yummak"],
        "isik": ["ışık tutmak"],
        "IŞIK": ["ışık tutmak"],
        "İNKAR": ["inkâr etmek"],
        "INKÂR": ["inkâr etmek"],
        "aldılar": ["yol almak"],
        "BLIND eye": ["göz yummak"],
        "(çam*": ["çam devirmek"],
        "zürafa": [],
    }.items():
        page.fill("#search", query)
        assert listed(page) == names, query
    expect(page.get_by_role("status")).to_contain_text("No expression fits")


def test_filters_narrow_the_list_the_chart_and_the_concordance(visit):
    page = visit(CORPUS)
    page.select_option("#type", "LVC")
    assert listed(page) == ["inkâr etmek"]
    page.select_option("#type", "")
    page.select_option("#use", "both")
    assert listed(page) == ["yol almak"]
    page.select_option("#use", "literal")
    page.click("#chart button")
    expect(page.locator(".concordance .before")).to_have_text(["Otobüs"])
    page.select_option("#file", label="haber.txt")
    assert listed(page) == []


def test_density_sorts_by_idioms_and_a_file_keeps_the_filters(visit):
    page = visit(CORPUS, "#files?type=VID")
    cells = page.locator("#densities tbody tr").first.inner_text().split()
    assert cells == ["öykü.txt", "typical", "12", "3", "2,500.0", "0", "0.0", "1", "833.3"]
    page.get_by_role("link", name="haber.txt").click()
    assert listed(page) == ["çam devirmek", "yol almak"]


def test_what_is_typical_of_a_folder(visit):
    plain, road = tagged("Bugün hava güzel."), tagged("Epey yol aldık.", YOL_ALMAK)
    page = visit(
        {"a/1.txt": [road] * 5, "a/2.txt": [road] * 3 + [plain] * 2, "b.txt": [road] + [plain] * 9},
        "#compare",
    )
    # 8 uses in 30 words against 1 in 30: G² is 2 (8 ln(8 / 4.5) + ln(1 / 4.5)).
    assert page.locator("#typical td.number").all_inner_texts() == [
        "8",
        "2,666.7",
        "1",
        "333.3",
        "6.20",
        "3.00",
    ]
    page.select_option("#part-b", "a/2.txt")
    expect(page.locator("#compared")).to_have_text(
        "A: a/ without a/2.txt, 15 words. B: a/2.txt, 15 words."
    )


def test_an_unused_expression_leans_the_other_way_and_its_link_ignores_hidden_filters(visit):
    plain, road = tagged("Bugün hava güzel."), tagged("Epey yol aldık.", YOL_ALMAK)
    page = visit({"a.txt": [plain], "b.txt": [road] + [plain] * 30}, "#compare?file=a.txt")
    assert float(page.locator("#typical td.number").last.inner_text()) < 0
    page.get_by_role("link", name="yol almak").click()
    assert listed(page) == ["yol almak"]


def test_picks_outlast_their_searches_and_print_alone(visit):
    page = visit(CORPUS)
    for name in ("yol almak", "göz yummak"):
        page.fill("#search", name)
        page.get_by_label(f"Pick {name}").check()
    page.fill("#search", "zürafa")
    expect(page.locator("#save")).to_have_text("Save the 2 picked as CSV")
    page.emulate_media(media="print")
    expect(page.locator(".entry button")).to_have_text(["yol almak", "göz yummak"])
    expect(page.locator("#found")).to_have_text("2 expressions, 4 uses.")
    expect(page.locator("aside")).to_be_hidden()


def test_search_ranks_as_look_up_does(visit):
    entries = sorted(bundled_entries(), key=commonness)[-3000:]
    docs = [tagged("A b.", use(x.headword, 0, 1, label=x.label, gloss=x.gloss)) for x in entries]
    page, present = visit({"a.txt": docs}, "#expressions?rows=999"), {x.headword for x in entries}
    for query in (
        "angry",
        "realised",
        "give up",
        "GOZ",
        "kalp",
        "gözüm korktu",
        "kara rvermek",
        "yeraldı",
        "karar vremek",
    ):
        page.goto(f"{page.url.partition('#')[0]}#expressions?rows=999&q={query}")
        expected = [x.headword for x in lookup(query, 9999) if x.headword in present]
        assert listed(page)[: len(expected)] == expected, query
        assert expected, query


def test_the_address_keeps_the_state_and_the_focus_returns(visit):
    page = visit(CORPUS)
    page.fill("#search", "yol")
    page.click(".entry button")
    expect(page.locator(".groups h3")).to_have_text(
        ["Figurative: 2", "Judged literal by the model: 1"]
    )
    page.locator(".place a").last.click()
    page.go_back()
    expect(page.locator(".place a").last).to_be_focused()
    page.reload()
    expect(page.locator("#search")).to_have_value("yol")
    expect(page.locator(".place a").last).to_be_focused()
    page.go_back()
    assert len(listed(page)) == 5


def test_the_filtered_or_picked_list_is_printed_and_saved_whole(visit):
    page = visit({"a.txt": [tagged("Söz verdi.", use(f"=söz {n}", 0, 1)) for n in range(70)]})

    def printed_and_saved():
        with page.expect_download() as download:
            page.click("#save")
        lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        printed = listed(page)
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert [row["headword"] for row in csv.DictReader(lines, delimiter=";")] == [
            "'" + x for x in printed
        ]
        return printed

    assert len(printed_and_saved()) == 70
    page.get_by_label("Pick =söz 12").check()
    assert (printed_and_saved(), len(listed(page))) == (["=söz 12"], 50)


@pytest.mark.parametrize("view", ["expressions?open=0.1", "files", "compare", "text"])
def test_nothing_is_cut_off_on_a_phone(visit, view):
    page = visit({f"{'uzun-ad-' * 9}/{name}": docs for name, docs in CORPUS.items()}, f"#{view}")
    page.set_viewport_size({"width": 320, "height": 640})
    edges = "nodes => nodes.map(node => node.getBoundingClientRect().right)"
    assert max(page.locator("body *").evaluate_all(edges)) <= 320


def test_the_keyboard_goes_from_a_search_to_the_gloss_in_the_text_and_back(visit):
    page = visit(CORPUS)
    page.get_by_label("Search").press_sequentially("goz")
    for key in ["Tab"] * 12 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".concordance mark")).to_have_text(["göz", "yumdu"])
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reading mark").first).to_be_focused()
    expect(page.get_by_role("tooltip")).to_contain_text("to turn a blind eye")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.go_back()
    expect(page.locator(".concordance")).to_be_visible()


def test_pointing_at_one_piece_lights_up_the_other(visit):
    page = visit(CORPUS, "#text")
    page.locator("#reading mark", has_text="yumdu").hover()
    expect(page.locator("mark.active")).to_have_text(["göz", "yumdu"])
    page.locator("#reading mark.literal").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("The model judged this use literal")


def test_markup_stays_text_everywhere(visit):
    markup = "</script><!--<u>&amp;{{x}}"
    text = f"Göz yumdu {markup}"
    page = visit({"<u>.txt": [tagged(text, use(markup, 0, 1, gloss=(markup, markup)))]})
    assert page.title() == "Turkish idioms in <u>.txt"
    assert listed(page) == [markup]
    page.click(".entry button")
    expect(page.locator(".onward")).to_have_text(text)
    page.click(".place a")
    expect(page.locator("#reading")).to_have_text(text)
    expect(page.get_by_role("tooltip")).to_contain_text(markup)
    assert page.locator("u").count() == 0


def test_a_large_corpus_is_paged_and_says_what_it_leaves_out(visit, monkeypatch):
    monkeypatch.setattr(samples, "MOST_READING_CHARACTERS", 20_000)
    rare = [tagged("Söz verdi.", use(f"söz {number}", 0, 1)) for number in range(60)]
    page = visit({"a.txt": [tagged("Epey yol aldık.", YOL_ALMAK)] * 400 + rare})
    assert len(listed(page)) == 50
    page.click("#more")
    assert len(listed(page)) == 61
    page.click("#chart button")
    expect(page.locator(".details")).to_contain_text("Showing 30 of 400 uses")
    page.get_by_role("link", name="Read the text").click()
    expect(page.locator("#cut")).to_contain_text("first 266 of this file's 460 sentences")
    page.click("#next")
    expect(page.locator("#reading p")).to_have_count(66)
    expect(page.locator("#next")).to_be_hidden()
    page.click("#previous")
    expect(page.locator("#reading p")).to_have_count(200)


def test_text_without_expressions_can_still_be_read(visit):
    page = visit({"a.txt": [tagged("Hava güzel.")]})
    expect(page.get_by_role("status")).to_have_text("No expression was found.")
    page.get_by_role("link", name="Read the text").click()
    expect(page.locator("#reading")).to_have_text("Hava güzel.")
