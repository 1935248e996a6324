"""What a run tells its user, all on stderr: errors and notes by page, progress with time left, and the summary."""

from __future__ import annotations

import signal
import sys
import time
from collections import Counter
from datetime import timedelta
from typing import TYPE_CHECKING

from kraken_readorder.batch.job import Outcome
from kraken_readorder.cli import complain, note

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

SECONDS_BETWEEN_LOG_LINES = 30


class Progress:
    """A bar on a terminal, and a line now and then in a log.

    As a context manager it ends with the summary, however the run ends. `labels` says what the summary counts:
    written="ordered", failed="failed" gives "3 ordered, 0 failed."
    """

    def __init__(self, total: int, **labels: str) -> None:
        self.total = total
        self.labels = labels
        self.counts: Counter[str] = Counter()
        self._bar: Bar | None = None
        self._started = self._logged = time.monotonic()

    def __enter__(self) -> Progress:
        # `kill`, and a cluster's time limit, end a run as Ctrl-C does.
        self._on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
        if self.total > 1 and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, TextColumn
            from rich.progress import Progress as Bar

            columns = BarColumn(), TextColumn("{task.description}")
            self._bar = Bar(
                *columns, console=Console(stderr=True, soft_wrap=True), transient=True, refresh_per_second=2
            )
            self._row = self._bar.add_task(self.status(), total=self.total)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
        signal.signal(signal.SIGTERM, self._on_terminate)
        if self.done and not self.total == self.counts["failed"] == 1:  # there, the error has said it all
            print(self.summary(), file=sys.stderr)

    @property
    def done(self) -> int:
        return self.counts["written"] + self.counts["skipped"] + self.counts["failed"]

    def add(self, outcome: Outcome) -> None:
        self.counts[outcome.status] += 1
        self.counts["replaced"] += outcome.replaced
        self.counts["doubtful"] += bool(
            outcome.receipt and outcome.receipt.summary and outcome.receipt.summary.doubtful
        )
        for message in outcome.messages:
            (complain if outcome.status == "failed" else note)(message)
        if self.done == self.counts["skipped"]:  # the pages that a resumed run passes over say nothing of its pace
            self._started = time.monotonic()
        if self._bar:
            self._bar.update(self._row, completed=self.done, description=self.status())
        elif time.monotonic() - self._logged >= SECONDS_BETWEEN_LOG_LINES and self.done < self.total:
            self._logged = time.monotonic()
            print(self.status(), file=sys.stderr, flush=True)

    def status(self) -> str:
        status = f"{self.done:,} of {self.total:,} pages"
        if worked := self.done - self.counts["skipped"]:
            seconds = (time.monotonic() - self._started) / worked * (self.total - self.done)
            status += f", {timedelta(seconds=round(seconds))} left"
        return status

    def summary(self) -> str:
        parts = [f"{self.counts[key]:,} {label}" for key, label in self.labels.items()]
        if self.done < self.total:
            parts.append(f"{self.total - self.done:,} not reached")
        summary = ", ".join(parts) + "."
        if replaced := self.counts["replaced"]:
            plural = "s" if replaced > 1 else ""
            summary += f" Replaced {replaced:,} existing ReadingOrder{plural}, which 'restore' puts back."
        return summary
