#!/usr/bin/env python3
"""Accuracy and seconds per page of our methods and of other tools, side by side, as Markdown tables.

    python benchmarks/compare.py DATA
    python benchmarks/compare.py DATA --methods layout,kraken --sources 'ligorio|charlottenburg' --pages 5 --view bare

DATA holds bench.py and corpus/. The other tools are listed in requirements.txt; a missing one is reported as not run.
Every method gets the lines in memory, shuffled and renamed. Loading is timed apart from the pages.
"""

from __future__ import annotations

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
from time import perf_counter
from types import ModuleType
from typing import Any, NamedTuple

import baselines
from baselines import Prepare
from pages import Case, choose_cases, import_bench, parser_for

from kraken_readorder import Order, Orderer, Page, ReadOrderError, Settings, formats
from kraken_readorder.evaluation import lines_sorted_at_once, order_blind

PAPER = Settings(method="paper")
OURS = {"default": Settings(), "layout": Settings(method="layout"), "paper": PAPER}
OTHERS = {"kraken": baselines.kraken, "paddlex": baselines.paddlex, "docling": baselines.docling}
ABLATIONS = {
    "default": {
        "greedy": Settings(solver="greedy"),
        "max-regret": Settings(solver="max-regret"),
    },
    "layout": {
        "greedy": Settings(method="layout", solver="greedy"),
        "max-regret": Settings(method="layout", solver="max-regret"),
    },
    "paper": {
        "greedy": replace(PAPER, solver="greedy"),
        "exact": replace(PAPER, solver="exact"),
        "causal only": replace(PAPER, next_sentence_weight=0),
        "next-sentence only": replace(PAPER, causal_weight=0, next_sentence_weight=1),
        "embedding only": replace(PAPER, causal_weight=0, next_sentence_weight=0, embedding_weight=1),
    },
}
NEEDS_LANGUAGE = Path(__file__).parent.parent / "sample_pages" / "gloss.xml"


class Result(NamedTuple):
    score: Any
    seconds: float


Results = dict[tuple[str, str, str], Result]


def ours(settings: Settings) -> Prepare:
    """Models load when a page first needs them, so order one that does. For paper, any few lines do."""
    orderer = Orderer(settings)
    (page,) = formats.load(NEEDS_LANGUAGE).pages()
    orderer.order(page.lines[:4] if settings.method == "paper" else page)
    return lambda page, _direction, context: partial(orderer.order, page, context=context)


def measure(bench: ModuleType, prepare: Prepare, case: Case) -> Result:
    seconds, labelled = 0.0, case.labelled

    def timed(page: Page) -> Order:
        nonlocal seconds
        call = prepare(page, labelled.row["direction"], case.context)
        start = perf_counter()
        order = call()
        seconds = perf_counter() - start
        return order

    order = order_blind(timed, labelled.page)
    return Result(bench.score(labelled.row, [list(map(int, stream.lines)) for stream in order.streams]), seconds)


def choose_sample(cases: Sequence[Case], options: argparse.Namespace) -> list[Case]:
    """In one view: real pages of ordinary size, and pages of each generated English layout, evenly spaced."""
    groups = defaultdict(list)
    for case in cases:
        if case.view != (options.view or "bare"):
            continue
        made = case.labelled.source.startswith("made-")
        if not made and 20 <= len(case.labelled.page.lines) <= options.sample_max_lines:
            groups["real"].append(case)
        elif made and case.labelled.source.endswith("-en"):
            groups[case.labelled.source].append(case)
    sample = []
    for name, group in groups.items():
        count = min(len(group), options.sample_real if name == "real" else options.sample_made)
        sample += [group[(2 * n + 1) * len(group) // (2 * count)] for n in range(count)]
    return sample


def summary(bench: ModuleType, results: Results) -> dict[str, dict[str, Any]]:
    """bench.py's figures by view and source, each with its number of pages and mean seconds a page."""
    linked = {key[:2] for key, result in results.items() if result.score.links}
    counted = {key: result for key, result in results.items() if key[:2] in linked}
    seconds = defaultdict(list)
    for (view, source, _), result in counted.items():
        for group in (
            (source,) if source.startswith("made-") else (source, "SEGMENTED" if source.startswith("seg-") else "REAL")
        ):
            seconds[f"{view} {group}"].append(result.seconds)
    rows = bench.summarise((view, source, result.score) for (view, source, _), result in counted.items())
    return {key: {**row, "count": len(seconds[key]), "seconds": mean(seconds[key])} for key, row in rows.items()}


def table(bench: ModuleType, title: str, results: dict[str, Results], keep: str = "", ratio_to: str = "") -> None:
    """One column a method, one row for each view and source whose name holds `keep`."""
    columns = {method: summary(bench, found) for method, found in results.items()}
    lines = [["", "pages", *columns]]
    for key in dict.fromkeys(key for column in columns.values() for key in column if keep in key):
        count = max(column[key]["count"] for column in columns.values() if key in column)
        rival = columns.get(ratio_to, {}).get(key)
        lines.append([key, str(count), *(cell(column.get(key), count, rival) for column in columns.values())])
    if len(lines) == 1:
        return
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for line in lines:
        print("| " + " | ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)) + " |")


def cell(row: dict[str, Any] | None, count: int, rival: dict[str, Any] | None) -> str:
    if row is None:
        return "not run"
    streams = "-" if row["streams"] is None else f"{row['streams']:.1f}"
    text = f"{row['links']:.2f} / {row['pages']:.0f} / {streams}, {row['seconds']:.3g} s"
    if rival and rival is not row:
        text += f", {rival['seconds'] / row['seconds']:.1f} times as fast"
    return text + (f" ({row['count']} pages)" if row["count"] < count else "")


def parse_options() -> argparse.Namespace:
    parser = parser_for(__doc__, ".*")
    add = parser.add_argument
    add("--methods", default=",".join([*OURS, *OTHERS]), help="default: %(default)s")
    add("--ablations", action="store_true", help="also vary the solver and the signals of the chosen methods")
    add("--kraken-max-lines", type=int, default=400, help="kraken skips pages with more in one region (%(default)s)")
    add("--sample-real", type=int, default=4, help="real pages in paper's sample (%(default)s)")
    add("--sample-made", type=int, default=1, help="pages of each generated English layout in it (%(default)s)")
    add("--sample-max-lines", type=int, default=80, help="most lines of a real page in it (%(default)s)")
    options = parser.parse_args()
    options.methods = options.methods.split(",")
    if unknown := set(options.methods) - {*OURS, *OTHERS}:
        parser.error(f"unknown methods: {', '.join(sorted(unknown))}")
    return options


def main() -> None:
    options = parse_options()
    bench, cases = import_bench(options.data), choose_cases(options)
    sample = choose_sample(cases, options)
    chosen = {
        "paper": sample,
        "kraken": [case for case in cases if lines_sorted_at_once(case.labelled.page) <= options.kraken_max_lines],
    }
    methods: dict[str, Settings | Callable[[], Prepare]] = {name: {**OURS, **OTHERS}[name] for name in options.methods}
    for name in options.methods if options.ablations else ():
        methods |= {f"{name}, {variant}": settings for variant, settings in ABLATIONS.get(name, {}).items()}

    results: dict[str, Results] = {}
    loading = {}
    for name, method in methods.items():
        found: Results = {}
        try:
            some = chosen.get(name.split(",")[0], cases)
            print(f"{name}: {len(some)} pages", file=sys.stderr)
            start = perf_counter()
            prepare = ours(method) if isinstance(method, Settings) else method()
            loading[name] = f"{perf_counter() - start:.2f} s"
            found = {case.key: measure(bench, prepare, case) for case in some}
        except (ImportError, ReadOrderError) as error:
            loading[name], found = f"not run: {error}", {}
        results[name] = found
    show(bench, options, results, sample)
    print("\n## Loading, with a first page for our methods\n")
    print("\n".join(f"- {name}: {words}" for name, words in loading.items()))


def show(bench: ModuleType, options: argparse.Namespace, results: dict[str, Results], sample: Sequence[Case]) -> None:
    def restricted(methods: dict[str, Results], keys: Any) -> dict[str, Results]:
        return {name: {key: found[key] for key in keys if key in found} for name, found in methods.items()}

    print("Each cell: links % / pages % / streams %, seconds a page. REAL is the mean of the real sources' accuracy.")
    everywhere = {name: found for name, found in results.items() if not name.startswith("paper")}
    table(bench, "All pages", everywhere)
    if results.get("kraken") and any(len(found) > len(results["kraken"]) for found in everywhere.values()):
        title = f"The pages that kraken ran on: at most {options.kraken_max_lines} lines sorted at once"
        table(bench, title, restricted(everywhere, results["kraken"]), keep="REAL")
    if "paper" in results:
        on_sample = restricted(results, [case.key for case in sample])
        table(bench, "The sample for paper, with speed relative to it", on_sample, ratio_to="paper")
        print("\nThe sample: " + ", ".join(f"{c.key[2]} ({len(c.labelled.page.lines)} lines)" for c in sample))


if __name__ == "__main__":
    main()
