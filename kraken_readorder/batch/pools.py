"""Places to run a job. Each yields the outcomes of its requests as they finish, and cleans up when it is closed."""

from __future__ import annotations

import queue
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.worker import Worker

Outcomes = Generator[Outcome, None, None]
Pool = Callable[[Job, Iterator[Request]], Outcomes]


def in_this_process(job: Job, requests: Iterator[Request]) -> Outcomes:
    yield from map(job.process, requests)


def on_workers(count: int, job: Job, requests: Iterator[Request]) -> Outcomes:
    workers = [Worker(job) for _ in range(count)]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def process(request: Request) -> Outcome:
        worker = idle.get()
        try:
            return worker.process(request)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(count) as threads:
        try:
            for _, future in finished(lambda request: threads.submit(process, request), requests, lambda: count):
                yield future.result()
        finally:
            for worker in workers:
                worker.close()


def finished(
    submit: Callable[[Request], Future[Outcome]], requests: Iterator[Request], workers: Callable[[], int]
) -> Iterator[tuple[Request, Future[Outcome]]]:
    """Submit just enough to keep the workers busy, so that memory does not grow with the number of pages."""
    running: dict[Future[Outcome], Request] = {}
    while True:
        room = max(0, 3 * max(1, workers()) - len(running))
        running.update((submit(request), request) for request in islice(requests, room))
        if not running:
            return
        for future in wait(running, timeout=5, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future
