"""Small documents, written by other libraries than those that read them where there is one."""

import zipfile

import docx
import openpyxl
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.pyplot import rc_context


def write_docx(path, paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_pdf(path, pages):
    """Each page is a list of (points from the top, text, size), with the points from the left
    after them if the text does not start a line. `None` is a picture."""
    with rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for lines in pages:
            figure = Figure(figsize=(8, 10))
            if None in lines:
                figure.add_axes((0.1, 0.2, 0.8, 0.6)).set_axis_off()
                figure.axes[0].imshow([[0, 1]])
            for top, text, size, *left in filter(None, lines):
                figure.text(left[0] / 576 if left else 0.1, 1 - top / 720, text, fontsize=size)
            pdf.savefig(figure)


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
