"""Fit the three linear parts of the model of notes, each by maximum likelihood."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from kraken_readorder.anchoring.notes import HABITS, NoteCandidates, NoteModel
from kraken_readorder.anchoring.passages import find_candidates
from kraken_readorder.anchoring.placement import distributions, transitions
from kraken_readorder.training.anchors.examples import Glossed, padded

DECAY = 1.0
NEAR_LINES, LEAST_SHARE_NEAR = 2.5, 0.7
"""A page counts as drifting unless so many of its margin notes stand so near their lines."""


class Example(NamedTuple):
    """A page's notes: their true `places`, and the `likelihood` of those by each way.

    `habits` is the page's share in each. One without notes in its margins teaches both.
    """

    candidates: NoteCandidates
    places: np.ndarray
    likelihood: np.ndarray
    habits: np.ndarray
    weight: np.ndarray


def examples(glossed: Glossed, weight: float) -> Iterator[Example]:
    """Notes whose true anchor is unknown weigh nothing."""
    for passages, candidates in find_candidates(glossed.page, glossed.order):
        if not isinstance(candidates, NoteCandidates):
            continue
        placement, places = candidates.placement, np.array([candidates.place_of(p.anchor) for p in passages])
        notes, lines = np.arange(len(places)), placement.drop.shape[1]
        following = transitions(lines)[:, np.append(places, lines)[placement.above], places]
        likelihood = np.hstack([placement.ways[notes, :, places], following.T])
        in_margin = placement.beside & ~placement.inside & (places < lines)
        near = np.abs(placement.drop[notes[in_margin], places[in_margin]]) < NEAR_LINES
        drifting = float(near.mean() < LEAST_SHARE_NEAR) if len(near) else 0.5
        habits = np.array([1 - drifting, drifting])
        yield Example(candidates, places, likelihood, habits, weight * glossed.known(passages))


def maximise(objective: Callable[[np.ndarray], tuple[float, np.ndarray]], shape: tuple[int, ...]) -> np.ndarray:
    """The best weights under a Gaussian prior, given their log likelihood and its gradient."""

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(flat.reshape(shape))
        return DECAY * flat @ flat / 2 - value, DECAY * flat - gradient.ravel()

    return minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", tol=1e-6).x.reshape(shape)


def fit_mixture(features: np.ndarray, likelihood: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """The weights that give each row's shares in a mixture, from the likelihood of the row under each component."""

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        prior = distributions(features @ weights)
        total = (prior * likelihood).sum(1, keepdims=True)
        return weight @ np.log(total[:, 0]), features.T @ (weight[:, None] * prior * (likelihood / total - 1))

    return maximise(objective, (features.shape[1], likelihood.shape[1]))


def _fit_quotation(data: Sequence[Example]) -> np.ndarray:
    weight = np.concatenate([example.weight for example in data])
    features = padded([example.candidates.quoted for example in data])
    valid = padded([np.ones(example.candidates.quoted.shape[:2], bool) for example in data])
    places = np.concatenate([example.places for example in data])
    used = (weight > 0) & (places < valid.sum(1))
    features, valid, weight, true = features[used], valid[used], weight[used], (np.arange(used.sum()), places[used])
    flat, wanted = features.reshape(-1, features.shape[-1]), weight @ features[true]

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = distributions(np.where(valid, (flat @ weights).reshape(valid.shape), -np.inf))
        return weight @ np.log(chances[true]), wanted - (weight[:, None] * chances).ravel() @ flat

    return maximise(objective, wanted.shape)


def fit_model(data: Sequence[Example]) -> NoteModel:
    circumstances = np.concatenate([example.candidates.circumstances for example in data])
    likelihood = np.concatenate([example.likelihood for example in data])
    weights = [np.concatenate([example.weight * example.habits[n] for example in data]) for n in range(len(HABITS))]
    pages, habits = np.array([e.candidates.page for e in data]), np.array([e.habits for e in data])
    return NoteModel(
        fit_mixture(pages, habits, np.array([example.weight.max() for example in data])),
        np.array([fit_mixture(circumstances, likelihood, weight) for weight in weights]),
        _fit_quotation(data),
    )


def fit_notes(pages: Iterable[tuple[Glossed, float]]) -> dict[str, np.ndarray]:
    """From pages, each with its weight."""
    model = fit_model([example for page in pages for example in examples(*page)])
    return {f"note.{field}": part for field, part in model._asdict().items()}
