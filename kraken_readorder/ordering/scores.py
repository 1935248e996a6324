"""What a method concluded about a page, in the form that the solvers and the streams need."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from kraken_readorder.ordering.graph import pruner_probability
from kraken_readorder.ordering.network import CLASSES, Evidence, Graph, Weights, forward

CUT_WEIGHT = 0.2
"""What a right end of a stream is worth, where a right link is worth 1."""
FURNITURE_CUT_SHARE = 0.005
"""The share of that left for parting text from what may be furniture. A line set aside is lost to its reader, while a
page number in the text does little harm."""
LEAST_LINK_PROBABILITY = 0.001
SCORES_OF_LINES = ("end", "classes", "kinds", "opens")
"""The fields of `LinkScores` that have a row for each line."""


@dataclass(frozen=True)
class LinkScores:
    """Per link u → v: its gain for the solver, its probability, and that by the pruner alone, if one was heard.

    Per line, probabilities: that its stream ends, of each of CLASSES, of its passage's kind, and that it opens one.
    """

    u: np.ndarray
    v: np.ndarray
    gain: np.ndarray
    link: np.ndarray
    end: np.ndarray
    classes: np.ndarray
    kinds: np.ndarray
    opens: np.ndarray
    pruner: np.ndarray | None = None

    def probability(self, name: str) -> np.ndarray:
        """Per line, that of one of CLASSES."""
        return self.classes[:, CLASSES.index(name)]

    def taken_for(self, name: str) -> np.ndarray:
        """Per line, whether this is the likeliest of CLASSES."""
        return self.classes.argmax(axis=1) == CLASSES.index(name)


def network_scores(weights: Weights, graph: Graph, evidence: Evidence) -> LinkScores:
    """Gains are probabilities, so the best cover is the one with most right links to expect."""
    found, u, v = forward(weights, graph, evidence), graph.u, graph.v
    beliefs, classes = found.rounds[-1], softmax(found.classes, axis=1)
    link, end, start = np.exp((beliefs.onward + beliefs.backward) / 2), np.exp(beliefs.end), np.exp(beliefs.start)
    main, furniture = (classes[:, CLASSES.index(name)] for name in ("main", "furniture"))
    at_furniture = np.maximum(main[u] * furniture[v], furniture[u] * main[v])
    cut = CUT_WEIGHT * FURNITURE_CUT_SHARE**at_furniture * np.sqrt(end[u] * start[v])
    gain = link - cut - LEAST_LINK_PROBABILITY
    kinds, opens = softmax(found.kinds, axis=1), expit(found.opens)
    return LinkScores(u, v, gain, link, end, classes, kinds, opens, pruner_probability(graph))
