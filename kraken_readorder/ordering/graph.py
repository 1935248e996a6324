"""From a page to the graph that the layout model judges."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from kraken_readorder.ordering.candidates import candidate_links
from kraken_readorder.ordering.features import Features
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import Graph, Weights, screen
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.ordering.structure import find_structure
from kraken_readorder.page import Page

FEWEST_LINKS, MOST_LINKS = 3, 16
Links = Collection[tuple[int, int]]
LEAST_ODDS = np.log(6e-5)


def pool_graph(page: Page, frame: Frame, required: Links = ()) -> tuple[Graph, Features]:
    """The whole pool of candidates, still without the features of its links."""
    structure = find_structure(frame)
    features = Features(page, frame, structure)
    neighbours = np.stack([structure.up, structure.down, structure.left, structure.right])
    groups = np.stack([structure.block, structure.row, structure.region, np.zeros_like(structure.row)])
    return Graph(features.of_lines(), None, *candidate_links(frame, structure, required), neighbours, groups), features


def page_graph(page: Page, frame: Frame, weights: Weights, required: Links = ()) -> Graph:
    """The required links and those that pass the screen, sorted. Their last two features are the screen's opinion."""
    pool, features = pool_graph(page, frame, required)
    count, u, v = len(frame.lines), pool.u, pool.v
    forced = np.array([a * count + b for a, b in required], np.int64)
    beliefs = screen(weights, pool, lambda part: features.of_links(u[part], v[part]))
    up, down, _, right = pool.neighbours
    keep = np.isin(u * count + v, forced) | (down[u] == v) | (up[v] == u) | features.next_in_region(u, v)
    keep |= (right[u] == v) & (beliefs.onward > 1.5 * LEAST_ODDS)
    for ends, odds in ((u, beliefs.onward), (v, beliefs.backward)):
        likely = np.flatnonzero(odds > 3 * LEAST_ODDS)
        place = ranks(ends[likely], -odds[likely])
        keep[likely] |= (place < FEWEST_LINKS) | ((place < MOST_LINKS) & (odds[likely] > LEAST_ODDS))
    opinion = np.maximum(np.column_stack([beliefs.onward[keep], beliefs.backward[keep]]), -12) / 4
    u, v = u[keep], v[keep]
    return replace(pool, links=np.hstack([features.of_links(u, v), opinion]), u=u, v=v)
