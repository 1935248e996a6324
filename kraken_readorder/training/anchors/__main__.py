"""Train the shipped anchor weights. DATA holds corpus/ and text/."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np

from kraken_readorder.anchoring.scorer import WEIGHTS
from kraken_readorder.training.anchors.examples import is_held_out, read_glossed
from kraken_readorder.training.anchors.fit import Example, examples, fit
from kraken_readorder.training.anchors.generate import glossed_page, read_prose

GENERATED = {"glosses": 300, "beside": 500, "drifting": 200, "footnotes": 200, "inset": 60}
"""Pages of each style. Their seeds count up from 0; measurements use negative ones."""
REAL_WEIGHT = 7
"""How many generated passages a real one is worth."""


def generated_examples(text: Path) -> list[Example]:
    prose = read_prose(text)
    pages = (glossed_page(prose, style, seed) for style, count in GENERATED.items() for seed in range(count))
    return [example for page in pages for example in examples(page, 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    real = [page for index, page in enumerate(read_glossed(args.data / "corpus")) if not is_held_out(index)]
    data = [example for page in real for example in examples(page, REAL_WEIGHT)]
    weights = fit(data + generated_examples(args.data / "text"), args.seed)
    np.savez(args.output, **weights)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
