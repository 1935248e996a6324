#!/usr/bin/env python3
"""The share of ordering in the CPU time of `kraken segment ocr --reading-order`.

    python benchmarks/kraken_share.py DATA --method semantic --pages 3

Two runs of kraken differ by more than ordering takes, so our part is timed within one: imports, set-up and all that
follows recognition, less the serializing that kraken would do anyway. The first page bears the start-up of both.
"""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any


class Stopwatch:
    """`laps` has, for each page, the CPU seconds of the whole process and of our part so far."""

    def __init__(self) -> None:
        self.ours, self.laps = 0.0, []

    def counting(self, function: Callable[..., Any], sign: int = 1, ends_page: bool = False) -> Callable[..., Any]:
        @wraps(function)
        def counted(*arguments: Any, **keywords: Any) -> Any:
            started = time.process_time()
            result = function(*arguments, **keywords)
            self.ours += sign * (time.process_time() - started)
            self.laps += [(time.process_time(), self.ours)] * ends_page
            return result

        return counted


def attach(watch: Stopwatch) -> None:
    from kraken_readorder.hosts.kraken import pipeline, stages

    pipeline.Orderer.check = watch.counting(pipeline.Orderer.check)
    stages.OrderingStages._write = watch.counting(stages.OrderingStages._write, ends_page=True)
    stages.serialize = watch.counting(stages.serialize, sign=-1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder with ocr/")
    parser.add_argument("--method", choices=["semantic", "layout"], default="semantic")
    parser.add_argument("--pages", type=int, default=3)
    options = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    import kraken.serialization  # noqa: F401  (which our stages import, and kraken would too)
    from kraken.kraken import cli

    watch = Stopwatch()
    watch.counting(attach)(watch)
    scan, recogniser = options.data / "ocr" / "print_page.png", options.data / "ocr" / "english_print.safetensors"
    with tempfile.TemporaryDirectory() as folder:
        pairs = (word for n in range(options.pages) for word in ("-i", scan, Path(folder, f"{n}.xml")))
        words = [*pairs, "-x", "segment", "-bl", "ocr", "-m", recogniser, "--reading-order", options.method]
        cli(list(map(str, words)), standalone_mode=False)
    (total, ours), (last_total, last_ours) = watch.laps[0], watch.laps[-1]
    spans = {"first page": (total, ours, 1), "further pages": (last_total - total, last_ours - ours, options.pages - 1)}
    for title, (both, own, count) in spans.items():
        if count:
            kraken_alone = both - own
            print(
                f"{title}: kraken {kraken_alone / count:.2f} s, ordering {own / count:.3f} s, {own / kraken_alone:.1%}"
            )


if __name__ == "__main__":
    main()
