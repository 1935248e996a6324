"""Train the shipped anchor weights. DATA holds corpus/ and text/."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kraken_readorder.anchoring.scorer import WEIGHTS
from kraken_readorder.training.anchors.examples import Glossed, is_held_out, read_glossed
from kraken_readorder.training.anchors.fit_breaks import fit_breaks
from kraken_readorder.training.anchors.fit_glosses import fit_glosses
from kraken_readorder.training.anchors.fit_notes import fit_notes
from kraken_readorder.training.anchors.generate import glossed_page, read_prose
from kraken_readorder.training.anchors.rearrange import with_notes_beside

GENERATED = {"glosses": 300, "beside": 400, "drifting": 100, "footnotes": 150, "inset": 150}
"""Pages of each style. Their seeds count up from 0; measurements use negative ones."""
VARIANTS = 8
"""How often each real page is rearranged."""
REAL_WEIGHT = 7
"""How many generated passages a real one is worth."""


def generated_pages(text: Path) -> list[tuple[Glossed, float]]:
    prose = read_prose(text)
    return [(glossed_page(prose, style, seed), 1) for style, count in GENERATED.items() for seed in range(count)]


def real_pages(pages: Sequence[Glossed]) -> list[tuple[Glossed, float]]:
    variants = (with_notes_beside(page, n * VARIANTS + k) for n, page in enumerate(pages) for k in range(VARIANTS))
    return [*((page, REAL_WEIGHT) for page in pages), *((page, REAL_WEIGHT / VARIANTS) for page in variants)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    real = [page for index, page in enumerate(read_glossed(args.data / "corpus")) if not is_held_out(index)]
    pages = real_pages(real) + generated_pages(args.data / "text")
    weights = fit_glosses(pages, args.seed) | fit_notes(pages) | fit_breaks(pages)
    np.savez(args.output, **weights)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
