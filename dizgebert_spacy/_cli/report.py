"""`dizgebert report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .._formats.outputs import open_output
from .._output.formats import format_for
from .reading import notify
from .tagging import Flags, Run, with_shared_flags

Output = Annotated[Path, Option("--output", "-o", help="The page to write.")]


@with_shared_flags
def report(flags: Flags, output: Output = Path("report.html")) -> None:
    """Write one web page on the idioms in files: counts, meanings, examples and the text."""
    format_for(output, {"html": ".html"})
    run = Run(flags, output)
    run.check_output()

    from .._rendering.passages import excerpt_of
    from .._rendering.report import Report

    corpus = Report(run.input.short_names)
    with open_output(output) as page, run.results(excerpt_of) as excerpts:
        for excerpt in excerpts:
            corpus.add(excerpt)
        page.write(corpus.to_html(skipped=run.input.skipped))
    notify(f"wrote {output}; open it in a web browser")
