"""From a page to the graph that the network scores: candidate links, their text scores, and the pruning."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.ordering.candidates import candidate_links
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.line_features import line_features
from kraken_readorder.ordering.link_features import layout_features, wording_features
from kraken_readorder.ordering.measures import Measures
from kraken_readorder.ordering.network import Evidence, Graph, Groups, Neighbours, Weights, score_pool
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.page import Page

FEWEST_LINKS, MOST_LINKS = 3, 16
"""How many links out of a line, and how many into it, are kept."""
LEAST_LOG_PROBABILITY = np.log(6e-5)


class Pool:
    """All candidate links of a page. Without a scorer, the text says nothing of them."""

    def __init__(self, page: Page, frame: Frame, scorer: CheapScorer | None = None) -> None:
        self.measures, self.scorer = Measures(page, frame), scorer
        structure = self.measures.structure
        u, v = candidate_links(frame, structure)
        neighbours = Neighbours(structure.up, structure.down, structure.left, structure.right)
        groups = Groups(structure.block, structure.row, structure.region, 0 * structure.row, structure.column)
        self.graph = Graph(line_features(self.measures, scorer), None, u, v, neighbours, groups)
        self.log_odds = scorer.log_odds(u, v) if scorer else np.zeros(len(u), np.float32)

    def features(self, part: slice = slice(None)) -> np.ndarray:
        """What the pruner sees of these links."""
        layout = layout_features(self.measures, self.graph.u[part], self.graph.v[part])
        return np.hstack([layout, self.log_odds[part, None] / 2])

    def pruned(self, weights: Weights) -> tuple[Graph, Evidence]:
        """The graph of the links worth a closer look, sorted, and what the cheap text models say of them."""
        pool, scorer = self.graph, self.scorer
        u, v, near = pool.u, pool.v, pool.neighbours
        beliefs = score_pool(weights, pool, self.features)
        keep = (near.down[u] == v) | (near.up[v] == u) | self.measures.next_in_region(u, v)
        keep |= (near.right[u] == v) & (beliefs.onward > 1.5 * LEAST_LOG_PROBABILITY)
        for ends, belief in ((u, beliefs.onward), (v, beliefs.backward)):
            likely = np.flatnonzero(belief > 3 * LEAST_LOG_PROBABILITY)
            place = ranks(ends[likely], -belief[likely])
            keep[likely] |= (place < FEWEST_LINKS) | ((place < MOST_LINKS) & (belief[likely] > LEAST_LOG_PROBABILITY))
        opinion = np.maximum(np.column_stack([beliefs.onward[keep], beliefs.backward[keep]]), -12) / 4
        u, v = u[keep], v[keep]
        links = np.hstack(
            [layout_features(self.measures, u, v), wording_features(self.measures, scorer, u, v), opinion]
        )
        scored = scorer.written[u] & scorer.written[v] if scorer else np.zeros(len(u), bool)
        return replace(pool, links=links, u=u, v=v), Evidence(self.log_odds[keep], scored)
