"""`dizgebert tag`."""

import sys
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from .._formats.decoding import STDIN
from .._formats.inputs import ReadOptions
from .._formats.outputs import check_output, whole_file
from .._output.formats import OutputFormat, format_for
from . import options
from .reading import Input, notify

if TYPE_CHECKING:
    from .._corpus.streaming import PipelineChoice

Format = Annotated[
    OutputFormat | None,
    Option("--format", "-f", help="By default the output's name decides, or else it is text."),
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="A file; with --workers or --scheduler, a folder of shards."),
]
Workers = Annotated[
    int | None, Option(min=1, help="Start this many local workers.", rich_help_panel="Dask")
]
Scheduler = Annotated[
    str | None, Option(help="Join the cluster at this address.", rich_help_panel="Dask")
]


def tag(
    files: options.Files = None,
    format: Format = None,
    output: Output = None,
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
    spans_key: options.SpansKey = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Mark the idioms in text, CSV, TSV, JSON lines, CoNLL-U, cupt or DocBin files."""
    source = Input(files, ReadOptions(input_format, encoding, column, paragraphs), skip_errors)
    output = None if output == Path("-") else output
    on_cluster = workers is not None or scheduler is not None
    if on_cluster:
        _check_cluster_flags(source, output, workers, scheduler)
    elif output is not None:
        check_output(output, [*source.files, *filter(None, [lexicon])])
    format = format or ("jsonl" if on_cluster else format_for(output))
    choice = options.choose_pipeline(
        model,
        stage2=stage2,
        stage2_thresh=stage2_thresh,
        stage2_labels=stage2_labels,
        stage2_gappy=stage2_gappy,
        lexicon=lexicon,
        spans_key=spans_key,
    )
    if on_cluster and output is not None:
        _tag_on_cluster(source, choice, format, output, workers, scheduler)
    else:
        _tag_here(source, choice, format, output)


def _tag_here(
    source: Input, choice: "PipelineChoice", format: OutputFormat, output: Path | None
) -> None:
    from rich.console import Console

    from .._corpus.streaming import tag_records
    from .._output.writers import write_tagged

    console = Console(file=sys.stdout)
    colour = not output and format == "text" and bool(console.color_system) and not console.no_color
    with whole_file(output) if output else nullcontext(sys.stdout.buffer) as stream:
        nlp = choice.load()
        # Results on a terminal show progress themselves.
        with source.records(progress=not stream.isatty()) as records:
            write_tagged(tag_records(nlp, records), format, stream, colour=colour)
            stream.flush()


def _check_cluster_flags(
    source: Input, output: Path | None, workers: int | None, scheduler: str | None
) -> None:
    if workers is not None and scheduler is not None:
        raise ValueError("give --workers to start a cluster or --scheduler to join one, not both")
    if output is None:
        raise ValueError("--workers and --scheduler need --output, a folder for the shards")
    if any(path == STDIN or (path.exists() and not path.is_file()) for path in source.files):
        raise ValueError("--workers and --scheduler need files, since a pipe cannot be read again")
    if any(output.resolve().is_relative_to(x.resolve()) for x in source.paths if x.is_dir()):
        raise ValueError(f"{output} is inside an input folder; give --output another place")
    if find_spec("distributed") is None:
        raise ValueError("--workers and --scheduler need Dask: pip install 'dask[distributed]'")


def _tag_on_cluster(
    source: Input,
    choice: "PipelineChoice",
    format: OutputFormat,
    output: Path,
    workers: int | None,
    scheduler: str | None,
) -> None:
    from .._corpus.client import connect, tag_shards
    from .._corpus.job import Job
    from .._corpus.shards import ShardFolder

    job = Job.of(choice, format)
    folder = ShardFolder(output, job, source.files, source.options)
    with connect(workers, scheduler) as client:
        if not client.nthreads():
            notify(f"waiting for a worker to join {scheduler}")
        with source.records() as records:
            written, kept = tag_shards(client, job, records, folder)
    notify(f"{output}: wrote {written:,} shard(s), and kept {kept:,} from an earlier run")
