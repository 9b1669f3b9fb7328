"""`dizgebert report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .._formats.inputs import ReadOptions
from .._formats.outputs import check_output, whole_file
from . import options
from .reading import Input, notify

Output = Annotated[Path, Option("--output", "-o", help="The page to write.")]


def report(
    files: options.Files = None,
    output: Output = Path("report.html"),
    input_format: options.ReadAs = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    paragraphs: options.Paragraphs = False,
    skip_errors: options.SkipErrors = False,
    model: options.Model = None,
    stage2: options.Stage2 = None,
    stage2_thresh: options.Stage2Thresh = None,
    stage2_labels: options.Stage2Labels = None,
    stage2_gappy: options.Stage2Gappy = None,
    lexicon: options.Lexicon = None,
) -> None:
    """Write one web page on the idioms in files: counts, meanings, examples and the text."""
    source = Input(files, ReadOptions(input_format, encoding, column, paragraphs), skip_errors)
    check_output(output, [*source.files, lexicon] if lexicon else source.files)

    from .._corpus.streaming import spans_key_of, tag_records
    from .._rendering.report import Report

    nlp = options.choose_pipeline(
        model,
        stage2=stage2,
        stage2_thresh=stage2_thresh,
        stage2_labels=stage2_labels,
        stage2_gappy=stage2_gappy,
        lexicon=lexicon,
    ).load()
    corpus = Report(spans_key_of(nlp))
    with whole_file(output) as page, source.records() as records:
        for tagged in tag_records(nlp, records):
            corpus.add(tagged.doc, tagged.record.file, tagged.record.line)
        page.write(corpus.to_html(skipped=source.skipped).encode(errors="backslashreplace"))
    notify(f"wrote {output}; open it in a web browser")
