"""How `reorder --method layout` scales: time and peak memory by number of pages and of jobs.

    python benchmarks/scale.py                                  5,000 and 50,000 pages, 1 and 2 jobs
    python benchmarks/scale.py --sizes 200 2000 --pages FOLDER  fewer, and made from your own pages

Run it on an idle machine. Memory is the resident memory of the command and its workers together.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice, product
from pathlib import Path
from typing import NamedTuple

import psutil

from kraken_readorder.batch.inputs import iter_pages

PAGES_PER_BOOK = 500


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def make_collection(pages: list[Path], size: int, folder: Path) -> None:
    """Books of `pages`, over and over. Repeats within a book are hard links, to spare the disk."""
    for number, page in enumerate(islice(cycle(pages), size)):
        book, leaf = divmod(number, PAGES_PER_BOOK)
        file = folder / f"book{book}" / f"{leaf}.xml"
        file.parent.mkdir(parents=True, exist_ok=True)
        if leaf < len(pages):
            shutil.copyfile(page, file)
        else:
            os.link(file.with_name(f"{leaf % len(pages)}.xml"), file)


def measure(source: Path, target: Path, jobs: int) -> Cost:
    arguments = ["reorder", source, "-o", target, "--method", "layout", "--jobs", str(jobs)]
    peak, started = 0, time.perf_counter()
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen([sys.executable, "-m", "kraken_readorder", *arguments], stderr=log) as command:
            while command.poll() is None:
                with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                    parent = psutil.Process(command.pid)
                    peak = max(peak, sum(process.memory_info().rss for process in (parent, *parent.children())))
                    command.wait(0.5)
        if command.returncode:
            log.seek(0)
            raise SystemExit(log.read().decode()[-2000:])
    return Cost(time.perf_counter() - started, peak / 2**20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--pages", type=Path, default=Path(__file__).parent.parent / "sample_pages")
    args = parser.parse_args()
    pages = [file for file, _ in iter_pages([args.pages])]

    costs: dict[tuple[int, int], Cost] = {}
    print(f"{'pages':>8}{'jobs':>6}{'seconds':>10}{'ms a page':>11}{'peak MB':>9}{'seconds to resume':>19}")
    for size, jobs in product(args.sizes, args.jobs):
        with tempfile.TemporaryDirectory() as scratch:
            source, target = Path(scratch, "in"), Path(scratch, "out")
            make_collection(pages, size, source)
            seconds, megabytes = costs[size, jobs] = measure(source, target, jobs)
            again = measure(source, target, jobs).seconds
        print(f"{size:8}{jobs:6}{seconds:10.1f}{1000 * seconds / size:11.1f}{megabytes:9.0f}{again:19.1f}", flush=True)

    print()
    small, few = args.sizes[0], args.jobs[0]
    for size, jobs in product(args.sizes[1:], args.jobs):
        cost, base = costs[size, jobs], costs[small, jobs]
        print(
            f"--jobs {jobs}: {size / small:g} times the pages take {cost.seconds / base.seconds:.2f} times as long "
            f"and {cost.megabytes / base.megabytes:.2f} times the memory"
        )
    for size, jobs in product(args.sizes, args.jobs[1:]):
        speed = costs[size, few].seconds / costs[size, jobs].seconds
        print(f"{size} pages: --jobs {jobs} is {speed:.2f} times as fast as --jobs {few}")


if __name__ == "__main__":
    main()
