"""A command's input, with notices and progress on standard error."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .._formats.decoding import STDIN
from .._formats.errors import InputError
from .._formats.inputs import ReadOptions, find_inputs
from .._formats.terminal import printable

if TYPE_CHECKING:
    from .._formats.record import Record

_MOST_NOTICES = 20
_SECONDS_BETWEEN_LOG_LINES = 30


def notify(message: object) -> None:
    print(printable(f"dizgebert: {message}"), file=sys.stderr)


class Input:
    """Create it before loading a model, so that a mistyped name fails at once."""

    def __init__(self, paths: Sequence[Path] | None, options: ReadOptions, skip_errors: bool):
        ignored: list[Path] = []
        self.paths = paths or []
        self.files = find_inputs(self.paths, ignored.append)
        self.options = options
        self.skip_errors = skip_errors
        self.skipped = 0
        if ignored:
            notify(f"left out {len(ignored):,} file(s) of other types, such as {ignored[0]}")
        for path in self.files:
            if path != STDIN and not skip_errors:
                path.stat()

    @contextmanager
    def records(self, *, progress: bool = True) -> Iterator[Iterator["Record"]]:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner

        from .._formats.readers import read_records

        if STDIN in self.files and sys.stdin.isatty():
            notify("type or paste text, then press Ctrl-D on an empty line")
            progress = False
        records = read_records(self.files, self.options, self._skip if self.skip_errors else None)
        count = _Count(self.files, log=progress and not sys.stderr.isatty())
        if progress and sys.stderr.isatty():
            spinner = Spinner("dots")
            spinner.text = count  # type: ignore[assignment]
            console = Console(file=sys.stderr)
            with Live(spinner, console=console, transient=True, redirect_stdout=False):
                yield count.watch(records)
        else:
            yield count.watch(records)
        if not count.records:
            notify("the input holds no text")
        if self.skipped:
            notify(f"skipped {self.skipped:,} bad record(s) or file(s)")

    def _skip(self, error: InputError) -> None:
        self.skipped += 1
        if self.skipped <= _MOST_NOTICES:
            notify(f"skipped {error}")


class _Count:
    def __init__(self, files: Sequence[Path], log: bool) -> None:
        self._log = log
        self._start = self._logged = time.monotonic()
        self.records = self._words = 0
        self._place = str(files[0])

    def watch(self, records: Iterator["Record"]) -> Iterator["Record"]:
        for record in records:
            self.records += 1
            self._words += len(record.text.split())
            self._place = f"{record.file}, line {record.line:,}"
            if self._log and time.monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
                self._logged = time.monotonic()
                notify(self)
            yield record

    def __str__(self) -> str:
        seconds = time.monotonic() - self._start
        return f"{self.records:,} records, {self._words:,} words, {seconds:.0f} s: {self._place}"

    def __rich__(self) -> object:
        from rich.text import Text

        return Text(printable(str(self)))
