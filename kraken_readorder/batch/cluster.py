"""Run a job on a Dask cluster. Each Dask worker keeps one of our worker processes, and so loads the models once."""

from __future__ import annotations

import logging
import threading
import time
import uuid
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.pools import Outcomes, keep_busy
from kraken_readorder.batch.worker import Worker
from kraken_readorder.errors import ReadOrderError, SettingsError

_workers: dict[str, Worker] = {}
"""In a Dask worker: the process of the latest run, by that run's id."""
_one_page_at_a_time = threading.Lock()


def on_cluster(address: str, tell: Callable[[str], None], job: Job, requests: Iterator[Request]) -> Outcomes:
    """`tell` hears when the cluster has no workers, for which the run then waits."""
    client = _connect(address)
    run = uuid.uuid4().hex
    futures: weakref.WeakSet[Any] = weakref.WeakSet()
    known = -1

    def submit(request: Request) -> Any:
        futures.add(future := client.submit(_process, run, job, request, pure=False))
        return future

    def count_workers() -> int:
        nonlocal known
        count = len(client.nthreads())
        if count == 0 and known != 0:
            tell(f"{address}: waiting for workers to join")
        known = count
        return count

    try:
        for request, future in keep_busy(requests, submit, _wait_for_any, count_workers):
            yield _outcome(request, future)
    except ReadOrderError:
        raise
    except Exception as error:
        lost = isinstance(error, OSError | CancelledError) or client.status != "running"
        cause = "lost the scheduler" if lost else f"the cluster cannot run the pages ({type(error).__name__}: {error})"
        raise ReadOrderError(f"{address}: {cause}") from error
    finally:
        with suppress(Exception):  # the cluster may be gone
            if client.status == "running":
                client.cancel(list(futures))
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


def _outcome(request: Request, future: Any) -> Outcome:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return Outcome(request.task, "failed", (f"{request.task.source}: several Dask workers died holding it",))


def _process(run: str, job: Job, request: Request) -> Outcome:
    with _one_page_at_a_time:
        for earlier in _workers.copy().keys() - {run}:  # one that was killed could not release its process
            _workers.pop(earlier).close()
        return _workers.setdefault(run, Worker(job)).process(request)


def _release(run: str, job: Job) -> None:
    """The closed worker stays on record, so that a page already on its way does not start another."""
    _workers.setdefault(run, Worker(job)).close()
