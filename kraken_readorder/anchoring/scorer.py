"""The shipped weights, and the small network that chooses one of a gloss's candidates, or none."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS = Path(__file__).with_name("weights.npz")
Weights = Mapping[str, np.ndarray]


class Scorer(NamedTuple):
    """One hidden layer beside a linear model. Belonging to nothing scores 0."""

    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    linear: np.ndarray

    def activations(self, features: np.ndarray) -> np.ndarray:
        return np.maximum(features @ self.hidden + self.bias, 0)

    def chances(self, features: np.ndarray, valid: np.ndarray) -> np.ndarray:
        """The probability of each candidate. What a row lacks to make 1 is that of no anchor."""
        flat = features.reshape(-1, features.shape[-1])
        return normalised((self.activations(flat) @ self.output + flat @ self.linear).reshape(valid.shape), valid)


def normalised(scores: np.ndarray, valid: np.ndarray) -> np.ndarray:
    """Softmax over each row's valid scores and one more score of 0."""
    scores = np.where(valid, scores, -np.inf)
    top = scores.max(1, keepdims=True, initial=0)
    odds = np.exp(scores - top)
    return odds / (odds.sum(1, keepdims=True) + np.exp(-top))


def stacked(shape: tuple[int, ...], features: Sequence[np.ndarray | float]) -> np.ndarray:
    """Features of any shapes that broadcast, along a last axis."""
    table = np.empty((len(features), *shape), np.float32)
    for row, feature in zip(table, features, strict=True):
        row[...] = feature
    return np.moveaxis(table, 0, -1)


def squashed(values: np.ndarray) -> np.ndarray:
    """Linear near 0, logarithmic far from it, and bounded."""
    return np.clip(np.arcsinh(values), -4.5, 4.5)


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)


def scorer(weights: Weights, name: str) -> Scorer:
    return Scorer(*(weights[f"{name}.{field}"] for field in Scorer._fields))
