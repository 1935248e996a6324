"""Texts on alternate lines of one block look like one text, and taking one text for two ruins a page.

The network may find a way through the noise of a text that the text models can hardly read. So where it leaps over
lines, the evidence of the whole block must prove that each line runs on better into a later one than into the next.
"""

from __future__ import annotations

import numpy as np

from kraken_readorder.ordering.network import Evidence, Graph
from kraken_readorder.ordering.scores import LinkScores

PROOF_LOG_ODDS = 12.0
"""By so much, added up over a block, the leaps must beat the steps to the next line."""
FEWEST_LEAPS = 2.0


def without_unproven_leaps(graph: Graph, evidence: Evidence, scores: LinkScores) -> Evidence | None:
    """The evidence with such leaps ruled out and their blocks' text unheard, or None where there are none."""
    u, v, down, block = graph.u, graph.v, graph.neighbours.down, graph.groups.block
    main = scores.probability("main") > 0.5
    alike = (down >= 0) & (block[down] == block) & main & main[down]
    first, second = down[u], down[down[u]]
    leaps = alike[u] & alike[first] & ((second == v) | (alike[second] & (down[second] == v)))
    leaping = np.bincount(u, scores.link * leaps, len(down))
    lead = evidence.log_odds * (scores.link * leaps - leaping[u] * (first == v))
    unproven = (np.bincount(block, leaping) > FEWEST_LEAPS) & (
        np.bincount(block[u], lead, block.max() + 1) < PROOF_LOG_ODDS
    )
    if not unproven.any():
        return None
    return Evidence(
        np.where(unproven[block[u]], -PROOF_LOG_ODDS / 3 * leaps, evidence.log_odds).astype(np.float32), evidence.scored
    )
