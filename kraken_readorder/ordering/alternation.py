"""Texts on alternate lines of one block look like one text. Only language or a person can tell them apart.

The network may suspect them, but it also finds a way through the noise of any list of unrelated lines, and taking one
text for two ruins a page. So the suspicion is tested on a pattern that is fixed for the whole block: does each line
run on better into the second (or third) line below than into the next?
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kraken_readorder.ordering.network import KINDS, Graph
from kraken_readorder.ordering.verdict import Verdict

SUSPECT = 0.15
"""A block is tested while it is expected to hold more links than this that leap over a line."""
ENOUGH, BEYOND_DOUBT = 2.0, 4.0
"""In standard errors."""
LEAST_FIT = -0.8
"""With lower mean log odds than this, the leaps are no running text either."""
USUAL_VARIANCE, USUAL_WEIGHT = 3.0, 4


class Trial(NamedTuple):
    """Per link: whether to hear it. Per line, of its block: the leaps expected, and what the answers say so far."""

    wanted: np.ndarray
    expected: np.ndarray
    alternates: np.ndarray
    settled: np.ndarray


def strides(verdict: Verdict, graph: Graph) -> np.ndarray:
    """Per link: 1 if it goes to the next line down, 2 or 3 if it leaps over like lines of its own block, or else 0."""
    u, v, down, block = graph.u, graph.v, graph.neighbours[1], graph.groups[0]
    alike = (down >= 0) & (block[down] == block) & (verdict.kinds[down, KINDS.index("main")] > 0.5)
    first, second = down[u], down[down[u]]
    leaps = alike[u] & alike[first]
    return np.select([first == v, leaps & (second == v), leaps & alike[second] & (down[second] == v)], [1, 2, 3])


def try_alternation(verdict: Verdict, graph: Graph, answers: np.ndarray, heard: np.ndarray) -> Trial:
    u, block, stride = graph.u, graph.groups[0], strides(verdict, graph)

    def by_line(values: np.ndarray) -> np.ndarray:
        return np.bincount(u, values, len(block))

    def by_block(values: np.ndarray) -> np.ndarray:
        return np.bincount(block, values)[block]

    twos, threes = (by_block(by_line(verdict.link * (stride == size))) for size in (2, 3))
    leap, step = stride == np.where(threes > twos, 3, 2)[u], stride == 1
    paired = by_line(heard & (leap | step)) == 2
    fit = by_line(answers * leap) * paired
    lead = fit - by_line(answers * step) * paired
    count = np.maximum(by_block(paired), 1)
    mean_lead, mean_fit = by_block(lead) / count, by_block(fit) / count
    scatter = by_block((lead - mean_lead) ** 2 * paired) + USUAL_VARIANCE * USUAL_WEIGHT
    error = np.sqrt(scatter / (count - 1 + USUAL_WEIGHT) / count)
    weaker = np.minimum(mean_lead, mean_fit - LEAST_FIT)
    alternates = (mean_lead > ENOUGH * error) & (weaker > 0)
    settled = (alternates & (mean_lead > BEYOND_DOUBT * error)) | (weaker < -ENOUGH * error)
    is_open = (twos + threes > SUSPECT) & ~settled & (by_line(leap) > 0)
    return Trial((leap | step) & is_open[u], twos + threes, alternates, settled)


def plain_reading(verdict: Verdict, graph: Graph, pinned: np.ndarray, spared: np.ndarray | None = None) -> Verdict:
    """The belief in leaps goes to the next line down, unless a pin is one. The `spared` lines keep theirs."""
    stride = strides(verdict, graph)
    leaping = (stride > 1) & (True if spared is None else ~spared[graph.u])
    if (pinned[stride > 1, 0] > 0).any():
        return verdict
    doubted = verdict.link * leaping
    moved = np.bincount(graph.u, doubted)[graph.u] * (stride == 1) - doubted
    return replace(verdict, link=verdict.link + moved, gain=verdict.gain + moved)
