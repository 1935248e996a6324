"""Rebuild the shipped layout model: python -m kraken_readorder.training.build --help

The model first learns from generated pages alone, then from those mixed with the corpus. So the cross-validation
models can share the first, long stage without having seen a real page.
"""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import click
import numpy as np

from kraken_readorder.ordering.network import Weights
from kraken_readorder.profile import SHIPPED, Profile, load_profile, save_profile
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.examples import Example, make_example
from kraken_readorder.training.fit import fit, initial_weights
from kraken_readorder.training.folds import FOLDS, fold_of
from kraken_readorder.training.synthetic import generate, read_texts
from kraken_readorder.training.synthetic.pages import WOVEN
from kraken_readorder.training.wear import stretched, unsteady, worn

Draw = Callable[[np.random.Generator], Example]
NEED_LANGUAGE = {layout.__name__ for layout in WOVEN}


def generated_examples(texts: list[list[str]], count: int, weights: Weights | None, seed: int) -> list[Example]:
    rng, examples = Random(seed), []
    for _ in range(count):
        page = unsteady(generate(texts, rng), rng)
        woven = page.source in NEED_LANGUAGE
        # Regions would give away what these pages are there to teach.
        page = page.bare() if woven and rng.random() < 0.6 else page
        examples.append(make_example(worn(page, rng, needs_text=woven), weights, woven))
    return examples


def variants(page: Labelled, weights: Weights, count: int, rng: Random) -> list[Example]:
    """The page as it is, bare, and then worn in random ways."""
    pages = [page, page.bare(), *(worn(stretched(page, rng), rng) for _ in range(count - 2))]
    return [make_example(variant, weights) for variant in pages]


def uniform(examples: list[Example]) -> Draw:
    return lambda rng: examples[rng.integers(len(examples))]


def mixed(real: Iterable[tuple[Labelled, list[Example]]], generated: list[Example], share: float) -> Draw:
    """Sources count about equally, whatever their size."""
    sources = defaultdict(list)
    for page, examples in real:
        sources[page.source] += examples
    draws = [uniform(examples) for examples in sources.values()]
    odds = np.array([(len(e) / np.mean([len(example.kind) for example in e])) ** 0.35 for e in sources.values()])
    return lambda rng: (draws[rng.choice(len(draws), p=odds / odds.sum())] if rng.random() < share else uniform(generated))(rng)


def train_screen(texts: list[list[str]], effort: float) -> Weights:
    pools = generated_examples(texts, round(5000 * effort), None, seed=1)
    start = initial_weights(pools[0], np.random.default_rng(0))
    return fit(start, uniform(pools), round(1600 * effort), 0.01, screening=True)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("text", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=Path, default=SHIPPED, help="The model file.  [default: the shipped one]")
@click.option("--folds", type=Path, help="Also write the cross-validation models, fold0.npz and so on, here.")
@click.option("--effort", default=1.0, help="Scales the number of pages and steps.")
def build(corpus: Path, text: Path, output: Path, folds: Path | None, effort: float) -> None:
    """Train the layout model on the pages in CORPUS, and on pages generated from the prose in TEXT."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    texts, rng = read_texts(text), Random(0)
    weights = train_screen(texts, effort)
    generated = generated_examples(texts, round(30_000 * effort), weights, seed=2)
    weights = fit(weights, uniform(generated), round(12_000 * effort), 0.004)
    real = [(page, variants(page, weights, 8, rng)) for page in read_corpus(corpus) if not page.generated]
    targets: dict[int | None, Path] = {None: output}
    if folds:
        folds.mkdir(parents=True, exist_ok=True)
        targets |= {k: folds / f"fold{k}.npz" for k in range(len(FOLDS))}
    fusion = load_profile(SHIPPED).fusion
    for left_out, path in targets.items():
        draw = mixed((pair for pair in real if fold_of(pair[0]) != left_out), generated, 0.4)
        save_profile(Profile(fit(weights, draw, round(1200 * effort), 0.0015), fusion), path)


if __name__ == "__main__":
    build()
