#!/usr/bin/env python3
"""On real pages: whether confidence finds the errors, and what mirroring changes.

python benchmarks/soundness.py DATA
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import mean

from pages import choose_cases, links, parser_for

from kraken_readorder import Orderer, Page
from kraken_readorder.evaluation import order_blind
from kraken_readorder.page import Direction, Points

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


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--no-mirror", action="store_true", help="skip the mirrored pages")
    options, orderer = parser.parse_args(), Orderer()
    rights: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    judged: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for view, labelled, context in choose_cases(options):
        found = links(labelled, order_blind(partial(orderer.order, context=context), labelled.page))
        judged[view] += found
        rights[f"{view}: links"][labelled.source] += [right for _, right in found]
        if not options.no_mirror:
            other_way = partial(orderer.order, direction=OPPOSITE[labelled.direction], context=context)
            page = mirrored(labelled.page, redrawn=labelled.direction in ("ltr", "rtl"))
            found = links(labelled, order_blind(other_way, page))
            rights[f"{view}: links, mirrored"][labelled.source] += [right for _, right in found]

    for title, sources in sorted(rights.items()):
        print(f"{title}: {100 * mean(mean(values) for values in sources.values()):.2f}%")
    for view, found in judged.items():
        wrong = [not right for _, right in sorted(found, key=lambda link: link[0])]
        print(f"{view}: the least sure 5% of links hold {sum(wrong[: len(wrong) // 20])} of {sum(wrong)} wrong ones")
        for low, high in pairwise((0, 0.8, 0.95, 0.99, 1.1)):
            if part := [link for link in found if low <= link[0] < high]:
                stated, right = (100 * mean(values) for values in zip(*part, strict=True))
                print(f"  {len(part)} links from {low}: confidence {stated:.2f}%, right {right:.2f}%")


if __name__ == "__main__":
    main()
