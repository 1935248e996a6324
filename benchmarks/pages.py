"""The corpus's pages as the benchmarks use them: in a view, with their neighbours, and scored as bench.py does."""

from __future__ import annotations

import argparse
import importlib
import re
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from kraken_readorder import Order
from kraken_readorder.page import pages_around
from kraken_readorder.training.corpus import Labelled, read_corpus

REAL = "(?!made-|seg-).*"


class Case(NamedTuple):
    view: str
    labelled: Labelled
    context: list[list[str]]

    @property
    def key(self) -> tuple[str, str, str]:
        return self.view, self.labelled.source, self.labelled.row["name"]


def parser_for(description: str, sources: str = REAL) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder with bench.py and corpus/")
    parser.add_argument("--sources", default=sources, help="regular expression on source names (%(default)s)")
    parser.add_argument("--split", default="check", choices=["check", "train"], help="default: %(default)s")
    parser.add_argument("--pages", type=int, help="at most this many pages of each source")
    parser.add_argument("--view", choices=["regions", "bare"], help="default: both")
    return parser


def import_bench(data: Path) -> ModuleType:
    sys.path.insert(0, str(data))
    return importlib.import_module("bench")


def choose_cases(options: argparse.Namespace) -> list[Case]:
    """Generated pages have no split, and count as part of either."""
    sources, cases = defaultdict(list), []
    for page in read_corpus(options.data / "corpus"):
        if re.fullmatch(options.sources, page.source) and page.row.get("split") in (None, options.split):
            sources[page.source].append(page)
    for pages in sources.values():
        count = min(options.pages or len(pages), len(pages))
        for n in (n * len(pages) // count for n in range(count)):
            context = [page.texts for page in pages_around(pages, n)]
            cases += [Case("regions", pages[n], context)] * bool(pages[n].page.regions)
            cases.append(Case("bare", pages[n].bare(), context))
    return [case for case in cases if options.view in (None, case.view)]


def links(labelled: Labelled, order: Order) -> list[tuple[float, bool]]:
    """For each scored link of the truth: our confidence in what follows its first line, and whether we found it."""
    row, steps = labelled.row, {int(step.line): step for stream in order.streams for step in stream.steps}
    found = set(pairwise(line for line in steps if row["lines"][line]["role"] != "free"))
    true = (link for chain in row["streams"] for link in pairwise(chain["lines"]) if link[0] not in row["unsure"])
    return [(steps[link[0]].confidence, link in found) for link in true]
