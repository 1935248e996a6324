"""A whole run: hand the pages to a pool, and keep their receipts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.batch.journal import Journal
from kraken_readorder.batch.plan import Task
from kraken_readorder.batch.pools import Pool, in_this_process, on_workers
from kraken_readorder.errors import OutputError
from kraken_readorder.page import Pins
from kraken_readorder.settings import Settings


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
    tasks: Sequence[Task],
    pool: Pool,
    report: Callable[[Outcome], None],
    *,
    pins: Mapping[Task, Pins] | None = None,
    record: bool = False,
    resume: bool = False,
) -> None:
    """`record` keeps a journal in each target folder, and `resume` skips the pages that it vouches for."""
    with ExitStack() as stack:
        stack.callback(_remove, _drafts(tasks))
        folders = {task.target_folder for task in tasks} if record else ()
        journals = {folder: stack.enter_context(Journal(folder)) for folder in folders}

        def request(task: Task) -> Request:
            receipt = journals[task.target_folder].get(task.name) if record and resume else None
            return Request(task, pins.get(task) if pins else None, receipt)

        for outcome in stack.enter_context(closing(pool(job, map(request, tasks)))):
            report(outcome)
            if record and outcome.receipt and outcome.status == "written":
                journals[outcome.task.target_folder].add(outcome.task.name, outcome.receipt)
            if outcome.disk_full and len(tasks) > 1:
                raise OutputError("stopped because the disk is full; make room and run the same command again")


def _drafts(tasks: Sequence[Task]) -> list[Path]:
    """The temporary files of `write_atomic`. Those that last through our whole run were left by a killed one."""
    return [draft for folder in {task.target.parent for task in tasks} for draft in folder.glob(".readorder-*.tmp")]


def _remove(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
