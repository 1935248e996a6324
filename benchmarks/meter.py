"""What a command costs: the CPU time and peak memory of all its processes together."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from kraken_readorder.batch.worker import ONE_THREAD

READORDER = (sys.executable, "-m", "kraken_readorder")
SECONDS_BETWEEN_SAMPLES = 0.02, 1.0
"""The least and the most. Memory is sampled less often the longer a command has run."""


class Cost(NamedTuple):
    cpu_seconds: float
    megabytes: float
    seconds: float
    """By the clock."""

    def __str__(self) -> str:
        return f"{self.cpu_seconds:.2f} s, {self.megabytes:,.0f} MB"


def cost_of(*words: object, servers: Sequence[psutil.Process] = (), **keywords: Any) -> Cost:
    """Run a command on one thread. `servers` work for it, and so count too. `keywords` are those of `Popen`."""
    keywords["env"] = {**os.environ, **ONE_THREAD, **keywords.get("env", {})}
    least, most = SECONDS_BETWEEN_SAMPLES
    peak, started, cpu_before = 0.0, time.perf_counter(), _ended_cpu(os.times()) + cpu_of(servers)
    with tempfile.TemporaryFile() as log:
        with psutil.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=log, **keywords) as command:
            while command.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, memory_of([command, *servers]))
                time.sleep(min(max((time.perf_counter() - started) / 200, least), most))
        if command.returncode:
            log.seek(0)
            raise SystemExit(f"failed: {' '.join(map(str, words))}\n{log.read().decode()[-2000:]}")
    return Cost(_ended_cpu(os.times()) + cpu_of(servers) - cpu_before, peak, time.perf_counter() - started)


def cpu_of(servers: Iterable[psutil.Process]) -> float:
    """What these processes and their children have used so far."""
    return sum(used.user + used.system + _ended_cpu(used) for used in map(psutil.Process.cpu_times, _families(servers)))


def memory_of(processes: Iterable[psutil.Process]) -> float:
    """The resident megabytes of these processes and their children."""
    return sum(process.memory_info().rss for process in _families(processes)) / 2**20


def _families(parents: Iterable[psutil.Process]) -> list[psutil.Process]:
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def _ended_cpu(times: Any) -> float:
    return times.children_user + times.children_system


def seconds(call: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """What a call takes in this process."""
    started = clock()
    call()
    return clock() - started


class Table:
    """A row of costs for each interface, on one page, a book and ten times that book. The first row is the unit."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes, self._unit = sizes, None
        heads = [f"{size:,} page{'s' * (size > 1)}" for size in sizes]
        print(f"| CPU time, peak memory | {' | '.join(heads)} | ms a further page | ratio |\n" + "|---" * 6 + "|")

    def add(self, title: str, costs: Sequence[Cost]) -> None:
        """The ratio is that of the largest size's CPU time to the first row's."""
        *_, book, largest = (cost.cpu_seconds for cost in costs)
        self._unit = self._unit or largest
        further = 1000 * (largest - book) / (self.sizes[-1] - self.sizes[-2])
        cells = " | ".join(map(str, costs))
        print(f"| {title} | {cells} | {further:.1f} | {largest / self._unit:.2f} |", flush=True)
