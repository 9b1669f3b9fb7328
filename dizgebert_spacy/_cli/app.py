"""The commands, and the one place where an error becomes a message."""

import signal
import sys
import warnings
from collections.abc import Sequence

import typer

from . import evaluate, import_checkpoint, report, tag
from .reading import notify

app = typer.Typer(
    help="Find idioms and light-verb constructions in Turkish text.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (tag.tag, report.report, evaluate.evaluate, import_checkpoint.import_checkpoint):
    app.command()(command)


def main(args: Sequence[str] | None = None) -> None:
    """Always ends in `SystemExit`. Typer itself ends quietly on a closed pipe and on Ctrl-C."""
    # Ending by an exception removes a half-written output file.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: notify(f"warning: {message}")
            app(args, prog_name="dizgebert")
    except (ValueError, OSError) as error:
        notify(_describe(error))
        sys.exit(1)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error).strip()
