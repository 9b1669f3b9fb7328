"""Every hook into another library, and every use of its private parts, with the reason.

Nothing is imported here until it is needed, since the package's own import comes through.
"""

import csv
import gc
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from wrapt import register_post_import_hook

_LONGEST_CELL = 2**31 - 1  # the most that a C long holds on Windows
_SECONDS_BETWEEN_TRIMS = 0.2  # Pages that were given back cost time when they are used again.


def when_spacy_is_imported(action: Callable[[], object]) -> None:
    """spaCy reads its entry points only when it builds a pipeline, which a program that only
    reads Docs never does; and importing spaCy ourselves would cost every command seconds."""
    register_post_import_hook(lambda _: action(), "spacy")


def keep_forks_to_one_thread() -> None:
    """A worker of `nlp.pipe(n_process=...)` hangs in OpenMP if its parent has used threads.

    spaCy has no initialiser for its workers, and a stock transformer may run there before us.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: sys.modules["torch"].set_num_threads(1))


def is_building_from_config() -> bool:
    """Whether a factory is called for a whole config, as in loading, rather than by the user.

    spaCy tells a factory neither that nor whether `from_disk` will follow.
    """
    callers = (frame.f_code.co_qualname for frame, _ in traceback.walk_stack(None))
    return "Language.from_config" in callers


@contextmanager
def long_csv_cells() -> Iterator[None]:
    """The limit on a cell belongs to the process, not to a reader, so it is put back."""
    previous = csv.field_size_limit(_LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(previous)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many objects that last until its end and form no cycles. They would set off
    full collections, each of which walks all that torch and spaCy have loaded."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class HeapTrimmer:
    """Tensors of ever new sizes leave holes in glibc's heap, which it keeps unless it is asked."""

    def __init__(self) -> None:
        import ctypes

        libc = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._trim = getattr(libc, "malloc_trim", None)
        self._last = time.monotonic()

    def __call__(self) -> None:
        if self._trim and time.monotonic() - self._last > _SECONDS_BETWEEN_TRIMS:
            self._trim(0)
            self._last = time.monotonic()


def speed_up_docbins() -> None:
    """For our own training process: srsly scans all installed packages for plug-ins once for
    each span group that it reads or writes, which is most of a DocBin's time."""
    from srsly.msgpack import msgpack_decoders, msgpack_encoders

    for registry in (msgpack_decoders, msgpack_encoders):
        registry.get_all = cache(registry.get_all)


def unquoted(argument: str) -> str:
    """On Windows, `spacy project run` hands a quoted argument on with its quotation marks."""
    return argument[1:-1] if argument[:1] == argument[-1:] == '"' else argument


def parse_config_overrides(flags: list[str]) -> dict[str, Any]:
    """spaCy reads `--section.key value` for its own commands, and does not export the reader."""
    from spacy.cli._util import parse_config_overrides

    return parse_config_overrides(flags)


def resolve_optimizer_variables(nlp: Any) -> None:
    """`nlp.create_optimizer`, which `spacy debug data` calls, leaves `${variables}` unresolved."""
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
