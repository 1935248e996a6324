#!/usr/bin/env python3
"""Accuracy and seconds per page of our methods and of other tools, side by side, as Markdown tables.

    python benchmarks/compare.py DATA
    python benchmarks/compare.py DATA --methods layout,kraken --sources 'rasam1|peraire' --pages 5 --view bare

DATA holds bench.py and corpus/. The other tools are listed in requirements.txt; a missing one is reported as not run.
Every method gets the lines in memory, shuffled and renamed. Loading is timed apart from the pages.
"""

from __future__ import annotations

import argparse
import importlib
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
from time import perf_counter
from types import ModuleType
from typing import Any, NamedTuple

import baselines
from baselines import Prepare

from kraken_readorder import Order, Orderer, Page, ReadOrderError, Settings, formats
from kraken_readorder.evaluation import lines_sorted_at_once, order_blind
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.folds import fold_of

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


class Case(NamedTuple):
    view: str
    labelled: Labelled

    @property
    def key(self) -> tuple[str, str, str]:
        return self.view, self.labelled.source, self.labelled.row["name"]


class Result(NamedTuple):
    score: Any
    seconds: float


Results = dict[tuple[str, str, str], Result]


def ours(settings: Settings) -> Prepare:
    """Models load when a page first needs them, so order one that does. For paper, any few lines do."""
    orderer = Orderer(settings)
    (page,) = formats.load(NEEDS_LANGUAGE).pages()
    orderer.order(page.lines[:4] if settings.method == "paper" else page)
    return lambda page, _direction: partial(orderer.order, page)


def measure(bench: ModuleType, prepare: Prepare, labelled: Labelled) -> Result:
    seconds = 0.0

    def timed(page: Page) -> Order:
        nonlocal seconds
        call = prepare(page, labelled.row["direction"])
        start = perf_counter()
        order = call()
        seconds = perf_counter() - start
        return order

    order = order_blind(timed, labelled.page)
    return Result(bench.score(labelled.row, [list(map(int, stream.lines)) for stream in order.streams]), seconds)


def loaders(
    method: Settings | Callable[[], Prepare], cases: Sequence[Case], folds: Path | None
) -> Iterator[tuple[Callable[[], Prepare], Sequence[Case]]]:
    """How to load a method, and for which cases: once, or with the profile of each fold for the pages it left out."""
    if not isinstance(method, Settings):
        yield method, cases
        return
    by_fold = defaultdict(list)
    for case in cases:
        by_fold[fold_of(case.labelled) if folds and method.method != "paper" else None].append(case)
    for fold, held_out in by_fold.items():
        profile = folds / f"fold{fold}.npz" if folds and fold is not None else None
        yield partial(ours, replace(method, profile=profile)), held_out


def choose_cases(bench: ModuleType, options: argparse.Namespace) -> list[Case]:
    corpus = options.data / "corpus"
    names = {(source, row["name"]) for source, row in bench.load(corpus, options.sources, options.pages)}
    pages = [labelled for labelled in read_corpus(corpus) if (labelled.source, labelled.row["name"]) in names]
    cases = [Case("regions", labelled) for labelled in pages if labelled.page.regions]
    cases += [Case("bare", labelled.bare()) for labelled in pages]
    return [case for case in cases if options.view in (None, case.view)]


def choose_sample(cases: Sequence[Case], options: argparse.Namespace) -> list[Case]:
    """In one view: real pages of ordinary size, and pages of each generated English layout, evenly spaced."""
    groups = defaultdict(list)
    for case in cases:
        if case.view != (options.view or "bare"):
            continue
        if not case.labelled.generated and 20 <= len(case.labelled.page.lines) <= options.sample_max_lines:
            groups["real"].append(case)
        elif case.labelled.generated and case.labelled.source.endswith("-en"):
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
        for group in (source,) if source.startswith("made-") else (source, "REAL"):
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
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for line in lines:
        print("| " + " | ".join(text.ljust(width) for text, width in zip(line, widths)) + " |")


def cell(row: dict[str, Any] | None, count: int, rival: dict[str, Any] | None) -> str:
    if row is None:
        return "not run"
    streams = "-" if row["streams"] is None else f"{row['streams']:.1f}"
    text = f"{row['links']:.2f} / {row['pages']:.0f} / {streams}, {row['seconds']:.3g} s"
    if rival and rival is not row:
        text += f", {rival['seconds'] / row['seconds']:.1f} times as fast"
    return text + (f" ({row['count']} pages)" if row["count"] < count else "")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--methods", default=",".join([*OURS, *OTHERS]), help="default: %(default)s")
    add("--sources", default=".*", help="regular expression on source names")
    add("--pages", type=int, help="at most this many pages of each source")
    add("--view", choices=["regions", "bare"], help="default: both")
    add(
        "--folds",
        type=Path,
        help="folder of fold0.npz to fold3.npz; a real page gets the one that left it out",
    )
    add("--ablations", action="store_true", help="also vary the solver and the signals of the chosen methods")
    add("--kraken-max-lines", type=int, default=400, help="kraken skips pages with more in one region (%(default)s)")
    add("--sample-real", type=int, default=4, help="real pages in paper's sample (%(default)s)")
    add("--sample-made", type=int, default=1, help="pages of each generated English layout in it (%(default)s)")
    add("--sample-max-lines", type=int, default=80, help="most lines of a real page in it (%(default)s)")
    options = parser.parse_args()
    options.methods = options.methods.split(",")
    if unknown := set(options.methods) - {*OURS, *OTHERS}:
        parser.error(f"unknown methods: {', '.join(sorted(unknown))}")
    if not (options.data / "bench.py").is_file():
        parser.error(f"{options.data} holds no bench.py")
    return options


def main() -> None:
    options = parse_options()
    sys.path.insert(0, str(options.data))
    bench = importlib.import_module("bench")
    cases = choose_cases(bench, options)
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
            for load, some in loaders(method, chosen.get(name.split(",")[0], cases), options.folds):
                print(f"{name}: {len(some)} pages", file=sys.stderr)
                start = perf_counter()
                prepare = load()
                loading.setdefault(name, f"{perf_counter() - start:.2f} s")
                found |= {case.key: measure(bench, prepare, case.labelled) for case in some}
                del prepare  # so that two folds' models are never held at once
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
    print("Each real page is held out." if options.folds else "Without --folds, our model has seen the real pages.")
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
