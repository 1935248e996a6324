#!/usr/bin/env python3
"""On the real pages: how right the roles are, whether confidence finds the errors, and what mirroring changes.

python benchmarks/soundness.py DATA --folds FOLDS [--method semantic]
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean

from kraken_readorder import Order, Orderer, Page, Settings
from kraken_readorder.evaluation import order_blind
from kraken_readorder.page import Direction, Points
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.folds import FOLDS, fold_of

OPPOSITE: dict[Direction | None, Direction] = {"ltr": "rtl", "rtl": "ltr", "ttb-rtl": "ttb-ltr", "ttb-ltr": "ttb-rtl"}


def mirrored(page: Page, redrawn: bool) -> Page:
    """`redrawn`: level baselines still run from left to right, as segmenters draw them in any script."""

    def flipped(points: Points) -> Points:
        return [(page.width - x, y) for x, y in points]

    lines = [
        replace(line, baseline=flipped(line.baseline)[:: -1 if redrawn else 1], polygon=flipped(line.polygon))
        for line in page.lines
    ]
    return replace(page, lines=lines, regions=[replace(a, polygon=flipped(a.polygon)) for a in page.regions])


def links(labelled: Labelled, order: Order) -> list[tuple[float, bool]]:
    """For each scored link of the truth: our confidence in what follows its first line, and whether we found it."""
    steps = [step for stream in order.streams for step in stream.steps]
    found = set(pairwise(step.line for step in steps if labelled.row["lines"][int(step.line)]["role"] != "free"))
    confidence = {step.line: step.confidence for step in steps}
    true = (link for chain in labelled.chains for link in pairwise(chain.lines) if link[0] not in labelled.unsure)
    return [(confidence[link[0]], link in found) for link in true]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--folds", type=Path, required=True, help="folder of fold0.npz to fold3.npz")
    parser.add_argument("--method", default="layout", help="default: %(default)s")
    parser.add_argument("--no-mirror", action="store_true", help="skip the mirrored pages")
    options = parser.parse_args()
    pages = [page for page in read_corpus(options.data / "corpus") if not page.generated]
    rights: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    judged: list[tuple[float, bool]] = []
    for fold in range(len(FOLDS)):
        orderer = Orderer(Settings(method=options.method, profile=options.folds / f"fold{fold}.npz"))
        for whole in (page for page in pages if fold_of(page) == fold):
            for view, labelled in (("regions", whole), ("bare", whole.bare())):
                order = order_blind(orderer.order, labelled.page)
                judged += (found := links(labelled, order))
                rights[f"{view}: links"][whole.source] += [right for _, right in found]
                rights[f"{view}: lines rightly called main text or not"][whole.source] += [
                    (stream.role == "main") == (whole.kinds[line] == "main")
                    for stream in order.streams
                    for line in stream.lines
                ]
                if not options.no_mirror:
                    level = whole.direction in ("ltr", "rtl")
                    other_way = partial(orderer.order, direction=OPPOSITE[whole.direction])
                    for name, redrawn in (("mirrored", False), ("mirrored and redrawn", level)):
                        found = links(labelled, order_blind(other_way, mirrored(labelled.page, redrawn)))
                        rights[f"{view}: links, {name}"][whole.source] += [right for _, right in found]

    for title, sources in sorted(rights.items()):
        print(f"{title}: {100 * mean(mean(values) for values in sources.values()):.2f}%")
    wrong = [not right for _, right in sorted(judged, key=lambda link: link[0])]
    print(f"The least sure 5% of links hold {sum(wrong[: len(wrong) // 20]) / sum(wrong):.0%} of the wrong ones.")


if __name__ == "__main__":
    main()
