"""A reconstruction of Hakim et al., "Reading Order Inference for Complex Document Layouts" (arXiv 2607.01018).

Geometry only proposes links. Each is scored by language alone, and links are taken until none is feasible.
"""

from __future__ import annotations

import numpy as np

from kraken_readorder.language.text import Junction, Scorer
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import CLASSES, Graph
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.page import KINDS


def paper_scores(frame: Frame, pool: Graph, scorer: Scorer) -> LinkScores:
    count, texts = len(frame.lines), [" ".join(line.text.split()) for line in frame.lines]
    u, v, written = pool.u, pool.v, np.array([bool(text) for text in texts])
    scored = written[u] & written[v]
    lines, starts = np.unique(u[scored], return_index=True)
    junctions = [
        Junction(texts[a], tuple(texts[b] for b in options))
        for a, options in zip(lines, np.split(v[scored], starts[1:]), strict=False)
    ]
    score = np.zeros(len(u))
    if junctions:
        score[scored] = scorer.score(junctions)
    gain = (score - score.min(initial=0) + 1) * scored
    odds = np.exp(score - score.max(initial=0)) * scored
    total = np.bincount(u, odds, count)
    # The method has no roles and no calibration: all is main text, and confidence is a link's share of its line's odds.
    classes, kinds = (np.eye(len(names))[np.zeros(count, int)] for names in (CLASSES, KINDS))
    link, end = odds / np.maximum(total[u], 1e-300), (total == 0) * 1.0
    return LinkScores(u, v, gain, link, end, classes, kinds, opens=np.zeros(count))
