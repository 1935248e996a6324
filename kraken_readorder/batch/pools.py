"""Places to run a job. Each yields the outcomes of its requests as they finish, and cleans up when it is closed."""

from __future__ import annotations

import queue
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.worker import Worker

Outcomes = Generator[Outcome, None, None]
Pool = Callable[[Job, Iterator[Request]], Outcomes]
Ticket = TypeVar("Ticket")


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

    def wait_for_any(futures: list[Future[Outcome]]) -> set[Future[Outcome]]:
        return wait(futures, return_when=FIRST_COMPLETED).done

    with ThreadPoolExecutor(count) as threads:
        try:
            for _, future in keep_busy(requests, lambda r: threads.submit(process, r), wait_for_any, lambda: count):
                yield future.result()
        finally:
            for worker in workers:
                worker.close()


def keep_busy(
    requests: Iterator[Request],
    submit: Callable[[Request], Ticket],
    wait_for_any: Callable[[list[Ticket]], Iterable[Ticket]],
    workers: Callable[[], int],
) -> Iterator[tuple[Request, Ticket]]:
    """Yield what has finished. Only a few pages per worker are out at a time, so memory does not grow with the run."""
    running: dict[Ticket, Request] = {}
    while True:
        room = max(0, 3 * max(1, workers()) - len(running))
        running.update((submit(request), request) for request in islice(requests, room))
        if not running:
            return
        for ticket in wait_for_any(list(running)):
            yield running.pop(ticket), ticket
