"""From a page to the graph that the network scores: candidate links, their text scores, and the pruning."""

from __future__ import annotations

from functools import partial

import numpy as np

from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.ordering.candidates import candidate_links
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.line_features import line_layout_features, line_text_features
from kraken_readorder.ordering.link_features import layout_features, wording_features
from kraken_readorder.ordering.measures import Measures
from kraken_readorder.ordering.network import Evidence, Graph, Groups, Neighbours, Weights, score_pool
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.page import Page

FEWEST_LINKS, MOST_LINKS = 3, 16
"""How many links out of a line, and how many into it, are kept."""
LEAST_LOG_PROBABILITY = np.log(6e-5)
OPINION_SCALE = 4


def pruner_probability(pruned: Graph) -> np.ndarray:
    """Of each link, from the pruner's opinion that closes its features."""
    *_, onward, backward = pruned.links.T
    return np.exp(OPINION_SCALE * (onward + backward) / 2)


class Pool:
    """All candidate links of a page. Where a method gets no scorer, the text says nothing of them."""

    def __init__(self, page: Page, frame: Frame) -> None:
        self.measures = Measures(page, frame)
        structure = self.measures.structure
        u, v = candidate_links(frame, structure)
        neighbours = Neighbours(structure.up, structure.down, structure.left, structure.right)
        groups = Groups(structure.block, structure.row, structure.region, 0 * structure.row, structure.column)
        self.graph = Graph(line_layout_features(self.measures), None, u, v, neighbours, groups)

    def _with_text(self, scorer: CheapScorer | None) -> tuple[Graph, Evidence]:
        pool = self.graph
        lines = np.hstack([pool.lines, line_text_features(len(pool.lines), scorer)])
        log_odds = scorer.log_odds(pool.u, pool.v) if scorer else np.zeros(len(pool.u), np.float32)
        scored = scorer.written[pool.u] & scorer.written[pool.v] if scorer else np.zeros(len(pool.u), bool)
        return pool._replace(lines=lines), Evidence(log_odds, scored)

    def _link_features(self, evidence: Evidence, part: slice) -> np.ndarray:
        layout = layout_features(self.measures, self.graph.u[part], self.graph.v[part])
        return np.hstack([layout, evidence.log_odds[part, None] / 2])

    def whole(self, scorer: CheapScorer | None = None) -> tuple[Graph, Evidence]:
        """The graph that the pruner sees, and what the cheap text models say of its links."""
        pool, evidence = self._with_text(scorer)
        return pool._replace(links=self._link_features(evidence, slice(None))), evidence

    def pruned(self, weights: Weights, scorer: CheapScorer | None = None) -> tuple[Graph, Evidence]:
        """The same for the links worth a closer look, sorted."""
        pool, evidence = self._with_text(scorer)
        u, v, near = pool.u, pool.v, pool.neighbours
        beliefs = score_pool(weights, pool, partial(self._link_features, evidence))
        keep = (near.down[u] == v) | (near.up[v] == u) | self.measures.next_in_region(u, v)
        keep |= (near.right[u] == v) & (beliefs.onward > 1.5 * LEAST_LOG_PROBABILITY)
        for ends, belief in ((u, beliefs.onward), (v, beliefs.backward)):
            likely = np.flatnonzero(belief > 3 * LEAST_LOG_PROBABILITY)
            place = ranks(ends[likely], -belief[likely])
            keep[likely] |= (place < FEWEST_LINKS) | ((place < MOST_LINKS) & (belief[likely] > LEAST_LOG_PROBABILITY))
        opinion = np.maximum(np.column_stack([beliefs.onward[keep], beliefs.backward[keep]]), -12) / OPINION_SCALE
        u, v = u[keep], v[keep]
        links = np.hstack(
            [layout_features(self.measures, u, v), wording_features(self.measures, scorer, u, v), opinion]
        )
        return pool._replace(links=links, u=u, v=v), Evidence(evidence.log_odds[keep], evidence.scored[keep])
