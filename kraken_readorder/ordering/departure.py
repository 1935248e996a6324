"""How far the text takes the network from what layout alone says, and how far to follow it.

In a list no line continues another, and in a hand that the text models can hardly read they hear mostly noise. The best
of several such scores is mere luck, and a network that hears them finds a way through the page that is neither sure
nor running text. So the two opinions are blended, by how much the text gains and how unsure the new links are.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from kraken_readorder.ordering.network import Evidence
from kraken_readorder.ordering.scores import SCORES_OF_LINES, LinkScores

LEAST_DOUBT = 0.1
"""With fewer expected errors than this on a page, neither layout alone nor a peer is consulted."""
LOG_ODDS_PER_ERROR, TRUST_PER_LOG_ODDS = 4.0, 0.2
HEAD_START_LOG_ODDS = 5.0
"""The text's lead where there is nothing to choose. Without it, layout joins texts that the network has told apart."""
LOG_ODDS_AGAINST_LAYOUT = 4.0
"""That layout's links do not read on is true of any list. So it counts at most this, and 1 for each sure new link."""
FEWEST_LINKS_OF_A_LIST = 5.0


class Departure(NamedTuple):
    """Of the links that layout alone would not choose, the expected number, the sum of their log odds and the number
    that the network itself expects to be wrong; and the log odds of layout's links that they replace."""

    links: float
    log_odds: float
    errors: float
    replaced_log_odds: float

    @property
    def like_a_list(self) -> bool:
        return self.links >= FEWEST_LINKS_OF_A_LIST and self.log_odds < 0

    @property
    def trust(self) -> float:
        """The share of the text's opinion in the blend."""
        against_layout = min(-self.replaced_log_odds, LOG_ODDS_AGAINST_LAYOUT + self.links - self.errors)
        lead = HEAD_START_LOG_ODDS + self.log_odds + against_layout - LOG_ODDS_PER_ERROR * self.errors
        return float(expit(TRUST_PER_LOG_ODDS * lead))


def is_doubtful(scores: LinkScores) -> bool:
    return bool(np.minimum(scores.link, 1 - scores.link).sum() >= LEAST_DOUBT)


def _codes(scores: LinkScores) -> np.ndarray:
    return scores.u * len(scores.end) + scores.v


def departure(scores: LinkScores, evidence: Evidence, by_layout: LinkScores) -> Departure:
    _, ours, theirs = np.intersect1d(_codes(scores), _codes(by_layout), assume_unique=True, return_indices=True)
    change = scores.link.copy()
    change[ours] -= by_layout.link[theirs]
    gained, lost, odds = np.maximum(change, 0), np.maximum(-change, 0), evidence.log_odds
    return Departure(float(gained.sum()), float(gained @ odds), float(gained @ (1 - scores.link)), float(lost @ odds))


def blend(by_text: LinkScores, by_layout: LinkScores, trust: float) -> LinkScores:
    """The weighted mean of two opinions, over the links of both."""
    codes, place = np.unique(np.append(_codes(by_text), _codes(by_layout)), return_inverse=True)

    def weighed(name: str) -> tuple[np.ndarray, np.ndarray]:
        return trust * getattr(by_text, name), (1 - trust) * getattr(by_layout, name)

    of_links = {name: np.bincount(place, np.append(*weighed(name))) for name in ("gain", "link", "pruner")}
    of_lines = {name: np.add(*weighed(name)) for name in SCORES_OF_LINES}
    u, v = np.divmod(codes, len(by_text.end))
    return LinkScores(u, v, **of_links, **of_lines)
