"""The report as a reader meets it, in Chromium."""

import shutil
import unicodedata

import pytest
from preset_docs import tagged

from dizgebert_spacy._expression import Expression
from dizgebert_spacy._rendering import samples
from dizgebert_spacy._rendering.report import Report

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")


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


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report; a script error or a request for anything else fails the test."""
    page, faults, path = browser.new_page(offline=True), [], tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda x: x.url.startswith(path.as_uri()) or faults.append(x.url))

    def open_report(corpus, view=""):
        report = Report("idioms")
        for name, docs in corpus.items():
            for line, doc in enumerate(docs, 1):
                report.add(doc, name, line)
        path.write_text(report.to_html(), encoding="utf-8")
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
    assert cells == ["to make progress\nilerlemek", "2", "1"]
    expect(page.locator("#chart li").first).to_have_text("yol almak 3")
    page.select_option("#order", "alphabet")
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
        "yöl": [],
        "lmak": [],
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


def test_density_leads_to_a_file_s_expressions(visit):
    page = visit(CORPUS, "#files")
    assert page.locator("#densities tbody tr").first.inner_text().split() == [
        "öykü.txt",
        "12",
        "250.0",
        "0.0",
        "83.3",
    ]
    page.get_by_role("link", name="haber.txt").click()
    assert listed(page) == ["çam devirmek", "inkâr etmek", "yol almak"]


def test_the_keyboard_goes_from_a_search_to_the_gloss_in_the_text_and_back(visit):
    page = visit(CORPUS)
    page.get_by_label("Search").press_sequentially("goz")
    for key in ["Tab"] * 5 + ["Enter"]:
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
    expect(page.get_by_role("tooltip")).to_contain_text("Meant literally")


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


def test_text_without_expressions_can_still_be_read(visit):
    page = visit({"a.txt": [tagged("Hava güzel.")]})
    expect(page.get_by_role("status")).to_have_text("No expression was found.")
    page.get_by_role("link", name="Read the text").click()
    expect(page.locator("#reading")).to_have_text("Hava güzel.")
