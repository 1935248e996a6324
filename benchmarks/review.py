"""How fast the review desk is in a real browser. Needs Chromium, and ../shared for the pages.

    python benchmarks/review.py                  decisions, and opening on 50,000 pages
    python benchmarks/review.py --pages 2000     a smaller book

Run it on an idle machine. A decision is timed from its key to the second frame after the page was saved and redrawn.
"""

from __future__ import annotations

import argparse
import importlib
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from books import repeated
from meter import READORDER, cost_of
from pages import REAL, import_bench

from kraken_readorder import files
from kraken_readorder.batch.journal import Journal, Summary, note_saved

ROOT = Path(__file__).parent.parent
READING_SECONDS = 1.5
"""The pause before each decision, in which a person would look at the line."""

TIMED_KEY = """
const [key, done] = arguments, started = performance.now();
new MutationObserver((_, observer) => {
  if (document.body.ariaBusy === "true") return;
  observer.disconnect();
  requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() - started)));
}).observe(document.body, { attributes: true });
document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
"""


def reorder(source: Path, target: Path, method: str) -> None:
    cost_of(*READORDER, "reorder", source, "-o", target, "--method", method, "--jobs", 1)


def time_decisions(browsing: Any, browser: Any, folder: Path, name: str, count: int) -> list[float]:
    """Milliseconds. Links are accepted and streams ended in turn, at lines spread over the page."""
    times = []
    with browsing.running_desk(folder) as desk:
        browser.open(desk.address, name)
        for n in range(count):
            select = (
                "const { sequence } = view.page; view.select([sequence[Math.floor(arguments[0] * sequence.length)]])"
            )
            browser.execute_script(select, (n + 0.5) / count)
            time.sleep(READING_SECONDS)
            times.append(browser.execute_async_script(TIMED_KEY, "e" if n % 2 else "Enter"))
            if problem := browser.one("#problem").text:
                raise SystemExit(problem)
    return times


def make_book(ordered: Path, size: int, folder: Path) -> None:
    """Copies of a few ordered pages, with the receipts that `reorder` would have left."""
    originals = {path: files.open_file(path) for path in sorted(ordered.glob("bees*.xml"))}
    summaries = {path: Summary.of(file.data, file.orders, file.reviews) for path, file in originals.items()}
    journal = Journal(folder)
    for file, original in repeated(list(originals), size, folder):
        note_saved(journal, file.relative_to(folder).as_posix(), originals[original].data, summaries[original])


def time_opening(browsing: Any, browser: Any, folder: Path) -> tuple[float, float]:
    """Seconds from the command until the queue is on the screen, and from there until its first page is."""
    started = time.perf_counter()
    with browsing.running_desk(folder) as desk:
        browser.open(desk.address)
        listed = time.perf_counter()
        browser.press(" ")
        return listed - started, time.perf_counter() - listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--pages", type=int, default=50_000)
    parser.add_argument("--decisions", type=int, default=20)
    parser.add_argument("--method", choices=["semantic", "layout"], default="semantic")
    options = parser.parse_args()
    sys.path.append(str(ROOT / "tests" / "review"))
    bench, browsing = import_bench(options.shared), importlib.import_module("browser")
    rows = list(bench.load(options.shared / "corpus", REAL))
    chosen = {
        "200 lines": min(rows, key=lambda pair: abs(len(pair[1]["lines"]) - 200)),
        "largest page": max(rows, key=lambda pair: len(pair[1]["lines"])),
    }
    with tempfile.TemporaryDirectory() as scratch, browsing.Browser() as browser:
        for title, (source, row) in chosen.items():
            (folder := Path(scratch, title)).mkdir()
            bench.write_input(row, "regions", folder / "page.xml")
            reorder(folder, folder / "ordered", options.method)
            times = time_decisions(browsing, browser, folder / "ordered", "page.xml", options.decisions)
            print(
                f"{title} ({source}, {len(row['lines'])}): median {median(times):.0f} ms, slowest {max(times):.0f} ms"
            )
        reorder(ROOT / "sample_pages" / "book", Path(scratch, "ordered"), options.method)
        make_book(Path(scratch, "ordered"), options.pages, Path(scratch, "book"))
        queue, page = time_opening(browsing, browser, Path(scratch, "book"))
        print(f"{options.pages:,} pages: the queue after {queue:.1f} s, its first page {page:.1f} s later")


if __name__ == "__main__":
    main()
