"""Places to run a job. Each yields the outcomes of its requests as they finish, and cleans up when it is closed."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.worker import Worker

Outcomes = Generator[Outcome, None, None]
Run = list[Request]
"""Consecutive pages, which go to one worker."""
Pool = Callable[[Job, Iterator[Run]], Outcomes]


def in_this_process(job: Job, runs: Iterator[Run]) -> Outcomes:
    yield from map(job.process, chain.from_iterable(runs))


def on_workers(count: int, job: Job, runs: Iterator[Run]) -> Outcomes:
    workers = [Worker(job) for _ in range(count)]
    finished: queue.SimpleQueue[Outcome | Future[None]] = queue.SimpleQueue()
    handing_out = threading.Lock()

    def next_run() -> Run | None:
        with handing_out:
            return next(runs, None)

    def work(worker: Worker) -> None:
        for request in chain.from_iterable(iter(next_run, None)):
            finished.put(worker.process(request))

    with ThreadPoolExecutor(count) as threads:
        try:
            for worker in workers:
                threads.submit(work, worker).add_done_callback(finished.put)
            for _ in workers:
                while isinstance(result := finished.get(), Outcome):
                    yield result
                result.result()  # raises what ended that worker
        finally:
            for worker in workers:
                worker.close()
