"""The commands, and the one place where an error becomes a message."""

import io
import signal
import sys
import warnings
from collections.abc import Sequence
from functools import cache

import typer

from . import evaluate, finetune, glossary, import_checkpoint, lookup, report, tag
from .reading import notify

_ENDING_SIGNALS = [
    getattr(signal, x) for x in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, x)
]

app = typer.Typer(
    help="Find idioms and light-verb constructions in Turkish text.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    tag.tag,
    lookup.lookup,
    glossary.glossary,
    report.report,
    finetune.finetune,
    evaluate.evaluate,
    import_checkpoint.import_checkpoint,
):
    app.command()(command)


def main(args: Sequence[str] | None = None) -> None:
    """Always ends in `SystemExit`. Typer itself ends quietly on a closed pipe and on Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console's code page may lack Turkish letters.
    # Ending by an exception removes a half-written output file. One that nohup ignores stays so.
    previous = {
        number: signal.signal(number, lambda number, _: sys.exit(128 + number))
        for number in _ENDING_SIGNALS
        if signal.getsignal(number) != signal.SIG_IGN
    }
    warn_once = cache(notify)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn_once(f"warning: {message}")
            app(args, prog_name="dizgebert")
    except (ValueError, OSError) as error:
        notify(_describe(error))
        sys.exit(1)
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error).strip()
