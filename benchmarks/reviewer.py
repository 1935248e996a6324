"""The work of making the check split right at the review desk, beside the line moves that kraken's order would need.

    python benchmarks/reviewer.py                    the real pages of the check split; needs kraken and ../shared
    python benchmarks/reviewer.py --pages 5 --method layout

A simulated reviewer answers the queue's links from the truth, one decision each. Pages that are still wrong then are
read, and their first wrong link is corrected until none is left. Kraken's order is mended by moving single lines. Both
may leave wrong the hundredth of the pages that would cost them most. Reading a page is not counted for either.
"""

from __future__ import annotations

import argparse
import importlib
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from kraken_readorder import Line, Order, Orderer, Page, Region, Settings
from kraken_readorder.decisions import Review, successors
from kraken_readorder.evaluation import lines_sorted_at_once, order_blind
from kraken_readorder.kraken_baseline import kraken_order
from kraken_readorder.page import pages_around
from kraken_readorder.review.actions import Link
from kraken_readorder.review.doubts import doubts_of
from kraken_readorder.review.solving import PageSolver

Row = dict[str, Any]


class Truth:
    """A corpus row's links, between line ids that are the lines' indices."""

    def __init__(self, row: Row) -> None:
        self.chains = [list(map(str, stream["lines"])) for stream in row["streams"]]
        unsure = set(map(str, row["unsure"]))
        self.links = {line: to for chain in self.chains for line, to in pairwise(chain) if line not in unsure}
        self.free = {str(n) for n, line in enumerate(row["lines"]) if line["role"] == "free"}

    def missed(self, order: Order) -> list[str]:
        """The lines that the wrong line follows, in the true order."""
        found = dict(pairwise(line for line in order.lines if line not in self.free))
        return [line for line, to in self.links.items() if found.get(line) != to]

    def answer(self, line: str, order: Order) -> str | None:
        """What follows the line. Where the truth is silent it is what stands, unless that belongs elsewhere."""
        if line in self.missed(order):
            return self.links[line]
        standing = successors(order)[line]
        stolen = line not in self.free and line not in self.links and standing in self.links.values()
        return None if stolen else standing

    def line_moves(self, order: Order) -> int:
        """The lines outside a longest right subsequence. Chains keep the sequence in which they mostly stand."""
        if not self.missed(order):
            return 0
        place = {line: n for n, line in enumerate(order.lines) if line not in self.free}
        runs = [[line] for line in place if line not in self.links.values()]
        for run in runs:
            while run[-1] in self.links:
                run.append(self.links[run[-1]])
        tails: list[int] = []
        for run in sorted(runs, key=lambda run: median(map(place.__getitem__, run))):
            for line in run:
                at = bisect_left(tails, place[line])
                tails[at : at + 1] = [place[line]]
        return len(place) - len(tails)


class Work(NamedTuple):
    """On one page. `found` counts the corrections after the queue, and is infinite if they never end."""

    right_before: bool
    accepted: int
    changed: int
    found: float
    kraken_moves: int


def page_of(row: Row, view: str) -> Page:
    typed = view == "regions"
    regions = [Region(f"r{n}", region["type"], region["polygon"]) for n, region in enumerate(row["regions"]) if typed]
    lines = [
        Line(str(n), line["text"], line["baseline"], line["polygon"], region if typed else None, line["type"] * typed)
        for n, line in enumerate(row["lines"])
        for region in [None if line["region"] is None else f"r{line['region']}"]
    ]
    return Page(lines, regions, width=row["width"], height=row["height"])


def review(orderer: Orderer, page: Page, truth: Truth, context: Sequence[Page]) -> Work:
    order = order_blind(partial(orderer.order, context=context), page)
    kraken_moves = truth.line_moves(order_blind(partial(kraken_order, direction=order.direction), page))
    solver, decided = PageSolver(orderer, page, context), Review()
    right_before, answers = not truth.missed(order), []
    while links := [doubt.line for doubt in doubts_of(page, order, decided) if doubt.about == "link"]:
        to = truth.answer(links[0], order)
        answers.append(to == successors(order)[links[0]])
        order, decided = solver.act(Link(links[0], to), order, decided)
        if len(answers) > 2 * len(page.lines):
            break
    found = 0.0
    while (missed := truth.missed(order)) and found < float("inf"):
        order, decided = solver.act(Link(missed[0], truth.links[missed[0]]), order, decided)
        found = found + 1 if found < len(page.lines) else float("inf")
    return Work(right_before, sum(answers), answers.count(False), found, kraken_moves)


def review_all(books: dict[str, list[Row]], view: str, options: argparse.Namespace) -> Iterator[Work]:
    orderer = Orderer(Settings(method=options.method))
    for rows in books.values():
        pages = [page_of(row, view) for row in rows]
        for n, (row, page) in enumerate(zip(rows, pages, strict=True)):
            if (view == "bare" or row["regions"]) and lines_sorted_at_once(page) <= options.kraken_max_lines:
                context = pages_around(pages, n)
                yield review(orderer, page, Truth(row), context)


def show(view: str, works: list[Work], total: int) -> None:
    count, kept = len(works), len(works) - len(works) // 100
    accepted, changed = sum(work.accepted for work in works), sum(work.changed for work in works)
    found = sum(sorted(work.found for work in works)[:kept])
    moves = sum(sorted(work.kraken_moves for work in works)[:kept])
    print(f"{view}: {count} of {total} pages (the others have no regions, or too many lines for kraken)")
    print(f"  pages right: {sum(work.right_before for work in works) / count:.1%} at first, ", end="")
    print(f"{sum(not work.found for work in works) / count:.1%} after the queue; ", end="")
    print(f"kraken {sum(not work.kraken_moves for work in works) / count:.1%}")
    print(
        f"  to 99% of the pages: {accepted} accepted and {changed} changed in the queue, {found:.0f} found by reading"
    )
    ratios = (f"{decisions / max(moves, 1):.3f}" for decisions in (accepted + changed + found, changed + found))
    print("  kraken: {} line moves; decisions to a move: {}, or {} without the accepted".format(moves, *ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path(__file__).parent.parent.parent / "shared")
    parser.add_argument("--only", default="(?!made-|seg-).*", help="regular expression on source names")
    parser.add_argument("--pages", type=int, help="at most this many pages of each source")
    parser.add_argument("--views", nargs="+", choices=["regions", "bare"], default=["regions", "bare"])
    parser.add_argument("--method", choices=["semantic", "layout"], default="semantic")
    parser.add_argument("--kraken-max-lines", type=int, default=400, help="its time grows with the cube of the lines")
    options = parser.parse_args()
    sys.path.append(str(options.shared))
    books: dict[str, list[Row]] = {}
    for source, row in importlib.import_module("bench").load(
        options.shared / "corpus", options.only, options.pages, "check"
    ):
        books.setdefault(source, []).append(row)
    for view in options.views:
        show(view, list(review_all(books, view, options)), sum(map(len, books.values())))


if __name__ == "__main__":
    main()
