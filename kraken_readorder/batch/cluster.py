"""Run a job on a Dask cluster. Each Dask worker keeps one of our worker processes, and so loads the models once."""

from __future__ import annotations

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any

from kraken_readorder.batch.job import Job, Outcome
from kraken_readorder.batch.pools import Outcomes, Run
from kraken_readorder.batch.worker import Worker
from kraken_readorder.errors import ReadOrderError, SettingsError

_workers: dict[str, Worker] = {}
"""In a Dask worker: the process of the latest run, by that run's id."""
_one_page_at_a_time = threading.Lock()


def on_cluster(address: str, tell: Callable[[str], None], job: Job, runs: Iterator[Run]) -> Outcomes:
    """`tell` hears when the cluster has no workers, for which the run then waits."""
    client = _connect(address)
    run = uuid.uuid4().hex
    running: dict[Any, Run] = {}
    known = -1

    def count_workers() -> int:
        nonlocal known
        count = len(client.nthreads())
        if count == 0 and known != 0:
            tell(f"{address}: waiting for workers to join")
        known = count
        return count

    try:
        while True:  # Only a few runs per worker are out at a time, so memory does not grow with the collection.
            for pages in islice(runs, max(0, 3 * max(1, count_workers()) - len(running))):
                running[client.submit(_process, run, job, pages, pure=False)] = pages
            if not running:
                return
            for future in _wait_for_any(list(running)):
                yield from _outcomes(running.pop(future), future)
    except ReadOrderError:
        raise
    except Exception as error:
        lost = isinstance(error, OSError | CancelledError) or client.status != "running"
        cause = "lost the scheduler" if lost else f"the cluster cannot run the pages ({type(error).__name__}: {error})"
        raise ReadOrderError(f"{address}: {cause}") from error
    finally:
        with suppress(Exception):  # the cluster may be gone
            if client.status == "running":
                client.cancel(list(running))
                client.run(_release, run, job, on_error="ignore", callback_timeout=10)
        client.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise SettingsError("--scheduler needs Dask: install kraken_readorder with its 'dask' extra") from error
    for name in ("distributed", "distributed.client"):  # what they would log reaches us as exceptions
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise SettingsError(f"{address}: cannot reach a Dask scheduler: {error}") from error


def _wait_for_any(futures: list[Any]) -> list[Any]:
    """Gives up after some seconds, so that the caller sees workers come and go."""
    deadline = time.monotonic() + 5
    while not (done := [future for future in futures if future.done()]) and time.monotonic() < deadline:
        time.sleep(0.01)
    return done


def _outcomes(pages: Run, future: Any) -> list[Outcome]:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return [
            Outcome(task, "failed", (f"{task.source}: several Dask workers died holding it",)) for task, *_ in pages
        ]


def _process(run: str, job: Job, pages: Run) -> list[Outcome]:
    with _one_page_at_a_time:
        for earlier in _workers.copy().keys() - {run}:  # one that was killed could not release its process
            _workers.pop(earlier).close()
        return list(map(_workers.setdefault(run, Worker(job)).process, pages))


def _release(run: str, job: Job) -> None:
    """The closed worker stays on record, so that a page already on its way does not start another."""
    _workers.setdefault(run, Worker(job)).close()
