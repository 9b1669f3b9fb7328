"""Feeding shards to a cluster. Dask retries the work of a worker that dies."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

import dask.config
from distributed import Client, Future, KilledWorker, LocalCluster, wait
from distributed.comm import CommClosedError

from .._formats.record import Record
from .job import Job, tag_shard
from .shards import ShardFolder, split_into_shards
from .streaming import Outcome

_SHARDS_PER_WORKER = 3  # under way at once, which bounds the client's memory
_ANY_LOCAL_PORT = "127.0.0.1:0"
_LOCAL_SETTINGS = {
    # By default each freed tensor goes back to the system, which nearly halves a worker's speed.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    # A worker's memory is its model, which a pause cannot free.
    "distributed.worker.memory.pause": False,
}
_SECONDS_BETWEEN_LOOKS = 5
_LOOKS_WHILE_PAUSED = 4


@contextmanager
def connect(workers: int | None, scheduler: str | None) -> Iterator[Client]:
    """Join the cluster at `scheduler`, or else start one that only this machine can reach."""
    # The client logs a traceback for each failure that is raised here too.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with dask.config.set(_LOCAL_SETTINGS), ExitStack() as stack:
        address = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": _ANY_LOCAL_PORT},
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            yield stack.enter_context(Client(address, set_as_default=False))
        except KilledWorker as error:
            raise OSError("workers keep dying, perhaps short of memory; rerun to go on") from error
        except (CancelledError, CommClosedError) as error:
            raise OSError("the scheduler went away; rerun to go on") from error


def tag_shards(
    client: Client,
    job: Job,
    records: Iterable[Record],
    folder: ShardFolder,
    on_outcome: Callable[[Outcome], object],
) -> tuple[int, int]:
    """The numbers of shards written, and of those that were there already."""
    _check_scheduler(client)
    indices: dict[Future, int] = {}

    def save_one() -> None:
        future = _first_finished(client, list(indices))
        on_outcome(outcome := future.result())
        folder.write(indices.pop(future), outcome.values[0])

    written = kept = 0
    for index, shard in enumerate(split_into_shards(records)):
        if folder.has(index):
            kept += 1
            continue
        names = {x.file: job.short_names.get(x.file, x.file) for x in shard}
        # Inside a partial, the records are spared Dask's search of arguments for futures.
        task = partial(tag_shard, replace(job, short_names=names), shard)
        indices[client.submit(task, pure=False, priority=-index)] = index
        written += 1
        most = _SHARDS_PER_WORKER * max(len(client.nthreads()), 1)
        while len(indices) >= most or any(future.done() for future in indices):
            save_one()
    while indices:
        save_one()
    folder.finish(written + kept)
    return written, kept


def _check_scheduler(client: Client) -> None:
    if client.run_on_scheduler(find_spec, "dizgebert_spacy") is None:
        raise ValueError("the scheduler needs dizgebert_spacy too; install it there")


def _first_finished(client: Client, futures: list[Future]) -> Future:
    """Dask would wait for ever for workers that have paused at their memory limit."""
    looks = 0
    while looks < _LOOKS_WHILE_PAUSED:
        with suppress(TimeoutError), client.as_current():
            return wait(futures, _SECONDS_BETWEEN_LOOKS, "FIRST_COMPLETED").done.pop()
        workers = client.scheduler_info(n_workers=-1)["workers"].values()
        looks = looks + 1 if {worker["status"] for worker in workers} == {"paused"} else 0
    raise OSError("the workers have paused at their memory limit; give each 1 GB, and rerun")
