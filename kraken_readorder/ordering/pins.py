"""A person's corrections as hard constraints on the path cover."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from kraken_readorder.errors import InputError
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.solvers import cycles
from kraken_readorder.ordering.verdict import Verdict
from kraken_readorder.page import Pins

FREE, END = -2, -1
AS_EVIDENCE = 8.0


class Pinned:
    """`successor` holds, per line, the pinned line, END or FREE."""

    def __init__(self, frame: Frame, pins: Pins) -> None:
        number = {line.id: n for n, line in enumerate(frame.lines)}
        self.successor = np.full(len(number), FREE)
        self.entered = np.zeros(len(number), bool)
        for line, following in pins.items():
            for name in (line, following):
                if name is not None and name not in number:
                    raise InputError(
                        f"a correction names the line {name!r}, which is not on the page or has no position"
                    )
            self.successor[number[line]] = END if following is None else number[following]
            if following is not None:
                if self.entered[number[following]]:
                    raise InputError(f"the corrections contradict each other: two lines lead to {following!r}")
                self.entered[number[following]] = True
        if pins and (loops := cycles(np.maximum(self.successor, END))):
            raise InputError(
                f"the corrections contradict each other: they loop back to {frame.lines[loops[0][0]].id!r}"
            )

    @property
    def links(self) -> list[tuple[int, int]]:
        return [(u, int(self.successor[u])) for u in np.flatnonzero(self.successor >= 0).tolist()]

    def _sides(self, u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The links that are pinned, and those that a pin rules out."""
        held = self.successor[u] == v
        return held, ((self.successor[u] != FREE) | self.entered[v]) & ~held

    def evidence(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """Pins speak to the layout model as strong evidence does, so one correction can mend its whole pattern."""
        held, barred = self._sides(u, v)
        return np.column_stack([AS_EVIDENCE * held - AS_EVIDENCE * barred, held | barred]).astype(np.float32)

    def impose(self, verdict: Verdict) -> Verdict:
        held, barred = self._sides(verdict.u, verdict.v)
        # A pinned link has no rival left, so it need only outweigh any link with which it could close a cycle.
        overwhelming = 4 * np.abs(verdict.gain).max(initial=1)
        return replace(
            verdict,
            gain=np.where(held, overwhelming, np.where(barred, -1, verdict.gain)),
            link=np.where(held, 1, verdict.link * ~barred),
            end=np.where(self.successor == FREE, verdict.end, self.successor == END),
        )
