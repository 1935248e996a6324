"""The network and its peers, which were trained on other parts of the data, score a doubtful page together.

On a kind of page that it has not seen, each errs in its own way. So their mean errs less, and shows more of its doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kraken_readorder.ordering.network import Evidence, Graph, Weights
from kraken_readorder.ordering.scores import SCORES_OF_LINES, LinkScores, network_scores

PEERS_SHARE = 0.5
"""Of the vote, for all of them together: they are trained for less long, and follow the text less well."""


def stacked(peers: list[Weights]) -> dict[str, np.ndarray]:
    """As a profile stores them."""
    return {name: np.array([peer[name] for peer in peers], np.float16) for name in peers[0]}


def unstacked(stored: Weights) -> list[Weights]:
    widened = (array.astype(np.float32) for array in stored.values())
    return [dict(zip(stored, arrays, strict=True)) for arrays in zip(*widened, strict=True)]


def with_peers(scores: LinkScores, peers: Sequence[Weights], graph: Graph, evidence: Evidence) -> LinkScores:
    """The weighted mean of the network's scores and those that its peers give the same graph."""
    if not peers:
        return scores
    votes = [network_scores(peer, graph, evidence) for peer in peers]

    def mean(name: str) -> np.ndarray:
        return (1 - PEERS_SHARE) * getattr(scores, name) + PEERS_SHARE * np.mean([getattr(v, name) for v in votes], 0)

    return replace(scores, **{name: mean(name) for name in ("gain", "link", *SCORES_OF_LINES)})
