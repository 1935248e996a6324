"""The layers of the two networks, and their weights before training."""

from __future__ import annotations

import numpy as np

from kraken_readorder.ordering.network import CLASSES, Graph, Groups, Neighbours
from kraken_readorder.page import KINDS

EVIDENCE_FEATURES, BELIEFS_PER_LINE = 7, 4
PRUNER_LINE, PRUNER_LINK = 64, 32
ROUNDS = 5
LINE, LINK, HIDDEN, TOLD, SHARED, TALLY = 64, 40, 128, 32, 24, 8
"""The widths of: a line's state, a link's, a line's hidden layers, what it tells its neighbours, what it shares with
its groups, and the evidence that a group adds up."""


class _Layers(dict[str, np.ndarray]):
    def __init__(self, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)

    def add(self, name: str, inputs: int, outputs: int, gain: float = 1, ends: int = 0) -> None:
        """`ends` is the width of the two lines that a layer over links sees as well."""
        spread = gain / np.sqrt(inputs + 2 * ends)
        for suffix, size in (("", inputs), (".u", ends), (".v", ends)):
            if size:
                self[name + suffix] = self.rng.normal(0, spread, (size, outputs)).astype(np.float32)
        self[name + ".bias"] = np.zeros(outputs, np.float32)

    def add_choice(self, name: str, lines: int, links: int) -> None:
        self.add(name + ".link", links, 1)
        self.add(name + ".stop", lines, 2)


def initial_pruner(pool: Graph) -> dict[str, np.ndarray]:
    """Random weights, sized for the features of this pool."""
    layers = _Layers()
    layers.add("prune.lines", pool.lines.shape[1], PRUNER_LINE)
    layers.add("prune.links", pool.links.shape[1], PRUNER_LINK, ends=PRUNER_LINE)
    layers.add("prune.deep", PRUNER_LINK, PRUNER_LINK)
    layers.add_choice("prune", PRUNER_LINE, PRUNER_LINK)
    return dict(layers)


def initial_network(graph: Graph, seed: int = 0) -> dict[str, np.ndarray]:
    """Random weights, sized for the features of this graph."""
    layers = _Layers(seed)
    layers.add("lines", graph.lines.shape[1], HIDDEN)
    layers.add("lines.deep", HIDDEN, LINE)
    layers.add("links", graph.links.shape[1] + EVIDENCE_FEATURES, LINE)
    layers.add("links.deep", LINE, LINK)
    around = len(Neighbours._fields) * TOLD + len(Groups._fields) * (SHARED + TALLY)
    for name in (f"round{n}" for n in range(ROUNDS)):
        layers.add(name + ".pair", LINK, LINK, ends=LINE)
        layers.add(name + ".pair.deep", LINK + 2, LINK, 0.5)
        layers.add_choice(name, LINE, LINK)
        layers.add(name + ".tally", LINK, TALLY)
        layers.add(name + ".tell", LINE, TOLD)
        layers.add(name + ".share", LINE, SHARED)
        layers.add(name + ".line", LINE + 2 * LINK + BELIEFS_PER_LINE + around, HIDDEN)
        layers.add(name + ".line.deep", HIDDEN, LINE, 0.5)
    layers.add("final", LINK, LINE, ends=LINE)
    layers.add_choice("final", LINE, LINE)
    layers.add("class", LINE, len(CLASSES))
    layers.add("passage", LINE, LINE)
    layers.add("passage.kind", LINE, len(KINDS))
    layers.add("passage.opens", LINE, 1)
    return dict(layers)
