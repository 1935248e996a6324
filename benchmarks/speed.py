#!/usr/bin/env python3
"""Speed and memory of one process: each command and kraken's option from a cold start, and against kraken's order.

python benchmarks/speed.py DATA
"""

from __future__ import annotations

import argparse
import importlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from types import ModuleType

SAMPLE = Path(__file__).parent.parent / "sample_pages" / "gloss.xml"


def seconds(call: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = perf_counter()
        call()
        return perf_counter() - start

    return median(once() for _ in range(repeats))


def command(title: str, *arguments: object, repeats: int = 1, module: str = "kraken_readorder") -> None:
    peak = 0

    def run() -> None:
        nonlocal peak
        words = [sys.executable, "-m", module, *map(str, arguments)]
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {' '.join(words)}")
        peak = max(peak, usage.ru_maxrss)

    print(f"{title}: {seconds(run, repeats):.2f} s, {peak / 1024:.0f} MB", flush=True)


def tiled(row: dict, count: int) -> dict:
    """So many lines, from copies of a page laid side by side."""
    lines = [
        {**line, **{name: [[x + n * row["width"], y] for x, y in line[name]] for name in ("baseline", "polygon")}}
        for n in range(count // len(row["lines"]) + 1)
        for line in row["lines"]
    ]
    return {**row, "lines": lines[:count], "width": row["width"] * (count // len(row["lines"]) + 1)}


def sized_pages(bench: ModuleType, data: Path, scratch: Path, counts: Iterable[int]) -> dict[str, Path]:
    """A small page, and bare newspapers of so many lines."""
    newspaper = next(bench.load(data / "corpus", "reichsanzeiger", 1))[1]
    files = {"a small page": SAMPLE}
    for count in counts:
        files[f"{count:,} lines"] = scratch / f"{count}.xml"
        bench.write_input(tiled(newspaper, count), "bare", scratch / f"{count}.xml")
    return files


def in_python(files: dict[str, Path], out: Path) -> None:
    from kraken.containers import BaselineLine, Segmentation

    from kraken_readorder import Orderer, Settings, formats
    from kraken_readorder.hosts.kraken.segmentation import order_segmentation

    layout, default = Orderer(Settings(method="layout")), Orderer()
    default.order_file(SAMPLE, out)
    for name, file in files.items():
        (page,) = formats.load(file).pages()
        lines = [BaselineLine(id=a.id, baseline=a.baseline, boundary=a.polygon, text=a.text) for a in page.lines]
        segmentation = Segmentation("baselines", "page.png", "horizontal-lr", False, lines, {})
        calls = {
            "order": partial(default.order, page),
            "order by layout": partial(layout.order, page),
            "order_file by layout": partial(layout.order_file, file, out),
            "order_segmentation by layout": partial(order_segmentation, segmentation, layout),
        }
        print(f"{name}: " + ", ".join(f"{title} {seconds(call, 5):.3f} s" for title, call in calls.items()), flush=True)


def against_kraken(bench: ModuleType, data: Path, scratch: Path, every: int) -> None:
    import baselines

    from kraken_readorder import Orderer, Settings
    from kraken_readorder.training.corpus import read_corpus

    orderer, kraken = Orderer(Settings(method="layout")), baselines.kraken()
    orderer.order_file(SAMPLE, scratch / "out.xml")
    pages = [page for page in read_corpus(data / "corpus") if page.row.get("split") == "check"]
    ours = sum(seconds(partial(orderer.order, page.page)) for page in pages[::every])
    theirs = sum(seconds(kraken(page.page, page.direction, [])) for page in pages[::every])
    print(f"With regions, {len(pages[::every])} pages, ordering alone: {theirs / ours:.1f} times as fast as kraken")
    times = []
    for page in [page for page in pages if 100 <= len(page.page.lines) <= 400][::every]:
        bench.write_input(page.row, "bare", scratch / "in.xml")
        ours = seconds(partial(orderer.order_file, scratch / "in.xml", scratch / "out.xml"))
        times.append((seconds(kraken(page.bare().page, page.direction, [])), ours))
    total, ratios = sum(a for a, _ in times) / sum(b for _, b in times), [a / b for a, b in times]
    print(f"Bare, {len(times)} pages of 100 to 400 lines, with our reading and writing: {total:.0f} times as fast")
    print(f"    by page: median {median(ratios):.0f}, least {min(ratios):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--every", type=int, default=3, help="compare with kraken on every nth page (%(default)s)")
    options = parser.parse_args()
    sys.path.insert(0, str(options.data))
    bench = importlib.import_module("bench")
    with tempfile.TemporaryDirectory() as folder:
        scratch, out = Path(folder), Path(folder) / "out.xml"
        # A child's peak memory starts from its parent's, so these come before anything large is loaded.
        command("--help", "--help", repeats=5)
        files = sized_pages(bench, options.data, scratch, (1000, 10_000))
        for name, file in files.items():
            command(f"reorder, {name}", "reorder", file, "-o", out)
            command(f"reorder --method layout, {name}", "reorder", file, "-o", out, "--method", "layout", repeats=3)
            command(f"text, {name}", "text", out)
            command(f"restore, {name}", "restore", out, "-o", scratch / "back.xml")
            command(f"report, {name}", "report", out, "-o", scratch / "report")
            command(f"evaluate --method layout, {name}", "evaluate", out, "--method", "layout")
            kraken = ("-f", "page", "-i", file, out, "reorder", "--method", "layout")
            command(f"kraken reorder --method layout, {name}", *kraken, module="kraken.kraken")
        scan, recogniser = options.data / "ocr" / "print_page.png", options.data / "ocr" / "english_print.safetensors"
        for option in ((), ("--reading-order", "layout"), ("--reading-order", "semantic")):
            kraken = ("-i", scan, out, "-x", "binarize", "segment", "ocr", "-m", recogniser, *option)
            command(" ".join(("kraken binarize segment ocr", *option)), *kraken, module="kraken.kraken")
        in_python(files, out)
        against_kraken(bench, options.data, scratch, options.every)


if __name__ == "__main__":
    main()
