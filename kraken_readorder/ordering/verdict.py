"""What a method concluded about a page's links, in the form that the solvers and the streams need."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from kraken_readorder.ordering.network import KINDS, Graph, Weights, judge

CUT_COST, RESCUE, LEAST_LINK = 0.4, 0.005, 0.001


@dataclass(frozen=True)
class Verdict:
    """Per link u → v: its gain for the solver and its probability. Per line: that of ending, and of each of KINDS."""

    u: np.ndarray
    v: np.ndarray
    gain: np.ndarray
    link: np.ndarray
    end: np.ndarray
    kinds: np.ndarray


def layout_verdict(weights: Weights, graph: Graph, evidence: np.ndarray) -> Verdict:
    """Gains are probabilities, so the best cover is the one with most right links to expect."""
    history, logits = judge(weights, graph, evidence)
    beliefs = history[-1]
    link, end, start = np.exp((beliefs.onward + beliefs.backward) / 2), np.exp(beliefs.end), np.exp(beliefs.start)
    kinds = np.exp(logits - logits.max(axis=1, keepdims=True))
    kinds /= kinds.sum(axis=1, keepdims=True)
    # A line of text that is set aside as furniture is lost to its reader; a page number in the text does little harm.
    u, v, main, furniture = graph.u, graph.v, *(kinds[:, KINDS.index(kind)] for kind in ("main", "furniture"))
    rescue = np.maximum(main[u] * furniture[v], furniture[u] * main[v])
    cost = CUT_COST * RESCUE**rescue * np.sqrt(end[u] * start[v])
    return Verdict(u, v, link - cost - LEAST_LINK, link, end, kinds)


def blend(first: Verdict, second: Verdict, share: float) -> Verdict:
    """Two verdicts on one graph, with that share for the second."""
    fields = ("gain", "link", "end", "kinds")
    return replace(first, **{f: (1 - share) * getattr(first, f) + share * getattr(second, f) for f in fields})
