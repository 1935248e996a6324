"""How far the text takes the network from what layout alone says, and whether it has good reason.

In an index or a list no line continues another, and the best of several scores is mere luck. A network that hears them
finds a way through such a page that is neither sure nor running text. Layout's order is the better one there.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from kraken_readorder.ordering.network import Evidence
from kraken_readorder.ordering.scores import LinkScores

FEWEST_LINKS = 5.0
"""A smaller departure ruins no page, and is always followed."""
LIST_LOG_ODDS, RUNNING_TEXT_LOG_ODDS = 0.15, 0.5
SURE_PROBABILITY = 0.8


class Departure(NamedTuple):
    """The expected number of links that layout alone would not choose, and their mean log odds and probability."""

    links: float
    log_odds: float
    probability: float

    @property
    def like_a_list(self) -> bool:
        return self.links >= FEWEST_LINKS and self.log_odds < LIST_LOG_ODDS

    @property
    def sure(self) -> bool:
        return self.probability >= SURE_PROBABILITY

    @property
    def founded(self) -> bool:
        """Whether the new links read as running text, or the network is sure of them."""
        return self.links < FEWEST_LINKS or self.log_odds >= RUNNING_TEXT_LOG_ODDS or self.sure

    @property
    def confirmed(self) -> bool:
        """The test for the pretrained model's answers, which are strong enough to make mere luck look sure."""
        return self.founded and not self.like_a_list


def may_be_unfounded(scores: LinkScores) -> bool:
    """Whether there is doubt enough on the page for a departure that is large and unsure."""
    return bool(np.minimum(scores.link, 1 - scores.link).sum() >= FEWEST_LINKS * (1 - SURE_PROBABILITY))


def departure(scores: LinkScores, evidence: Evidence, by_layout: LinkScores) -> Departure:
    count, gained = len(scores.end), scores.link.copy()
    our_codes, their_codes = (some.u * count + some.v for some in (scores, by_layout))
    _, ours, theirs = np.intersect1d(our_codes, their_codes, assume_unique=True, return_indices=True)
    gained[ours] = np.maximum(gained[ours] - by_layout.link[theirs], 0)
    links = float(gained.sum())
    return Departure(links, *(float(gained @ values) / max(links, 1) for values in (evidence.log_odds, scores.link)))
