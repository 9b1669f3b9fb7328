"""`dizgebert tag`."""

import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from .._formats.decoding import STDIN
from .._formats.inputs import refuse_url
from .._formats.outputs import open_output
from .._output.formats import SUFFIXES, OutputFormat, format_for
from . import options
from .reading import Input, notify
from .tagging import Flags, Run, with_shared_flags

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


@with_shared_flags
def tag(
    flags: Flags,
    format: Format = None,
    output: Output = None,
    spans_key: options.SpansKey = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Mark the idioms in texts, documents, subtitles, tables or annotated corpora."""
    output = None if output == Path("-") else output
    run = Run(flags, output, spans_key)
    if workers is None and scheduler is None:
        run.check_output()
        _tag_here(run, format or format_for(output, SUFFIXES), output)
    elif output is None:
        raise ValueError("--workers and --scheduler need --output, a folder for the shards")
    else:
        _check_cluster_flags(run.input, output, workers, scheduler)
        _tag_on_cluster(run, format or "jsonl", output, workers, scheduler)


def _tag_here(run: Run, format: OutputFormat, output: Path | None) -> None:
    from rich.console import Console

    from .._output.writers import writer_for

    console = Console(file=sys.stdout)
    colour = not output and format == "text" and bool(console.color_system) and not console.no_color
    writer = writer_for(format, colour=colour, short_names=run.input.short_names)
    with (
        open_output(output, is_binary=format in ("spacy", "xlsx")) as stream,
        # Results on a terminal show progress themselves.
        run.results(writer.extract, progress=not stream.isatty()) as results,
    ):
        writer.write(results, stream)


def _check_cluster_flags(
    source: Input, output: Path, workers: int | None, scheduler: str | None
) -> None:
    if workers is not None and scheduler is not None:
        raise ValueError("give --workers to start a cluster or --scheduler to join one, not both")
    refuse_url(output)
    if any(path == STDIN or (path.exists() and not path.is_file()) for path in source.files):
        raise ValueError("--workers and --scheduler need files, since a pipe cannot be read again")
    if any(output.resolve().is_relative_to(x.resolve()) for x in source.paths if x.is_dir()):
        raise ValueError(f"{output} is inside an input folder; give --output another place")
    if find_spec("distributed") is None:
        raise ValueError("--workers and --scheduler need Dask: pip install 'dask[distributed]'")


def _tag_on_cluster(
    run: Run, format: OutputFormat, output: Path, workers: int | None, scheduler: str | None
) -> None:
    from .._corpus.client import connect, tag_shards
    from .._corpus.job import Job
    from .._corpus.shards import ShardFolder

    job = replace(Job.of(run.choice, format), short_names=run.input.short_names)
    folder = ShardFolder(output, job, run.input.files, run.input.options)
    with connect(workers, scheduler) as client:
        if not client.nthreads():
            notify(f"waiting for a worker to join {scheduler}")
        with run.input.records() as records:
            written, kept = tag_shards(client, job, records, folder, run.take)
    if not kept:  # Which rows fitted an earlier run's shards is not known.
        run.report_unused_corrections()
    notify(f"{output}: wrote {written:,} shard(s), and kept {kept:,} from an earlier run")
