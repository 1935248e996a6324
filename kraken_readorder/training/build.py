"""Rebuild the shipped layout model: python -m kraken_readorder.training.build --help

The model first learns from generated pages alone, then from those mixed with the corpus. So the cross-validation
models can share the first, long stage without having seen a real page.
"""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

import click
import numpy as np

from kraken_readorder.language.models import LanguageModels
from kraken_readorder.ordering.network import Weights
from kraken_readorder.profile import SHIPPED, Profile, save_profile
from kraken_readorder.settings import Settings
from kraken_readorder.training.calibrate import fit_fusion, measure_groups
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.examples import Example
from kraken_readorder.training.fit import fit, initial_weights
from kraken_readorder.training.folds import FOLDS, fold_of
from kraken_readorder.training.mixture import Draw, generated_examples, uniform, variants, with_replay
from kraken_readorder.training.synthetic import generate, read_texts, woven
from kraken_readorder.training.synthetic.prose import Manner


def mixed(real: Iterable[tuple[Labelled, list[Example]]], generated: list[Example], share: float) -> Draw:
    """Sources count about equally, whatever their size."""
    sources: dict[str, list[Example]] = defaultdict(list)
    for page, examples in real:
        sources[page.source] += examples
    draws = [uniform(examples) for examples in sources.values()]
    odds = np.array([(len(e) / np.mean([len(example.kind) for example in e])) ** 0.35 for e in sources.values()])
    return with_replay(lambda rng: draws[rng.choice(len(draws), p=odds / odds.sum())](rng), generated, 1 - share)


def train_screen(texts: list[list[str]], effort: float) -> Weights:
    pools = generated_examples(texts, round(8000 * effort), None, seed=1)
    start = initial_weights(pools[0], np.random.default_rng(0))
    return fit(start, uniform(pools), round(3000 * effort), 0.01, screening=True)


def pretrain(texts: list[list[str]], effort: float) -> tuple[Weights, list[Example]]:
    """The model as generated pages alone teach it, and those pages."""
    weights = train_screen(texts, effort)
    generated = generated_examples(texts, round(40_000 * effort), weights, seed=2)
    return fit(weights, uniform(generated), round(20_000 * effort), 0.004), generated


def fusion_data(texts: list[list[str]], real: list[Labelled], effort: float) -> dict[int | None, np.ndarray]:
    """The default language model's measurements, by fold; those on generated pages are under None."""
    rng, models = Random(0), LanguageModels(Settings(), Profile())
    layouts = (woven.wrap, woven.jump, woven.grid, woven.interlinear)
    pages = [
        generate(texts, rng, rng.choice(layouts), Manner(errors=rng.choice((0, 0, 0.02, 0.05))))
        for _ in range(round(340 * effort))
    ]
    data: dict[int | None, np.ndarray] = {None: measure_groups(pages, models, 3, rng)}
    for k in range(len(FOLDS)):
        fold = [page for page in real if fold_of(page) == k]
        data[k] = measure_groups(rng.choices(fold, k=round(60 * effort)), models, 2, rng)
    return data


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("text", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=Path, default=SHIPPED, help="The model file.  [default: the shipped one]")
@click.option("--folds", type=Path, help="Also write the cross-validation models, fold0.npz and so on, here.")
@click.option("--effort", default=1.0, help="Scales the number of pages and steps.")
def build(corpus: Path, text: Path, output: Path, folds: Path | None, effort: float) -> None:
    """Train the layout model on the pages in CORPUS, and on pages generated from the prose in TEXT."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kraken_readorder").setLevel(logging.INFO)
    texts, rng = read_texts(text), Random(0)
    weights, generated = pretrain(texts, effort)
    pages = [page for page in read_corpus(corpus) if not page.generated]
    real = [(page, variants(page, weights, 8, rng)) for page in pages]
    targets: dict[int | None, Path] = {None: output}
    if folds:
        folds.mkdir(parents=True, exist_ok=True)
        targets |= {k: folds / f"fold{k}.npz" for k in range(len(FOLDS))}
    measured = fusion_data(texts, pages, effort)
    for left_out, path in targets.items():
        draw = mixed((pair for pair in real if fold_of(pair[0]) != left_out), generated, 0.4)
        fusion = fit_fusion(np.concatenate([groups for k, groups in measured.items() if k is None or k != left_out]))
        save_profile(Profile(fit(weights, draw, round(2000 * effort), 0.003, noise=0.15), fusion), path)


if __name__ == "__main__":
    build()
