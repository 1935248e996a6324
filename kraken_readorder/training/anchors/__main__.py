"""Train the shipped anchor weights. DATA holds corpus/ and text/."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kraken_readorder.anchoring.scorer import WEIGHTS
from kraken_readorder.training.anchors.examples import Glossed, is_held_out, read_glossed
from kraken_readorder.training.anchors.fit import Example, examples, fit
from kraken_readorder.training.anchors.generate import glossed_page, read_prose
from kraken_readorder.training.anchors.rearrange import with_notes_beside

GENERATED = {"glosses": 300, "beside": 500, "drifting": 200, "footnotes": 200, "inset": 60}
"""Pages of each style. Their seeds count up from 0; measurements use negative ones."""
VARIANTS = 8
"""How often each real page is rearranged."""
REAL_WEIGHT = 7
"""How many generated passages a real one is worth."""


def generated_examples(text: Path) -> list[Example]:
    prose = read_prose(text)
    pages = (glossed_page(prose, style, seed) for style, count in GENERATED.items() for seed in range(count))
    return [example for page in pages for example in examples(page, 1)]


def real_examples(pages: Sequence[Glossed], weight: float = REAL_WEIGHT) -> list[Example]:
    variants = (with_notes_beside(page, n * VARIANTS + k) for n, page in enumerate(pages) for k in range(VARIANTS))
    weighted = [*((page, weight) for page in pages), *((page, weight / VARIANTS) for page in variants)]
    return [example for page, share in weighted for example in examples(page, share)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    real = [page for index, page in enumerate(read_glossed(args.data / "corpus")) if not is_held_out(index)]
    weights = fit(real_examples(real) + generated_examples(args.data / "text"), args.seed)
    np.savez(args.output, **weights)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
