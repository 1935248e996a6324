"""Learn word associations, by telling each place's true continuation from those of other places."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

from kraken_readorder.language.associations import REACH, forms, slots, words
from kraken_readorder.language.cheap import Arrays

WIDTH, ROWS, BATCH, MOST_STEPS = 48, 2**17, 256, 12_000
RATES = (0.03, 0.015)
"""One for each pass over the text."""
NEARBY_WORDS, NEARBY_PLACES = 30_000, 128
"""So many places of a batch come from one stretch of so many words, so that the language alone tells little."""
PRECISION = 1 / 32
"""Vectors are rounded to multiples of this, which makes their file a quarter of the size."""


def _batches(places: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    by_stretch = places[np.argsort(places // NEARBY_WORDS + rng.random(len(places)), kind="stable")]
    usable = len(places) // BATCH * BATCH
    return rng.permutation(by_stretch[:usable].reshape(-1, NEARBY_PLACES)).reshape(-1, BATCH, 1)[:MOST_STEPS]


def learn_associations(text: str, start: Arrays | None = None) -> Arrays:
    """Each line of `text` is running text, and has nothing to do with the next. Learning goes on from `start`."""
    hashes = forms(["", *(word for line in text.splitlines() for word in (*words(line), ""))])
    places = 1 + np.flatnonzero((hashes[:-1, 0] > 0) & (hashes[1:, 0] > 0))
    rng, reach = np.random.default_rng(0), np.arange(REACH)
    vectors = start["vectors"].astype(np.float32) if start else 0.01 * rng.standard_normal((ROWS, WIDTH), np.float32)
    squares = np.full((len(vectors), 1), 1e-3 if start else 1e-12, np.float32)

    for rate, at in ((rate, at) for rate in RATES for at in _batches(places, rng)):
        sides = []
        for after in (False, True):
            side = hashes.take(at + reach if after else at - 1 - reach, axis=0, mode="clip")
            # A side is one line, and most are short.
            length = 2 + rng.geometric(1 / 7, (BATCH, 1))
            seen = np.logical_and.accumulate(side[..., 0], axis=1) & (reach < length)
            sides.append(slots(side * seen[..., None], after, len(vectors)))
        rows, weights = map(np.concatenate, zip(*sides, strict=True))
        filled = weights > 0
        used, columns = np.unique(rows[filled], return_inverse=True)
        bags = csr_matrix((weights[filled], columns, np.append(0, np.cumsum(filled.sum(axis=1)))))
        contexts, options = np.split(bags @ vectors[used], 2)
        # The gradient of the cross entropy, and a step of Adagrad on the rows in use.
        error = softmax(contexts @ options.T, axis=1) - np.eye(BATCH, dtype=np.float32)
        gradient = bags.T @ np.vstack([error @ options, error.T @ contexts])
        squares[used] += np.einsum("ij,ij->i", gradient, gradient)[:, None] / gradient.shape[1]
        gradient *= rate / np.sqrt(squares[used])
        vectors[used] -= gradient
    return {"vectors": (np.round(vectors / PRECISION) * PRECISION + 0).astype(np.float16)}
