"""Batches shared out among this machine's cores, with their results in order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Any

from .._formats.record import Record, Tagged
from .choice import PipelineChoice
from .streaming import Outcome, Tagger, in_batches

Extract = Callable[[Tagged], Any]

_MOST_BY_DEFAULT = 8
_BYTES_A_PROCESS = 2**30
_CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")
_BATCHES_A_PROCESS = 3  # Fewer do not repay its start.
_WAITING_A_PROCESS = 2

_tagger: Tagger  # a worker's


def tag_batches(
    choice: PipelineChoice, records: Iterable[Record], extract: Extract, jobs: int | None = None
) -> Generator[Outcome, None, None]:
    """jobs: The most processes. By default there is one for each core that memory allows."""
    batches = in_batches(records)
    wanted = jobs or _affordable_jobs()
    ahead = deque(islice(batches, wanted * _BATCHES_A_PROCESS if wanted > 1 else 0))
    jobs = len(ahead) // _BATCHES_A_PROCESS
    batches = chain((ahead.popleft() for _ in range(len(ahead))), batches)
    unfinished: deque[list[Record]] = deque()
    if jobs > 1:
        # If the system kills a worker, as it does when memory is short, we go on alone.
        with suppress(BrokenProcessPool):
            yield from _in_processes(choice, batches, extract, jobs, unfinished)
    tagger = Tagger(choice)
    for batch in chain(unfinished, batches):
        yield tagger(batch, extract)


def _in_processes(
    choice: PipelineChoice,
    batches: Iterator[list[Record]],
    extract: Extract,
    jobs: int,
    unfinished: deque[list[Record]],
) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (choice,))
    futures: deque[Future[Outcome]] = deque()
    try:
        while True:
            for batch in islice(batches, jobs * _WAITING_A_PROCESS + 1 - len(futures)):
                unfinished.append(batch)
                futures.append(pool.submit(_tag_in_worker, batch, extract))
            if not futures:
                return
            yield futures.popleft().result()
            unfinished.popleft()
    finally:
        pool.shutdown(cancel_futures=True)


def _affordable_jobs() -> int:
    import psutil
    from loky import cpu_count  # It knows a container's quota.

    memory = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        memory = min(memory, int(_CONTAINER_MEMORY.read_text()))
    return max(min(cpu_count(), memory // _BYTES_A_PROCESS, _MOST_BY_DEFAULT), 1)


def _start_worker(choice: PipelineChoice) -> None:
    import torch

    global _tagger
    _tagger = Tagger(choice)
    torch.set_num_threads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _tag_in_worker(batch: list[Record], extract: Extract) -> Outcome:
    return _tagger(batch, extract)
