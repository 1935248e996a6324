"""Pair streams (rows) with earlier texts (columns) by their log odds."""

from __future__ import annotations

import numpy as np


def best_pairs(scores: np.ndarray) -> list[tuple[int, int]]:
    """The rows and columns of the best pairing, without pairs that score nothing."""
    good = scores > 0
    if good.sum(0).max(initial=0) <= 1 and good.sum(1).max(initial=0) <= 1:
        rows, columns = np.nonzero(good)
    else:
        from scipy.optimize import linear_sum_assignment

        rows, columns = linear_sum_assignment(scores * good, maximize=True)
    return [(row, column) for row, column in zip(rows.tolist(), columns.tolist(), strict=True) if good[row, column]]


def pair_confidence(scores: np.ndarray, row: int, column: int, chosen: list[tuple[int, int]]) -> float:
    """Of a pair, against leaving it apart and against each exchange with another stream or text."""
    gains, partner = np.maximum(scores, 0), dict(chosen)
    rivals = [0.0, *(scores[row, other] for other in range(scores.shape[1]) if other not in partner.values())]
    for other in range(len(scores)):
        if other != row:
            theirs = partner.get(other)
            rivals.append(scores[other, column] + (0 if theirs is None else gains[row, theirs] - gains[other, theirs]))
    return round(float(1 / (1 + np.exp(np.minimum(np.array(rivals) - scores[row, column], 30)).sum())), 3)
