"""Fit the anchor scorers by maximum likelihood, and measure them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring import anchor_passages
from kraken_readorder.anchoring.glosses import GlossCandidates
from kraken_readorder.anchoring.notes import NoteCandidates
from kraken_readorder.anchoring.passages import find_candidates
from kraken_readorder.anchoring.scorer import Scorer, Weights, normalised, second_features
from kraken_readorder.page import Anchor
from kraken_readorder.training.anchors.examples import Glossed

HIDDEN, STEPS, BATCH = 24, 2500, 128
LEARNING_RATE, DECAY = 0.01, 8e-3


class Example(NamedTuple):
    """`right` marks the candidates that agree with the truth. A passage with no anchor has none."""

    candidates: GlossCandidates | NoteCandidates
    right: np.ndarray
    weight: np.ndarray


def examples(glossed: Glossed, weight: float) -> Iterator[Example]:
    """Passages whose true anchor is unknown weigh nothing. One that no candidate has counts against them all."""
    for passages, candidates in find_candidates(glossed.page, glossed.order):
        right = np.array([candidates.agrees(row, passage.anchor) for row, passage in enumerate(passages)])
        right &= candidates.valid
        known = np.array([passage.lines[0] not in glossed.unknown for passage in passages])
        yield Example(candidates, right, weight * known)


def _padded(tables: Sequence[np.ndarray]) -> np.ndarray:
    widest = max(table.shape[1] for table in tables)
    return np.concatenate([np.pad(t, [(0, 0), (0, widest - t.shape[1]), (0, 0)][: t.ndim]) for t in tables])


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
    table, right = _padded(features), _padded([example.right for example in data])
    valid = _padded([example.candidates.valid for example in data])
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


def fit(data: Sequence[Example], seed: int) -> dict[str, np.ndarray]:
    """Both scorers of each kind of passage that the examples have."""
    rng = np.random.default_rng(seed)
    weights: dict[str, np.ndarray] = {}
    for name in sorted({example.candidates.name for example in data}):
        own = [example for example in data if example.candidates.name == name]
        alone = _fit([example.candidates.alone for example in own], own, rng)
        weights |= {f"{name}.alone.{field}": part for field, part in alone._asdict().items()}
        together = _fit([second_features(example.candidates, weights) for example in own], own, rng)
        weights |= {f"{name}.together.{field}": part for field, part in together._asdict().items()}
    return weights


def _on_word(found: Anchor | None, true: Anchor) -> bool:
    if not found or found.line != true.line or found.start is None or found.end is None:
        return False
    return (true.start or 0) <= (found.start + found.end) / 2 <= (true.end or 0)


def measure(pages: Iterable[Glossed], weights: Weights | None = None) -> dict[str, list[tuple[bool, float]]]:
    """For each measure, whether each passage's anchor is right, and its confidence. Passages are the true ones."""
    results = defaultdict(list)
    for page, order, unknown in pages:
        for true, found in zip(order.passages[1:], anchor_passages(page, order, {}, weights).passages[1:], strict=True):
            kind = "gloss" if true.kind == "gloss" else "note"
            confidence = (found.anchor and found.anchor.confidence) or 0.0
            if true.anchor:
                on_line = found.anchor is not None and found.anchor.line == true.anchor.line
                results[f"{kind} line"].append((on_line, confidence))
                if kind == "gloss" and true.anchor.start is not None:
                    results["gloss word"].append((_on_word(found.anchor, true.anchor), confidence))
            elif true.lines[0] not in unknown:
                results["left alone"].append((found.anchor is None, confidence))
    return results
