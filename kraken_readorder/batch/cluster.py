"""Run a job on a Dask cluster. Each Dask worker keeps one of our worker processes, and so loads the models once."""

from __future__ import annotations

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.pools import Outcomes, finished
from kraken_readorder.batch.worker import Worker
from kraken_readorder.errors import ReadOrderError, SettingsError

_workers: dict[str, Worker] = {}
"""In a Dask worker: the process of the latest run, by that run's id."""
_one_page_at_a_time = threading.Lock()


def on_cluster(address: str, tell: Callable[[str], None], job: Job, requests: Iterator[Request]) -> Outcomes:
    """`tell` hears when the cluster has no workers, for which the run then waits."""
    client = _connect(address)
    executor = client.get_executor(pure=False)
    run = uuid.uuid4().hex
    known = -1

    def count_workers() -> int:
        nonlocal known
        count = len(client.nthreads())
        if count == 0 and known != 0:
            tell(f"{address}: waiting for workers to join")
        known = count
        return count

    try:
        for request, future in finished(lambda r: executor.submit(_process, run, job, r), requests, count_workers):
            yield _outcome(request, future)
    except ReadOrderError:
        raise
    except Exception as error:
        lost = isinstance(error, OSError | CancelledError) or client.status != "running"
        cause = "lost the scheduler" if lost else f"the cluster cannot run the pages ({type(error).__name__}: {error})"
        raise ReadOrderError(f"{address}: {cause}") from error
    finally:
        with suppress(Exception):  # the cluster may be gone
            executor.shutdown(wait=False)
            if client.status == "running":
                client.run(_release, run, on_error="ignore", callback_timeout=10)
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


def _outcome(request: Request, future: Future[Outcome]) -> Outcome:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return Outcome(request.task, "failed", (f"{request.task.source}: several Dask workers died holding it",))


def _process(run: str, job: Job, request: Request) -> Outcome:
    with _one_page_at_a_time:
        worker = _workers.get(run)
        if worker is None:
            for earlier in list(_workers):  # left by a command that was killed
                _release(earlier)
            worker = _workers[run] = Worker(job)
        return worker.process(request)


def _release(run: str) -> None:
    if worker := _workers.pop(run, None):
        worker.close()
