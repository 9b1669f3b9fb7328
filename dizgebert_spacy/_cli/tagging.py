"""The flags and the run that `tag`, `report` and `glossary` share."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._formats.errors import first_few
from .._formats.inputs import ReadOptions
from .._formats.outputs import check_output
from . import options
from .reading import Input, notify

if TYPE_CHECKING:
    from .._corpus.choice import PipelineChoice
    from .._corpus.streaming import Outcome
    from .._formats.record import Tagged


@dataclass(frozen=True)
class Flags:
    files: options.Files = None
    force: options.Force = False
    input_format: options.ReadAs = None
    encoding: options.Encoding = None
    column: options.Column = None
    paragraphs: options.Paragraphs = False
    lines: options.Lines = False
    skip_errors: options.SkipErrors = False
    model: options.Model = None
    stage2: options.Stage2 = None
    stage2_thresh: options.Stage2Thresh = None
    stage2_labels: options.Stage2Labels = None
    stage2_gappy: options.Stage2Gappy = None
    lexicon: options.Lexicon = None
    corrections: options.Corrections = None
    jobs: options.Jobs = None


def with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the fields of `Flags` in place of the command's first parameter."""

    @wraps(command)
    def run(**values: Any) -> None:
        command(Flags(**{x.name: values.pop(x.name) for x in fields(Flags)}), **values)

    _, *own = inspect.signature(command).parameters.values()
    parameters = [*own, *inspect.signature(Flags).parameters.values()]
    signature = inspect.Signature([x.replace(kind=x.KEYWORD_ONLY) for x in parameters])
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {x.name: x.annotation for x in parameters}
    return run


class Run:
    """Creating it reads and checks all that can fail before the model loads."""

    def __init__(
        self,
        flags: Flags,
        output: Path | None,
        spans_key: str | None = None,
        lists: Sequence[Path] = (),
    ) -> None:
        """lists: Further files that the command reads, and that are no text."""
        from .._formats.corrections import read_corrections
        from .._formats.lexicon import read_lexicon

        self._flags, self._output, self._spans_key = flags, output, spans_key
        reading = ReadOptions(
            flags.input_format, flags.encoding, flags.column, flags.paragraphs, flags.lines
        )
        self._lists = [path for path in (flags.lexicon, flags.corrections, *lists) if path]
        self.input = Input(flags.files, reading, flags.skip_errors, output, self._lists)
        if flags.lexicon:
            read_lexicon(flags.lexicon.resolve())
        self._unused = dict(
            enumerate(read_corrections(flags.corrections) if flags.corrections else ())
        )

    def check_output(self) -> None:
        check_output(self._output, [*self.input.files, *self._lists], force=self._flags.force)

    @property
    def choice(self) -> "PipelineChoice":
        """Settings that no flag gives stay as the model has them."""
        from .._corpus.choice import PipelineChoice

        flags, labels = self._flags, self._flags.stage2_labels
        settings = {
            "stage2": flags.stage2,
            "stage2_thresh": flags.stage2_thresh,
            "stage2_labels": None if labels is None else labels.upper().replace(",", " ").split(),
            "stage2_gappy": flags.stage2_gappy,
            "lexicon": flags.lexicon and str(flags.lexicon.resolve()),
            "spans_key": self._spans_key,
        }
        given = {key: x for key, x in settings.items() if x is not None}
        return PipelineChoice(flags.model, given, flags.corrections and flags.corrections.resolve())

    @contextmanager
    def results(
        self, extract: Callable[["Tagged"], Any], *, progress: bool = True
    ) -> Iterator[Iterator[Any]]:
        """What `extract` makes of each tagged record, in order."""
        from .._corpus.processes import tag_batches

        with (
            self.input.records(progress=progress) as records,
            closing(tag_batches(self.choice, records, extract, self._flags.jobs)) as outcomes,
        ):
            yield (value for outcome in outcomes for value in self.take(outcome))
        self.report_unused_corrections()

    def take(self, outcome: "Outcome") -> list[Any]:
        for message in outcome.warnings:
            warnings.warn(message, stacklevel=1)
        for number in outcome.corrections_used:
            self._unused.pop(number, None)
        return outcome.values

    def report_unused_corrections(self) -> None:
        if places := [f"{row.where} {row.expression[:40]!r}" for row in self._unused.values()]:
            unused = f"{len(places):,} row(s) fit no text: {first_few(places)}"
            notify(f"{self._flags.corrections}: {unused}")
