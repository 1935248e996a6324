"""Ask the pretrained model about the links that layout and the cheap text models leave open, if enough is at stake.

Its answers replace the cheap log odds of those links. The network then scores the page again, which often settles a
whole pattern, and the next round asks about what is still open.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from kraken_readorder.language.text import Junction
from kraken_readorder.ordering.network import Evidence, Graph, Weights
from kraken_readorder.ordering.scores import LinkScores, network_scores
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.page import KINDS

LINES_OF_A_PAGE = 200
"""A larger page counts as several, both for what must be at stake and for what may be asked."""
LINES_PER_ROUND = (12, 24, 48, 48, 48)
"""The most lines asked about in each round."""
LEAST_EXPECTED_ERRORS = 2.0
"""Links between lines of running text that a page must be expected to have wrong before the model is loaded."""
LEAST_EXPECTED_TEXTS = 1.5
"""Within a page's only text, the model's answers mend about as many links as they spoil."""
LEAST_DOUBT, LEAST_OPTION_PROBABILITY, MOST_OPTIONS = 0.03, 0.005, 4
BLOCK_LINK_WEIGHT, FEWEST_LINES_OF_A_BLOCK = 5, 3
"""A wrong link between two blocks mixes whole texts, and counts as so many errors."""
FEWEST_LETTERS = 15
SURE_PROBABILITY = 0.8
"""The text before and after a junction is read along links as likely as this."""
Answer = Callable[[list[Junction], np.ndarray], tuple[np.ndarray, np.ndarray]]
"""From junctions, and the cheap log odds of their options, to two log odds for each option: by all text models
together that it reads on, and that it has the same subject."""


def _legible(texts: Texts) -> np.ndarray:
    return texts.letters >= FEWEST_LETTERS


def _askable(texts: Texts, graph: Graph) -> np.ndarray:
    legible = _legible(texts)
    return legible[graph.u] & legible[graph.v]


def _in_a_block(graph: Graph) -> np.ndarray:
    return np.bincount(graph.groups.block)[graph.groups.block] >= FEWEST_LINES_OF_A_BLOCK


def _between_blocks(graph: Graph) -> np.ndarray:
    block, solid, u, v = graph.groups.block, _in_a_block(graph), graph.u, graph.v
    return solid[u] & solid[v] & (block[u] != block[v])


def _is_text(scores: LinkScores) -> np.ndarray:
    """Per line, the chance that it is main text or commentary."""
    return np.minimum(scores.probability("main") + scores.kinds[:, KINDS.index("commentary")], 1)


def _doubt(scores: LinkScores, askable: np.ndarray) -> np.ndarray:
    """Per line of main text or commentary, about the chance of a wrong link that the text could show."""
    undecided, text = np.minimum(scores.link, 1 - scores.link) * askable, _is_text(scores)
    return np.bincount(scores.u, undecided * text[scores.u] * text[scores.v], len(text))


def _pages(texts: Texts) -> int:
    return 1 + len(texts.of) // LINES_OF_A_PAGE


def is_worth_asking(texts: Texts, graph: Graph, scores: LinkScores) -> bool:
    """Whether the page seems to hold several texts, and enough of their links are at stake.

    Stray lines, as on a form, are no texts. After a full stop anything may follow, so those links do not count.
    """
    running_text = _is_text(scores) * _in_a_block(graph) * _legible(texts)
    if scores.end @ running_text < LEAST_EXPECTED_TEXTS:
        return False
    weight = np.where(_between_blocks(graph), BLOCK_LINK_WEIGHT, 1)
    return bool(
        _doubt(scores, weight * _askable(texts, graph)) @ texts.runs_on >= LEAST_EXPECTED_ERRORS * _pages(texts)
    )


def _questions(scores: LinkScores, askable: np.ndarray, looks: np.ndarray, most: int) -> list[tuple[np.ndarray, bool]]:
    """For each line to ask about: its links, and whether to read deeply. A link gets a glance, and then a deep look."""
    u, count, doubt = scores.u, len(scores.end), _doubt(scores, askable)
    wanted = askable & (ranks(u, -scores.link) < MOST_OPTIONS) & (scores.link > LEAST_OPTION_PROBABILITY)
    new, shallow = (np.bincount(u, wanted & (looks < limit), count) > 0 for limit in (1, 2))
    urgency = doubt * (doubt > LEAST_DOUBT) * np.where(new, 1, shallow / 2)
    # Equally doubtful neighbours would tell the same thing, so the choice is scattered over the page.
    urgency *= 1 + 0.3 * (np.arange(count) * 0.618034 % 1)
    lines = np.sort(np.argsort(-urgency, kind="stable")[: min(most, np.count_nonzero(urgency))])
    read_deeply = ~new | (np.bincount(u, looks > 1, count) > 0)
    return [
        (np.flatnonzero((u == line) & wanted & (looks <= read_deeply[line])), bool(read_deeply[line])) for line in lines
    ]


def query(
    texts: Texts, graph: Graph, weights: Weights, cheap: Evidence, scores: LinkScores, answer: Answer
) -> tuple[Evidence, LinkScores]:
    """The evidence with the pretrained model's answers, and the scores that follow from it."""
    evidence = cheap._replace(log_odds=cheap.log_odds.copy())
    askable, between_blocks, looks = _askable(texts, graph), _between_blocks(graph), np.zeros(len(graph.u), int)
    for done, most in enumerate(LINES_PER_ROUND):
        questions = _questions(scores, askable, looks, most * _pages(texts))
        # Where even the best links are no running text, the page is a list, or the model cannot read it.
        if not questions or (done > 1 and (scores.link * (looks > 0)) @ evidence.log_odds < 0):
            break
        sure = scores.link > SURE_PROBABILITY
        texts.follow(graph.u[sure], graph.v[sure])
        junctions = [texts.junction(int(graph.u[links[0]]), graph.v[links].tolist(), deep) for links, deep in questions]
        asked = np.concatenate([links for links, _ in questions])
        reads_on, same_subject = answer(junctions, cheap.log_odds[asked])
        # A wrong line is mostly one of the same text, but a wrong block is mostly one of another.
        evidence.log_odds[asked] = reads_on + same_subject * between_blocks[asked]
        for links, deep in questions:
            looks[links] = 1 + deep
        scores = network_scores(weights, graph, evidence)
    return evidence, scores
