"""Learn a collection's word associations, by telling each place's true continuation from those of other places."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

from kraken_readorder.language.associations import REACH, forms, slots, words
from kraken_readorder.profile import Arrays

WIDTH, MOST_ROWS, BATCH, MOST_STEPS, RATE = 48, 2**17, 512, 4000, 0.03


def learn_associations(text: str) -> Arrays:
    """Each line of `text` is running text, and has nothing to do with the next."""
    hashes = forms(["", *(word for line in text.splitlines() for word in (*words(line), ""))])
    places = 1 + np.flatnonzero((hashes[:-1, 0] > 0) & (hashes[1:, 0] > 0))
    rng, reach = np.random.default_rng(0), np.arange(REACH)
    size = min(MOST_ROWS, 1 + 20 * len(places))
    vectors = 0.01 * rng.standard_normal((size, WIDTH), np.float32)
    squares = np.full((size, 1), 1e-12, np.float32)

    # One pass: a second learns the text by heart, and tells no more about other passages.
    for at in rng.permutation(places)[: min(len(places) // BATCH, MOST_STEPS) * BATCH].reshape(-1, BATCH, 1):
        sides = []
        for after in (False, True):
            side = hashes.take(at + reach if after else at - 1 - reach, axis=0, mode="clip")
            # On a page, often only a line or two are known to belong together.
            seen = np.logical_and.accumulate(side[..., 0], axis=1) & (reach < rng.integers(4, 2 * REACH, (BATCH, 1)))
            sides.append(slots(side * seen[..., None], after, size))
        rows, weights = map(np.concatenate, zip(*sides))
        used, columns = np.unique(rows, return_inverse=True)
        bags = csr_matrix((weights.ravel(), columns.ravel(), np.arange(0, rows.size + 1, rows.shape[1])))
        contexts, options = np.split(bags @ vectors[used], 2)
        # The gradient of the cross entropy, and a step of Adagrad on the rows in use.
        error = softmax(contexts @ options.T, axis=1) - np.eye(BATCH, dtype=np.float32)
        gradient = bags.T @ np.vstack([error @ options, error.T @ contexts])
        squares[used] += (gradient**2).mean(axis=1, keepdims=True)
        vectors[used] -= RATE * gradient / np.sqrt(squares[used])
    return {"vectors": vectors.astype(np.float16)}
