#!/usr/bin/env python3
"""Measure what cutting notes and anchoring them adds to the CPU time of ordering a file.

    python benchmarks/anchors_share.py DATA --pages 10

It orders by layout, which is the fastest method and so gives the largest share.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from pages import import_bench, parser_for

from kraken_readorder import Orderer, Settings, anchoring


def main() -> None:
    options = parser_for(__doc__).parse_args()
    bench, orderer, spent = import_bench(options.data), Orderer(Settings(method="layout")), []

    def timed(step: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **keywords: Any) -> Any:
            started, result = time.process_time(), step(*arguments, **keywords)
            spent.append(time.process_time() - started)
            return result

        return run

    totals: dict[str, tuple[float, float]] = {}
    steps = {name: timed(getattr(anchoring, name)) for name in anchoring.__all__}
    with tempfile.TemporaryDirectory() as folder, patch.multiple(anchoring, **steps):
        for n, (source, row) in enumerate(
            bench.load(options.data / "corpus", options.sources, options.pages, options.split)
        ):
            bench.write_input(row, options.view or ("regions", "bare")[n % 2], file := Path(folder, f"{n}.xml"))
            spent.clear()
            started = time.process_time()
            orderer.order_file(file, file.with_suffix(".out"))
            if n:  # The first page loads the weights.
                own, whole = totals.get(source, (0, 0))
                totals[source] = own + sum(spent), whole + time.process_time() - started
    totals["all"] = sum(own for own, _ in totals.values()), sum(whole for _, whole in totals.values())
    print("| source | added, % |\n|---|---|")
    for source, (own, whole) in totals.items():
        print(f"| {source} | {100 * own / (whole - own):.1f} |")


if __name__ == "__main__":
    main()
