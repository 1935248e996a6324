"""What a method concluded about a page's links, in the form that the solvers and the streams need."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kraken_readorder.ordering.network import Graph, Weights, judge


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
    history, logits = judge(weights, graph, evidence)
    onward, backward, end, start = history[-1]
    kinds = np.exp(logits - logits.max(axis=1, keepdims=True))
    gain = (onward + backward - end[graph.u] - start[graph.v]) / 2
    link = np.exp((onward + backward) / 2)
    return Verdict(graph.u, graph.v, gain, link, np.exp(end), kinds / kinds.sum(axis=1, keepdims=True))
