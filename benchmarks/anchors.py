#!/usr/bin/env python3
"""Measure anchors, given the true roles and passages.

    python benchmarks/anchors.py DATA

The real pages are the third of eutyches-lat7499 that training leaves out. Generated pages have other seeds.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from statistics import mean

from kraken_readorder.page import DOUBTFUL_BELOW
from kraken_readorder.training.anchors.examples import is_held_out, read_glossed
from kraken_readorder.training.anchors.generate import STYLES, glossed_page, read_prose
from kraken_readorder.training.anchors.measure import measure
from kraken_readorder.training.anchors.rearrange import with_notes_beside


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    real = [page for index, page in enumerate(read_glossed(args.data / "corpus")) if is_held_out(index)]
    prose = read_prose(args.data / "text")
    sets = {
        "eutyches-lat7499": real,
        "the same, notes moved beside their lines": [with_notes_beside(p, -1 - n) for n, p in enumerate(real * 4)],
        **{f"generated, {style}": [glossed_page(prose, style, -n) for n in range(1000, 1100)] for style in STYLES},
    }
    print("| pages | measure | passages | right, % | mean confidence, % | not doubtful, % | of those right, % |")
    print("|---" * 7 + "|")
    for name, pages in sets.items():
        for what, results in sorted(measure(pages).items()):
            row = [100 * mean(right for right, _ in results)]
            if what in ("gloss word", "note line"):  # what the confidence speaks of
                sure = [right for right, confidence in results if confidence >= DOUBTFUL_BELOW]
                row += [100 * mean(c for _, c in results), 100 * len(sure) / len(results), 100 * mean(sure)]
            cells = [f"{value:.1f}" for value in row] + [""] * (4 - len(row))
            print(f"| {name} | {what} | {len(results)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
