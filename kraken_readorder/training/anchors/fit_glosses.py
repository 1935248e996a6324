"""Fit the two networks that choose a gloss's word, by maximum likelihood."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.glosses import GlossCandidates
from kraken_readorder.anchoring.passages import find_candidates
from kraken_readorder.anchoring.scorer import Scorer, normalised
from kraken_readorder.training.anchors.examples import Glossed, padded

HIDDEN, STEPS, BATCH = 24, 2500, 128
LEARNING_RATE, DECAY = 0.01, 8e-3


class Example(NamedTuple):
    """`right` marks the candidates that agree with the truth. A gloss with no anchor has none."""

    candidates: GlossCandidates
    right: np.ndarray
    weight: np.ndarray


def _examples(glossed: Glossed, weight: float) -> Iterator[Example]:
    """Glosses whose true anchor is unknown weigh nothing. One that no candidate has counts against them all."""
    for passages, candidates in find_candidates(glossed.page, glossed.order):
        if isinstance(candidates, GlossCandidates):
            right = np.array([candidates.agrees(row, passage.anchor) for row, passage in enumerate(passages)])
            yield Example(candidates, right & candidates.valid, weight * glossed.known(passages))


def _gradient(scorer: Scorer, features: np.ndarray, valid: np.ndarray, right: np.ndarray) -> Scorer:
    """Of the mean negative log probability of the right candidates together."""
    flat = features.reshape(-1, features.shape[-1])
    active = scorer.activations(flat)
    chances = normalised((active @ scorer.output + flat @ scorer.linear).reshape(valid.shape), valid)
    wanted = (chances + 1e-12) * right
    error = (chances - wanted / (wanted.sum(1, keepdims=True) + 1e-30)).ravel() / len(valid)
    back = np.outer(error, scorer.output) * (active > 0)
    return Scorer(flat.T @ back, back.sum(0), error @ active, error @ flat)


def _fit(features: Sequence[np.ndarray], data: Sequence[Example], rng: np.random.Generator) -> Scorer:
    """Adam, on batches drawn by weight."""
    table, right = padded(features), padded([example.right for example in data])
    valid = padded([example.candidates.valid for example in data])
    weight = np.concatenate([example.weight for example in data])
    size = table.shape[-1]
    start = (rng.normal(0, size**-0.5, (size, HIDDEN)), np.zeros(HIDDEN), rng.normal(0, 0.1, HIDDEN), np.zeros(size))
    scorer = Scorer(*(part.astype(np.float32) for part in start))
    means, squares = ([np.zeros_like(part) for part in scorer] for _ in range(2))
    for step, rows in enumerate(rng.choice(len(table), (STEPS, BATCH), p=weight / weight.sum()), 1):
        gradient = _gradient(scorer, table[rows], valid[rows], right[rows])
        rate = LEARNING_RATE * (1 - step / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for part, slope, mean, square in zip(scorer, gradient, means, squares, strict=True):
            slope += DECAY * part
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)
            part[np.abs(part) < 1e-12] = 0  # denormal numbers are slow
    return scorer


def fit_glosses(pages: Sequence[tuple[Glossed, float]], seed: int) -> dict[str, np.ndarray]:
    """From pages, each with its weight."""
    rng, data = np.random.default_rng(seed), [example for page in pages for example in _examples(*page)]
    alone = _fit([example.candidates.alone for example in data], data, rng)
    weights = {f"gloss.alone.{field}": part for field, part in alone._asdict().items()}
    together = _fit([example.candidates.together(weights) for example in data], data, rng)
    return weights | {f"gloss.together.{field}": part for field, part in together._asdict().items()}
