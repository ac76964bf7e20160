"""Runs tasks here, on every core, or on a Dask cluster. Results come back in order, and few are in memory at once."""

import gc
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from copy import copy
from functools import lru_cache, partial
from typing import Any, TypeVar

from joblib import cpu_count
from threadpoolctl import threadpool_limits

from ciu.errors import SaywhyError
from ciu.extras import require
from saywhy.letters.source import Source
from saywhy.loading.project import Project
from saywhy.processes import worker_pool

T = TypeVar("T")
Task = Callable[[Project], T]

# Starting other processes takes a few seconds, which a shorter job would not win back.
WORTH_SHARING_SECONDS = 10
WAIT_FOR_CLUSTER_SECONDS = 20
OBJECTS_BETWEEN_COLLECTIONS = 20_000

logger = logging.getLogger(__name__)
_ONE_AT_A_TIME = threading.Lock()


def on_this_machine(
    tasks: Iterator[Task[T]], count: int, project: Project, source: Source, workers: int | None
) -> Generator[T, None, None]:
    """With no number of `workers`, the first tasks are timed here to see whether the rest are worth sharing out."""
    processes = workers or cpu_count()
    _set_aside_what_stays()
    if workers is None or processes == 1:
        for done, task in enumerate(tasks, 1):
            started = time.monotonic()
            yield task(project)
            # The first task also pays for imports and compiling.
            if processes > 1 and done > 1 and (time.monotonic() - started) * (count - done) > WORTH_SHARING_SECONDS:
                break
        else:
            return
    others = min(processes - 1, max(1, count))
    pool = worker_pool(others)
    shared: list[Future[T]] = []

    def submit(task: Task[T]) -> Future[T]:
        """This process works too while the others are busy, which saves the memory of one more."""
        shared[:] = [each for each in shared if not each.done()]
        if len(shared) < 2 * others:
            shared.append(pool.submit(_run, source, task))
            return shared[-1]
        finished: Future[T] = Future()
        with threadpool_limits(1):
            finished.set_result(task(project))
        return finished

    try:
        yield from _in_order(tasks, submit, lambda: 2 * processes)
    except BrokenExecutor:
        raise SaywhyError("A worker process died, perhaps for lack of memory. Run again to go on.") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def on_dask(tasks: Iterator[Task[T]], project: Project, source: Source, scheduler: str) -> Generator[T, None, None]:
    distributed = require("distributed", "dask", "--scheduler")
    try:
        client = distributed.Client(scheduler, timeout=WAIT_FOR_CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise SaywhyError(f"There is no Dask scheduler at {scheduler}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_CLUSTER_SECONDS)
        except TimeoutError:
            raise SaywhyError(f"The Dask scheduler at {scheduler} has no workers.") from None
        # Sent once. Unlike scattered data, a task's result is made again if the worker that holds it dies.
        packed = client.submit(partial(copy, source.packed(project)), pure=False)
        try:
            yield from _in_order(
                tasks,
                lambda task: client.submit(_run, packed, task, pure=False),
                lambda: len(client.nthreads()),
                partial(_from_cluster, client, scheduler),
            )
        except SaywhyError:
            raise
        except Exception as error:
            raise SaywhyError(f"The Dask cluster failed ({error!r}). Run again to go on.") from error


def _from_cluster(client: Any, scheduler: str, future: Any) -> Any:
    began = time.monotonic()
    while True:
        try:
            return future.result(timeout=WAIT_FOR_CLUSTER_SECONDS)
        except TimeoutError:
            if future.done():
                raise
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_CLUSTER_SECONDS)
        except TimeoutError:
            raise SaywhyError(f"The Dask scheduler at {scheduler} has no workers left. Run again to go on.") from None
        logger.warning("The cluster has returned no letters for %.0f seconds.", time.monotonic() - began)


def _in_order(
    tasks: Iterator[Task[T]],
    submit: Callable[[Task[T]], Any],
    workers: Callable[[], int],
    result: Callable[[Any], T] = Future.result,
) -> Iterator[T]:
    waiting: deque[Any] = deque()
    for task in tasks:
        waiting.append(submit(task))
        while waiting and (waiting[0].done() or len(waiting) > 3 * max(1, workers())):
            yield result(waiting.popleft())
    while waiting:
        yield result(waiting.popleft())


def _run(source: Source, task: Task[T]) -> T:
    # A Dask worker may have several threads, and neither a model nor a PDF library need be safe in them.
    with _ONE_AT_A_TIME:
        project = _opened(source)
        with threadpool_limits(1):
            return task(project)


@lru_cache(maxsize=2)
def _opened(source: Source) -> Project:
    project = source.open()
    _set_aside_what_stays()
    return project


def _set_aside_what_stays() -> None:
    """The garbage collector would spend a fifth of the time going through the model and the libraries again."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
