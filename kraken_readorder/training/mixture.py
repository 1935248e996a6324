"""Training examples from generated and real pages, and ways to draw from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from kraken_readorder.ordering.network import Weights
from kraken_readorder.training.corpus import Labelled
from kraken_readorder.training.examples import Example, make_example
from kraken_readorder.training.synthetic import generate
from kraken_readorder.training.synthetic.pages import WOVEN
from kraken_readorder.training.synthetic.woven import grid, interlinear, parallel
from kraken_readorder.training.wear import stretched, unsteady, worn

Draw = Callable[[np.random.Generator], Example]
LOOK_PLAIN = {grid.__name__, interlinear.__name__, parallel.__name__}
NEED_LANGUAGE = {layout.__name__ for layout in WOVEN}


def generated_examples(texts: list[list[str]], count: int, weights: Weights | None, seed: int) -> list[Example]:
    rng, examples = Random(seed), []
    for _ in range(count):
        page = generate(texts, rng)
        woven = page.source in NEED_LANGUAGE
        page = unsteady(
            page, rng, rng.choice((0, 0.1, 0.1, 0.2, 0.2, 0.6) if woven else (0, 0.1, 0.2, 0.5, 1, 1, 1.5, 2.2))
        )
        # Regions would give away what these pages are there to teach.
        page = page.bare() if woven and rng.random() < 0.6 else page
        example = make_example(worn(page, rng, needs_text=woven), weights)
        disguised = page.source in LOOK_PLAIN and sum(page.kinds[chain.lines[0]] == "main" for chain in page.chains) > 1
        examples.append(replace(example, always_asked=disguised))
    return examples


def variants(page: Labelled, weights: Weights | None, count: int, rng: Random) -> list[Example]:
    """The page as it is, bare, and then worn in random ways."""
    pages = [page, page.bare(), *(worn(stretched(page, rng), rng) for _ in range(count - 2))]
    return [replace(make_example(variant, weights), real=True) for variant in pages]


def uniform(examples: list[Example]) -> Draw:
    return lambda rng: examples[rng.integers(len(examples))]


def with_replay(own: Draw, generated: list[Example], share: float) -> Draw:
    """That share of the draws comes from the generated pages."""
    return lambda rng: (uniform(generated) if rng.random() < share else own)(rng)
