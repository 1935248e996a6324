"""A person's pins as hard constraints on the path cover."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import Evidence, Graph
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.page import Pins

FREE, END = -2, -1
PIN_LOG_ODDS = 8.0


class Constraints:
    """`successor` holds, per line, the pinned line, END or FREE. `entered`: a pin leads to the line."""

    def __init__(self, frame: Frame, pins: Pins) -> None:
        number = {line.id: n for n, line in enumerate(frame.lines)} if pins else {}
        self.successor = np.full(len(frame.lines), FREE)
        for line, following in pins.items():
            self.successor[number[line]] = END if following is None else number[following]
        self.entered = np.isin(np.arange(len(frame.lines)), self.successor)

    def _sides(self, u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The links that are pinned, and those that a pin rules out."""
        held = self.successor[u] == v
        return held, ((self.successor[u] != FREE) | self.entered[v]) & ~held

    def as_evidence(self, graph: Graph, evidence: Evidence) -> Evidence:
        """Pins speak to the network as strong evidence does, so one correction can mend its whole pattern."""
        held, barred = self._sides(graph.u, graph.v)
        log_odds = np.select([held, barred], [PIN_LOG_ODDS, -PIN_LOG_ODDS], evidence.log_odds)
        return Evidence(log_odds.astype(np.float32), evidence.scored | held | barred)

    def impose(self, scores: LinkScores) -> LinkScores:
        """Scores under which the best cover has every pin. Pinned links that were no candidates are added."""
        count, tails = len(self.successor), np.flatnonzero(self.successor >= 0)
        if (self.successor == FREE).all():
            return scores
        codes = np.append(scores.u * count + scores.v, tails * count + self.successor[tails])
        codes, old = np.unique(codes, return_index=True)

        def widened(values: np.ndarray) -> np.ndarray:
            return np.append(values, np.zeros(len(tails)))[old]

        gain = widened(scores.gain)
        u, v = np.divmod(codes, count)
        held, barred = self._sides(u, v)
        # A pinned link has no rival left, so it need only outweigh any link with which it could close a cycle.
        overwhelming = 4 * np.abs(gain).max(initial=1)
        return replace(
            scores,
            u=u,
            v=v,
            gain=np.where(held, overwhelming, np.where(barred, -1, gain)),
            link=np.where(held, 1, widened(scores.link) * ~barred),
            pruner=None if scores.pruner is None else widened(scores.pruner) * ~barred,
            end=np.where(self.successor == FREE, scores.end, self.successor == END),
        )
