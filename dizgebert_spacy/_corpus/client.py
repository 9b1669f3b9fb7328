"""Feeding shards to a cluster. Dask retries the work of a worker that dies."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial

import dask.config
from distributed import Client, Future, KilledWorker, LocalCluster, as_completed
from distributed.comm import CommClosedError

from .._formats.record import Record
from .job import Job, tag_shard
from .shards import ShardFolder, split_into_shards

_SHARDS_PER_WORKER = 3  # under way at once, which bounds the client's memory
_ANY_LOCAL_PORT = "127.0.0.1:0"
# Dask's default hands each freed tensor back to the system, which nearly halves a worker's speed.
_KEEP_FREED_MEMORY = {"distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None}


@contextmanager
def connect(workers: int | None, scheduler: str | None) -> Iterator[Client]:
    """Join the cluster at `scheduler`, or else start one that only this machine can reach."""
    # The client logs a traceback for each failure that is raised here too.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with dask.config.set(_KEEP_FREED_MEMORY), ExitStack() as stack:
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
    client: Client, job: Job, records: Iterable[Record], folder: ShardFolder
) -> tuple[int, int]:
    """The numbers of shards written, and of those that were there already."""
    indices: dict[Future, int] = {}
    finished = as_completed(loop=client.loop)

    def save_one() -> None:
        future = next(finished)
        folder.write(indices.pop(future), future.result())

    written = kept = 0
    for index, shard in enumerate(split_into_shards(records)):
        if folder.has(index):
            kept += 1
            continue
        # Inside a partial, the records are spared Dask's search of arguments for futures.
        task = partial(tag_shard, job, shard)
        future = client.submit(task, pure=False, priority=-index)
        indices[future] = index
        finished.add(future)
        written += 1
        most = _SHARDS_PER_WORKER * max(len(client.nthreads()), 1)
        while len(indices) >= most or finished.has_ready():
            save_one()
    while indices:
        save_one()
    folder.finish(written + kept)
    return written, kept
