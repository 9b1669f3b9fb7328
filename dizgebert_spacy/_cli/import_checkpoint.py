"""`dizgebert import-checkpoint`."""

from pathlib import Path
from typing import Annotated

import typer


def import_checkpoint(
    source: Annotated[
        str, typer.Argument(help="A folder, or a Hugging Face name: iatagun/DizgeBERT-Idiom.")
    ],
    output: Annotated[Path, typer.Argument(help="A new or empty folder for the pipeline.")],
    revision: Annotated[
        str | None, typer.Option(help="With a Hugging Face name: a tag (v6, v8), branch or commit.")
    ] = None,
) -> None:
    """Turn a published DizgeBERT-Idiom checkpoint into a spaCy pipeline."""
    from .._published.conversion import convert_checkpoint

    settings = convert_checkpoint(source, output, revision=revision)
    stage2 = f"threshold {settings.stage2_thresh}" if settings.stage2 else "none"
    typer.echo(f"Wrote {output} (bodies: {', '.join(settings.bodies)}; stage 2: {stage2}).")
