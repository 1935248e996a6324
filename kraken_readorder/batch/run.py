"""A whole run: hand the pages to a pool, and keep their receipts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from kraken_readorder.atomic import DRAFTS
from kraken_readorder.batch.context import neighbours_among
from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.journal import Journal
from kraken_readorder.batch.leftovers import settle_leftovers
from kraken_readorder.batch.packing import packing
from kraken_readorder.batch.plan import Plan
from kraken_readorder.batch.pools import Pool, in_this_process, on_workers
from kraken_readorder.batch.task import Task
from kraken_readorder.errors import InputError, OutputError
from kraken_readorder.formats import archives
from kraken_readorder.page import Pins
from kraken_readorder.settings import Settings

LONGEST_RUN, RUNS_IN_RESERVE = 32, 64


def local_pool(settings: Settings, pages: int, jobs: int | None) -> Pool:
    """A single page needs no worker: there is no other page to protect, and the model may use every core."""
    if pages == 1:
        return in_this_process
    if jobs is None:
        from kraken_readorder.batch.resources import default_jobs

        jobs = default_jobs(settings, pages)
    return partial(on_workers, min(jobs, pages))


def run(
    job: Job,
    plan: Plan,
    pool: Pool,
    report: Callable[[Outcome], None],
    tell: Callable[[str], None],
    *,
    pins: Mapping[Task, Pins | InputError] | None = None,
    context: bool = False,
    record: bool = False,
    force: bool = False,
) -> None:
    """`context` gives each page its neighbours, and `record` starts a journal in each target folder, and resumes."""
    tasks = plan.pages
    by_folder: dict[Path, list[Task]] = defaultdict(list)
    for task in tasks:
        by_folder[task.target_folder].append(task)
    zips = set(filter(archives.names_zip, by_folder))
    neighbours = neighbours_among(task.source for task in tasks) if context else lambda _: ()
    with ExitStack() as stack:
        for folder in zips:
            carried = [task for task in plan.carried if task.target_folder == folder]
            stack.enter_context(packing(folder, by_folder[folder] + carried, force))
        plan.prepare(tell)
        stack.callback(_remove, _drafts(tasks))
        journals = {folder: Journal(folder) for folder in by_folder}
        kept = {folder for folder in by_folder.keys() - zips if record or journals[folder].path.exists()}
        for folder, journal in journals.items():
            if folder in kept:
                stack.enter_context(journal)
            if record:
                settle_leftovers(folder, journal, by_folder[folder], tell)

        def request(task: Task) -> Request:
            receipt = journals[task.target_folder].get(task.target_name)
            if receipt and receipt.summary and not record:  # One of version 1 skips nothing, but vouches for its page.
                receipt = None
            return Request(task, pins.get(task) if pins else None, receipt, neighbours(task.source))

        outcomes = stack.enter_context(closing(pool(job, _runs(map(request, tasks), len(tasks)))))
        for outcome in outcomes:
            report(outcome)
            folder = outcome.task.target_folder
            if folder in kept and outcome.receipt and outcome.status == "written":
                journals[folder].add(outcome.task.target_name, outcome.receipt)
            if outcome.disk_full and len(tasks) > 1:
                raise OutputError("stopped because the disk is full; make room and run the same command again")


def _runs(requests: Iterator[Request], count: int) -> Iterator[list[Request]]:
    """A worker gets several pages, which share their context and a cluster's overhead: fewer towards the end."""
    while pages := list(islice(requests, max(1, min(LONGEST_RUN, count // RUNS_IN_RESERVE)))):
        count -= len(pages)
        yield pages


def _drafts(tasks: Sequence[Task]) -> list[Path]:
    """The temporary files of `write_atomic`. Those that last through our whole run were left by a killed one."""
    return [draft for folder in {task.target.parent for task in tasks} for draft in folder.glob(DRAFTS)]


def _remove(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
