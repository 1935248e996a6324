"""The layers of the two networks, and their weights before training."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from kraken_readorder.ordering.network import CLASSES, Graph, Groups, Neighbours
from kraken_readorder.page import KINDS

EVIDENCE_FEATURES, BELIEFS_PER_LINE = 7, 4
PRUNER_LINE, PRUNER_LINK = 64, 32


class Size(NamedTuple):
    """The graph network's rounds, and the widths of: a line's state, a link's, a line's hidden layers, what it tells
    its neighbours, what it shares with its groups, and the evidence that a group adds up."""

    rounds: int = 5
    line: int = 64
    link: int = 40
    hidden: int = 128
    told: int = 32
    shared: int = 24
    tally: int = 8


class _Layers(dict[str, np.ndarray]):
    def __init__(self, seed: int) -> None:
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
    layers = _Layers(0)
    layers.add("prune.lines", pool.lines.shape[1], PRUNER_LINE)
    layers.add("prune.links", pool.links.shape[1], PRUNER_LINK, ends=PRUNER_LINE)
    layers.add("prune.deep", PRUNER_LINK, PRUNER_LINK)
    layers.add_choice("prune", PRUNER_LINE, PRUNER_LINK)
    return dict(layers)


def initial_network(graph: Graph, size: Size, seed: int = 0) -> dict[str, np.ndarray]:
    """Random weights, sized for the features of this graph."""
    layers, line, link = _Layers(seed), size.line, size.link
    layers.add("lines", graph.lines.shape[1], size.hidden)
    layers.add("lines.deep", size.hidden, line)
    layers.add("links", graph.links.shape[1] + EVIDENCE_FEATURES, line)
    layers.add("links.deep", line, link)
    around = len(Neighbours._fields) * size.told + len(Groups._fields) * (size.shared + size.tally)
    for name in (f"round{n}" for n in range(size.rounds)):
        layers.add(name + ".pair", link, link, ends=line)
        layers.add(name + ".pair.deep", link + 2, link, 0.5)
        layers.add_choice(name, line, link)
        layers.add(name + ".tally", link, size.tally)
        layers.add(name + ".tell", line, size.told)
        layers.add(name + ".share", line, size.shared)
        layers.add(name + ".line", line + 2 * link + BELIEFS_PER_LINE + around, size.hidden)
        layers.add(name + ".line.deep", size.hidden, line, 0.5)
    layers.add("final", link, line, ends=line)
    layers.add_choice("final", line, line)
    layers.add("class", line, len(CLASSES))
    layers.add("passage", line, line)
    layers.add("passage.kind", line, len(KINDS))
    layers.add("passage.opens", line, 1)
    return dict(layers)
