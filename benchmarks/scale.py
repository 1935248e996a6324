#!/usr/bin/env python3
"""How `reorder` and the commands that read its output scale: CPU time and peak memory by the number of pages.

    python benchmarks/scale.py DATA                                    5,000 and 50,000 pages
    python benchmarks/scale.py DATA --sizes 200 2000 --jobs 1 2        fewer, and the gain from a second core

The collection repeats two pages of each source, of at most --lines lines. Memory is that of the command and its workers
together. Only the gain from more jobs is by the clock, and needs an idle machine.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import chdir
from itertools import product
from pathlib import Path

from books import collection, corpus_pages
from meter import READORDER, Cost, cost_of
from pages import parser_for

from kraken_readorder import formats

READERS = {"text": "text ordered", "export": "export ordered -o edition.xml", "restore": "restore ordered --in-place"}


def runs(methods: list[str], jobs: list[int], readers: list[str]) -> Iterator[tuple[str, Cost]]:
    """In a folder that holds `pages`."""
    for n, (method, count) in enumerate(product(methods, jobs)):
        words = ("reorder", "pages", "-o", f"ordered{n or ''}", "--method", method, "--jobs", count)
        yield f"{method}, --jobs {count}", cost_of(*READORDER, *words)
        if count == jobs[0]:
            yield f"{method}, resumed", cost_of(*READORDER, *words)
    for name in readers:
        yield name, cost_of(*READORDER, *READERS[name].split())


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--methods", nargs="+", choices=["layout", "semantic"], default=["layout", "semantic"])
    parser.add_argument("--jobs", type=int, nargs="+", default=[1])
    parser.add_argument("--readers", nargs="*", choices=READERS, default=[], help="commands to run on the output")
    parser.add_argument("--lines", type=int, default=100_000, help="leave out larger pages, for a quicker run")
    parser.set_defaults(pages=2)
    options = parser.parse_args()

    first: dict[str, Cost] = {}
    with tempfile.TemporaryDirectory() as originals:
        pages = corpus_pages(options, Path(originals, "pages"))
        lines = {page: len(formats.load(page).line_texts()) for page in pages}
        pages = [page for page in pages if lines[page] <= options.lines]
        print(f"{len(pages)} different pages, of {sum(map(lines.get, pages)) / len(pages):.0f} lines on average\n")
        print("| pages | run | CPU time, peak memory | CPU ms a page | seconds | memory against the fewest pages |")
        print("|---" * 6 + "|")
        for size in options.sizes:
            with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
                collection(pages, size, Path("pages"))
                for title, cost in runs(options.methods, options.jobs, options.readers):
                    each, growth = cost.cpu_seconds / size, cost.megabytes / first.setdefault(title, cost).megabytes
                    row = f"| {size:,} | {title} | {cost} | {1000 * each:.1f} | {cost.seconds:.1f} | {growth:.2f} |"
                    print(row, flush=True)


if __name__ == "__main__":
    main()
