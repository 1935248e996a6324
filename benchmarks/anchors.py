#!/usr/bin/env python3
"""Measure passages and anchors: given the true passages, and then from the lines alone.

    python benchmarks/anchors.py DATA

The real pages are the third of eutyches-lat7499 that training leaves out. Generated pages have other seeds.
"""

from __future__ import annotations

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

from kraken_readorder import Orderer
from kraken_readorder.page import DOUBTFUL_BELOW
from kraken_readorder.training.anchors.examples import SOURCE, Glossed, is_held_out, read_glossed
from kraken_readorder.training.anchors.generate import STYLES, glossed_page, read_prose
from kraken_readorder.training.anchors.measure import measure
from kraken_readorder.training.anchors.rearrange import with_notes_beside
from kraken_readorder.training.corpus import read_corpus

MEASURES = ("gloss line", "gloss word", "note whole", "note line")


def show_given_passages(sets: Mapping[str, Sequence[Glossed]]) -> None:
    print("| pages | measure | passages | right, % | mean confidence, % | not doubtful, % | of those right, % |")
    print("|---" * 7 + "|")
    for name, pages in sets.items():
        for what, results in sorted(measure(pages).items()):
            if what == "note whole":
                continue
            row = [100 * mean(right for right, _ in results)]
            if what in ("gloss word", "note line"):  # what the confidence speaks of
                sure = [right for right, confidence in results if confidence >= DOUBTFUL_BELOW]
                row += [100 * mean(c for _, c in results), 100 * len(sure) / len(results), 100 * mean(sure)]
            cells = [f"{value:.1f}" for value in row] + [""] * (4 - len(row))
            print(f"| {name} | {what} | {len(results)} | {' | '.join(cells)} |")


def show_from_lines(sets: Mapping[str, Sequence[Glossed]]) -> None:
    orderer = Orderer()
    print(f"| pages | {' | '.join(MEASURES)} |\n{'|---' * (1 + len(MEASURES))}|")
    for name, pages in sets.items():
        results = measure(pages, orders=(orderer.order(glossed.page, quick=True) for glossed in pages))
        cells = (f"{100 * mean(r for r, _ in results[what]):.1f}" if results[what] else "" for what in MEASURES)
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    real = [page for index, page in enumerate(read_glossed(args.data / "corpus")) if is_held_out(index)]
    prose = read_prose(args.data / "text")
    sets = {
        SOURCE: real,
        "the same, notes moved beside their lines": [with_notes_beside(p, -1 - n) for n, p in enumerate(real * 4)],
        **{f"generated, {style}": [glossed_page(prose, style, -n) for n in range(1000, 1100)] for style in STYLES},
    }
    show_given_passages(sets)
    print()
    with_regions = [labelled for labelled in read_corpus(args.data / "corpus") if labelled.source == SOURCE]
    held_out = (labelled.page for index, labelled in enumerate(with_regions) if is_held_out(index))
    show_from_lines(
        {
            f"{SOURCE}, regions": [glossed._replace(page=page) for glossed, page in zip(real, held_out, strict=True)],
            f"{SOURCE}, bare": real,
            **{name: pages for name, pages in sets.items() if "beside" in name},
        }
    )


if __name__ == "__main__":
    main()
