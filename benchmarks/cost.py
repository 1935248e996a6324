#!/usr/bin/env python3
"""The CPU time and memory of `reorder` with the default method, against `--method layout`, start-up included.

python benchmarks/cost.py DATA --view bare --pages 15
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import REAL, import_bench, parser_for


def cost(source: Path, target: Path, method: str) -> tuple[float, int]:
    """CPU seconds and peak megabytes. A small process starts the command, since a child inherits its parent's peak."""
    shutil.rmtree(target, ignore_errors=True)
    words = [
        sys.executable,
        "-m",
        "kraken_readorder",
        "reorder",
        source,
        "-o",
        target,
        "--method",
        method,
        "--jobs",
        "1",
    ]
    watcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    seconds, peak = subprocess.check_output([sys.executable, "-c", watcher, *map(os.fspath, words)]).split()
    return float(seconds), int(peak) // 1024


def main() -> None:
    options = parser_for(__doc__, REAL).parse_args()
    bench = import_bench(options.data)
    pages = list(bench.load(options.data / "corpus", options.sources, options.pages, options.split))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, some in (("one", pages[:1]), ("all", pages)):
            for n, (source, page) in enumerate(some):
                (scratch / name / source).mkdir(parents=True, exist_ok=True)
                bench.write_input(page, options.view or "bare", scratch / name / source / f"{n:05}.xml")
            (default, peak), (layout, layout_peak) = (
                min(cost(scratch / name, scratch / "out", method) for _ in range(2))
                for method in ("semantic", "layout")
            )
            print(
                f"{len(some)} pages: default {default:.2f} s, {peak} MB; layout {layout:.2f} s, {layout_peak} MB;"
                f" ratio {default / layout:.2f}"
            )


if __name__ == "__main__":
    main()
