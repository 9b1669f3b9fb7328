"""A command's input, with notices and progress on standard error."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .._formats.decoding import STDIN, name_of
from .._formats.errors import InputError
from .._formats.inputs import ReadOptions, find_inputs
from .._formats.own_outputs import is_own_output
from .._formats.terminal import printable

if TYPE_CHECKING:
    from .._formats.record import Record

_MOST_NOTICES = 20
_SECONDS_BETWEEN_LOG_LINES = 30


def notify(message: object) -> None:
    print(printable(f"dizgebert: {message}"), file=sys.stderr)


class Input:
    """Create it before loading a model, so that a mistyped name fails at once."""

    def __init__(
        self,
        paths: Sequence[Path] | None,
        options: ReadOptions,
        skip_errors: bool,
        output: Path | None,
        lists: Sequence[Path] = (),
    ) -> None:
        """lists: The command's other files, such as a lexicon, which a folder may hold too."""
        self._lists = {path.resolve() for path in lists}
        self.paths, self.options, self._output = paths or [], options, output
        self._skip_errors, self.skipped = skip_errors, 0
        self._ignored: list[Path] = []
        self._results: list[Path] = []
        self._empty: list[Path] = []
        try:
            sources = find_inputs(self.paths, self._ignored.append, self._is_passed_over)
        finally:
            for left_out, what in (
                (self._ignored, "of other types"),
                (self._results, "that dizgebert wrote"),
                (self._empty, "that are empty"),
            ):
                if left_out:
                    notify(f"left out {len(left_out):,} file(s) {what}, such as {left_out[0]}")
        self.files = [source.path for source in sources]
        self.short_names = {name_of(source.path): source.short_name for source in sources}
        for path in self.files:
            if path != STDIN and not skip_errors:
                path.stat()

    @contextmanager
    def records(self, *, progress: bool = True) -> Iterator[Iterator["Record"]]:
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        from .._formats.readers import read_records

        if STDIN in self.files and sys.stdin.isatty():
            notify("type or paste text, then press Ctrl-D on an empty line")
            progress = False
        records = read_records(
            self.files, self.options, self._skip if self._skip_errors else None, notify
        )
        columns = (
            SpinnerColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        is_live = progress and sys.stderr.isatty()
        console = Console(file=sys.stderr)
        with Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not is_live
        ) as display:
            task = display.add_task("")
            if is_live:
                yield self._watched(
                    records, lambda state: display.update(task, description=state), 0.1
                )
            else:
                yield self._watched(
                    records, notify, _SECONDS_BETWEEN_LOG_LINES if progress else math.inf
                )

    def _watched(
        self, records: Iterator["Record"], show: Callable[[str], None], seconds: float
    ) -> Iterator["Record"]:
        count, shown = 0, time.monotonic()
        for count, record in enumerate(records, start=1):
            if time.monotonic() - shown > seconds:
                shown = time.monotonic()
                show(printable(f"{count:,} records: {record.file}, line {record.line:,}"))
            yield record
        if self.skipped:
            notify(f"skipped {self.skipped:,} bad record(s) or file(s)")
        if not count:
            if self.skipped or (self._output and self._output.is_file()):
                raise ValueError("no text was read, so nothing is written")
            notify("the input holds no text")

    def _is_passed_over(self, path: Path) -> bool:
        # A file that the shell or `tee` has opened for our results is still empty.
        if path.is_file() and not path.stat().st_size:
            self._empty.append(path)
            return True
        is_result = is_own_output(path)
        self._results += [path] * is_result
        return is_result or path.resolve() in self._lists

    def _skip(self, error: InputError) -> None:
        self.skipped += 1
        if self.skipped <= _MOST_NOTICES:
            notify(f"skipped {error}")
