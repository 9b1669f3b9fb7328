import docx
import openpyxl
import pytest
from documents import write_docx, write_pdf, write_xlsx, write_zip
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from dizgebert_spacy._formats import documents
from dizgebert_spacy._formats.errors import InputError

W = nsdecls("w")
STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"


def placed(records):
    return [(x.text, *x.place.values()) for x in records]


def test_word_with_tables_tracked_changes_and_footnotes(read):
    def write(path):
        document = docx.Document()
        paragraph = document.add_paragraph("Müdür göz ")._p
        paragraph.append(parse_xml(f"<w:del {W}><w:r><w:delText>kırptı</w:delText></w:r></w:del>"))
        paragraph.append(parse_xml(f"<w:ins {W}><w:r><w:t>yumdu.</w:t></w:r></w:ins>"))
        table = document.add_table(1, 2)
        table.cell(0, 0).merge(table.cell(0, 1)).text = "Karar verdi."
        note = "<w:footnote><w:p><w:r><w:t>Dipnot.</w:t></w:r></w:p></w:footnote>"
        blob = f"<w:footnotes {W}>{note}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, blob)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        document.save(path)

    records = read("A.DOCX", write)
    assert [(x.line, x.text) for x in records] == [
        (1, "Müdür göz yumdu."),
        (2, "Karar verdi."),
        (3, "Dipnot."),
    ]


def test_a_pdf_is_joined_across_lines_and_pages_without_running_heads(read):
    first = [
        (100, "Birinci Bölüm", 16),
        (130, "Toplantı uzadıkça uzadı ve sonunda herkes bu ko-", 11),
        (144, "nuda karar verdi.", 11),
        (172, "Ertesi sabah odasına gelen müdür bu hataya göz", 11),
        (660, "1 Bir dipnot.", 8),
    ]
    second = [(100, "yumdu ve kimseye bir şey söylemeden işine dönüp", 11), (114, "sustu.", 11)]
    pages = [[(40, "Öyküler", 9), *x, (700, str(n), 9)] for n, x in enumerate((first, second), 1)]
    assert placed(read("a.pdf", lambda path: write_pdf(path, pages))) == [
        ("Birinci Bölüm", 1),
        ("Toplantı uzadıkça uzadı ve sonunda herkes bu konuda karar verdi.", 1),
        (
            "Ertesi sabah odasına gelen müdür bu hataya göz "
            "yumdu ve kimseye bir şey söylemeden işine dönüp sustu.",
            1,
        ),
        ("1 Bir dipnot.", 1),
    ]


def test_word_joins_at_a_deleted_mark_and_skips_hidden_text(read):
    body = [
        "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>Ali göz</w:t></w:r>",
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>gizli</w:t></w:r>"
        '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:br w:type="page"/><w:t>yumdu.</w:t></w:r>',
        "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>Son.</w:t></w:r>",
    ]

    def write(path):
        document = docx.Document()
        for index, content in enumerate(body):
            document.element.body.insert(index, parse_xml(f"<w:p {W}>{content}</w:p>"))
        document.save(path)

    assert [x.text for x in read("a.docx", write)] == ["Ali göz\nyumdu.", "Son."]


LONG = "Müdür yıllarca herkesin bildiği bu hataya hep göz"
CITATION = "Yılmaz, A. (2020). Deyimler. Dil Dergisi."
IDIOMS = ["göz yummak", "kulak asmak", "küplere binmek", "el atmak"]


def column(*texts, top=100, step=14):
    return [(top + step * index, text, 11) for index, text in enumerate(texts)]


PDFS = {
    "text at a page's top": (
        [column(f"Soru {n}: Kim göz yumdu", f"{x}.", step=50) for n, x in enumerate("AB")],
        ["Soru 0: Kim göz yumdu", "A.", "Soru 1: Kim göz yumdu", "B."],
    ),
    "closing lines": (
        [column("Ne?", "il", step=50), column("Kaç?", "1923", step=50)],
        ["Ne?", "il", "Kaç?", "1923"],
    ),
    "numbers that advance": (
        [column("Bir.", "41", step=500), column("İki.", "42", step=500)],
        ["Bir.", "İki."],
    ),
    "a head with a full stop": (
        [[(40, CITATION, 11), *column(x)] for x in (LONG, "yumdu.")],
        [f"{LONG} yumdu."],
    ),
    "a head that may be text": (
        [column(CITATION, x, step=50) for x in (LONG, "yumdu.")],
        [CITATION, f"{LONG} yumdu.", CITATION],
    ),
    "a note's mark": (
        [[(100, "Ali göz", 11), (95, "1", 7, 94), (100, "yumdu.", 11, 102)]],
        ["Ali göz yumdu."],
    ),
    "an exponent": (
        [[(100, "Ev 90 m", 11), (95, "2", 7, 101), (100, "imiş.", 11, 110)]],
        ["Ev 90 m² imiş."],
    ),
    "a smaller font": (
        [[(100, LONG, 11), (113, f"yumdu, {LONG} yumdu ve", 9), (126, "sustu.", 11)]],
        [f"{LONG} yumdu, {LONG} yumdu ve sustu."],
    ),
    "hyphens": (
        [column("Ali göz yum\u2010", "du, Ankara’-", "ya gitti.")],
        ["Ali göz yumdu, Ankara’ya gitti."],
    ),
    "a list": ([column(*IDIOMS)], IDIOMS),
    "a spaced list": ([column(*IDIOMS, step=24)], IDIOMS),
    "a wrapped line over a list": (
        [column(LONG, "yumdu:", *IDIOMS)],
        [f"{LONG} yumdu:", *IDIOMS],
    ),
    "markers": (
        [column(LONG, f"a) {LONG}", f"2. {LONG}", "yumdu.")],
        [LONG, f"a) {LONG}", f"2. {LONG} yumdu."],
    ),
    "an ordinal": ([column(LONG, "2. Ordu için yumdu.")], [f"{LONG} 2. Ordu için yumdu."]),
}


@pytest.mark.parametrize(("pages", "expected"), PDFS.values(), ids=PDFS)
def test_a_pdf_keeps_its_text_in_paragraphs(read, pages, expected):
    assert [x.text for x in read("a.pdf", lambda path: write_pdf(path, pages))] == expected


def test_a_scanners_stamp_is_not_text(read):
    scan = [None, (700, "CamScanner ile tarandı", 11)]
    with pytest.raises(InputError, match="run OCR"):
        read("a.pdf", lambda path: write_pdf(path, [scan, scan]))
    with pytest.warns(UserWarning, match="needs OCR"):
        read("b.pdf", lambda path: write_pdf(path, [scan]))


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (
            [
                (0, 2, " \ngöz<00:00:00.500><c> yumdu</c>"),
                (2, 2.01, "göz yumdu\n "),
                (2.01, 4, "göz yumdu\nve<00:00:02.500><c> küplere</c><00:00:03.000><c> bindi</c>"),
                (4, 4.01, "ve küplere bindi\n "),
                (4.01, 6, "ve küplere bindi\nve küplere bindi"),
            ],
            ["göz yumdu ve küplere bindi ve küplere bindi"],
        ),
        ([(1, 2, "Göz yum."), (1, 2, "<b>Göz yum.</b>")], ["Göz yum."]),
        ([(n, n + 1, "Göz yum.") for n in range(3)], ["Göz yum."] * 3),
        ([(1, 2, "Göz yum."), (2, 3, "Göz yum.\nOlmaz.")], ["Göz yum.", "Göz yum.", "Olmaz."]),
        ([(1, 2, "Ya 10:30.00 ya 11:45.00 olur.")], ["Ya 10:30.00 ya 11:45.00 olur."]),
    ],
    ids=["rolling", "layers", "said again", "said again with more", "times in the text"],
)
def test_a_subtitle_counts_as_often_as_it_is_said(read, cues, expected):
    body = "".join(f"\n00:00:{a:06.3f} --> 00:00:{b:06.3f}\n{text}\n" for a, b, text in cues)
    assert [x.text for x in read("a.vtt", f"WEBVTT\n{body}")] == expected


@pytest.mark.parametrize("tag", ["<title/>", '<script src="a.js" />', "<noscript/>"])
def test_a_self_closed_element_does_not_swallow_the_page(read, tag):
    page = f"<html><head>{tag}</head><body>{tag}<p>Göz<br/>yumdu.</p></body></html>"
    assert [x.text for x in read("a.xhtml", page)] == ["Göz\nyumdu."]


SRT = """1
00:00:01,000 --> 00:00:02,000
<i>Müdür bu hataya göz...</i>

2
00:00:02,100 --> 00:00:04,000
...yumdu. Dr. Ali
geldi.

3
01:00:05,000 --> 01:00:06,000
- Kim o
- {\\an8}Benim &amp; o.
"""
VTT = "WEBVTT\n\nNOTE çeviri\n\n" + SRT.replace(",", ".").replace("\n2\n", "\nNOTE a\n\niki\n")
ASS = r"""[Script Info]
ScriptType: v4.00+

[V4+ Styles]

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,1:00:05.00,1:00:06.00,Default,,0,0,0,,- Kim o\N- Benim & o.
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,not
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\i1}Müdür bu hataya göz{\i0}
Dialogue: 0,0:00:02.10,0:00:04.00,Default,,0,0,0,,yumdu. Dr. Ali\Ngeldi.
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1254", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.srt", SRT), ("a.vtt", VTT), ("a.ass", ASS)], ids=range(3)
)
def test_subtitles_are_sentences(read, name, content, encoding):
    assert placed(read(name, content.replace("\n", "\r\n").encode(encoding))) == [
        ("Müdür bu hataya göz yumdu.", "00:00:01.000"),
        ("Dr. Ali geldi.", "00:00:02.100"),
        ("Kim o", "01:00:05.000"),
        ("Benim & o.", "01:00:05.000"),
    ]


def test_a_workbook_is_read_sheet_by_sheet(read):
    sheets = {
        "Bir": [[], [None, "Cümleler"], [None, "no", "METİN"], [None, 7, "Karar verdi."]],
        "Notlar": [["ad", "yaş"], ["Ali", 3]],
        "İki": [["text"], [], [1984]],
    }
    notices = []
    records = read("a.xlsx", lambda path: write_xlsx(path, sheets), notify=notices.append)
    assert placed(records) == [("Karar verdi.", "Bir"), ("1984", "İki")]
    assert (records[0].line, records[0].fields) == (4, {"no": "7"})
    assert ["sheet Notlar" in notice for notice in notices] == [True]


def test_an_open_document_sheet(read):
    namespaces = " ".join(
        f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"'
        for x in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{cell.format(x)}</table:table-row>" for x in ("metin", "Göz yumdu.")
    )
    body = (
        f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {namespaces}><office:body>{body}</office:body>"
        "</office:document-content>",
    }
    assert placed(read("a.ods", lambda path: write_zip(path, parts))) == [("Göz yumdu.", "S")]


def test_a_page_gives_its_visible_blocks(read):
    page = """<title>Başlık</title><style>p {}</style><h1>Bir</h1><div>Önce<p>Göz <b>yum</b>du
    &amp; sustu.<script>x()</script><!-- yorum --></p>sonra<br><br>son<p hidden>gizli</p></div>
    <ul><li>a<li style="display: none">b</ul>"""
    expected = ["Bir", "Önce", "Göz yumdu & sustu.", "sonra", "son", "a"]
    assert placed(read("a.html", page.encode("cp1254"))) == [(x, "Bir") for x in expected]


def test_a_book_is_read_in_the_order_of_its_spine(read):
    items = '<item id="a" href="a%20b.xhtml"/><item id="z" href="z.xhtml"/>'
    parts = {
        "META-INF/container.xml": '<c><rootfile full-path="o/p.opf"/></c>',
        "o/p.opf": f'<p>{items}<itemref idref="z"/><itemref idref="a"/></p>',
        "o/a b.xhtml": "<html><head><title/></head><body><p>Son söz.</p></body></html>",
        "o/z.xhtml": "<h2>Giriş</h2><p>İlk söz.</p>",
    }
    assert placed(read("a.epub", lambda path: write_zip(path, parts))) == [
        ("Giriş", "Giriş"),
        ("İlk söz.", "Giriş"),
        ("Son söz.", "a b.xhtml"),
    ]


def write_stray_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "text"
    book.save(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *(
            (f"a.{x}", b"PK\3\4 no", "it is damaged")
            for x in ("docx", "pdf", "xlsx", "xls", "epub")
        ),
        ("a.srt", "Bu bir öykü.", "not SRT, WebVTT or ASS"),
        ("a.pdf", lambda path: write_pdf(path, [[]]), "has no text; if it is a scan"),
        ("a.docx", lambda path: write_zip(path, {"a": bytes(21_000_000)}), "unpacks to over 20 MB"),
        ("a.docx", lambda path: write_zip(path, {"_rels/.rels": STRICT}), "Strict Open XML"),
        ("a.html", "<div>" * 5001, "limit of 5,000 levels"),
        ("a.xlsx", write_stray_cell, "limit of 20,000,000 cells"),
        (
            "a.xlsx",
            lambda path: write_xlsx(path, {"S": [["ad", "söz"]]}),
            "--column from 'ad', 'söz'",
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_document_is_one_line(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


def test_a_document_that_stops_its_reader_does_not_stop_the_next(read, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(documents, "DOCUMENT_SECONDS", 0.001)
        with pytest.raises(InputError, match="went past the limit"):
            read("a.html", "<p>a" * 100_000)
    assert placed(read("a.docx", lambda path: write_docx(path, ["Son."]))) == [("Son.",)]
