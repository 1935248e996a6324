"""How sure each step of the streams is, and what came second.

On a book that it has not seen, the network is far too sure. Its errors there are seldom links that the pruner, which
sees two lines alone, finds obvious too. So the two opinions are joined, with the doubt about the lines' roles.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from scipy.special import expit, logit

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.roles import Run
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.page import Role, Step

NETWORK_WEIGHT, PRUNER_WEIGHT, ROLE_WEIGHT, BIAS = 0.23, 0.36, 0.15, -0.13
"""A logistic regression of errors on the log odds of the three doubts, fitted on sources left out of training."""
PRUNER_DOUBT_OF_AN_END = 0.3
"""At the least: two lines alone cannot show that a text ends."""
LEAST_RUNNER_UP = 0.005


def _calibrated(by_network: np.ndarray, by_pruner: np.ndarray, of_role: np.ndarray) -> np.ndarray:
    """The chance of an error; never less than the network's own doubt."""
    network, pruner, role = logit(np.clip([by_network, by_pruner, of_role], 1e-6, 1 - 1e-3))
    return np.maximum(by_network, expit(NETWORK_WEIGHT * network + PRUNER_WEIGHT * pruner + ROLE_WEIGHT * role + BIAS))


def make_steps(
    frame: Frame, scores: LinkScores, successor: np.ndarray, by_role: Mapping[Role, list[Run]], opens: np.ndarray
) -> list[Step]:
    """Where one note, gloss or piece of furniture ends, any other may come next, so those choices count as one."""
    count, u, v = len(successor), scores.u, scores.v
    following, aside, begins = np.full(count, -1), np.zeros(count, bool), opens.copy()
    for role, stream in ((role, stream) for role, streams in by_role.items() for stream in streams):
        following[stream[:-1]], aside[stream], begins[stream[0]] = stream[1:], role != "main", True
    ends = (following < 0) | (aside & begins[following])
    taken = (successor[u] == v) | (following[u] == v) | (ends[u] & aside[u] & begins[v] & aside[v])
    doubt = np.maximum(1 - np.bincount(u, scores.link * taken, count) - scores.end * ends, 0)
    if scores.pruner is not None:
        others, own = (np.bincount(u, scores.pruner * chosen, count) for chosen in (~taken, taken))
        of_role = 1 - scores.classes.max(axis=1)
        by_pruner = np.where(ends, np.maximum(others, PRUNER_DOUBT_OF_AN_END), 1 - own)
        doubt = _calibrated(doubt, by_pruner, np.maximum(of_role, of_role[following] * ~ends))
    rival, odds = np.full(count, -1), scores.end * ~ends
    best = (ranks(u, -scores.link * ~taken) == 0) & ~taken & (scores.link > odds[u])
    rival[u[best]], odds[u[best]] = v[best], scores.link[best]
    rows = zip(frame.lines, (1 - doubt).tolist(), rival.tolist(), np.minimum(odds, doubt).tolist(), strict=True)
    return [
        Step(line.id, round(sure, 4), frame.lines[other].id if other >= 0 else None, round(chance, 4))
        if chance >= LEAST_RUNNER_UP
        else Step(line.id, round(sure, 4))
        for line, sure, other, chance in rows
    ]
