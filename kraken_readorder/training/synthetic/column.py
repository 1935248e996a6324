"""A column being filled, and the habits of the page that it stands on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from kraken_readorder.training.synthetic.sheet import Flow, Sheet


@dataclass(frozen=True)
class Style:
    """The habits of one page. `broken`, `glossed` and `insertions` are shares of its lines."""

    indent: float = 0
    ragged: float = 0
    gap: float = 0
    paragraph: int = 12
    initials: float = 0
    broken: float = 0
    glossed: float = 0
    insertions: float = 0
    labels: float = 0
    labels_apart: bool = False
    gloss_size: float = 0.5
    longest_gloss: float = 6


@dataclass(frozen=True)
class Column:
    sheet: Sheet
    flow: Flow
    style: Style
    x0: float
    x1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    def rows(self, y: float, limit: float, most: int) -> list[float]:
        count = max(1, min(most, int((limit - y) / self.flow.step) + 1))
        return [y + n * self.flow.step for n in range(count)]

    def row(self, x0: float, x1: float, y: float, closing: bool = False, capital: bool = False) -> None:
        """One row of text, perhaps broken in pieces or glossed."""
        sheet, rng, start = self.sheet, self.sheet.rng, x0
        if x1 - x0 > 6 and sheet.chance(self.style.insertions):  # a word added above the row, read in its place
            cut, above = rng.uniform(x0 + 1.5, x1 - 3), y - rng.uniform(0.3, 0.55) * self.flow.step
            sheet.put(self.flow, x0, cut, y, capital=capital)
            sheet.put(self.flow, cut - rng.random(), cut + rng.uniform(0.7, 3), above, size=rng.uniform(0.7, 1))
            start = cut + rng.uniform(0, 1.5)
        while x1 - start > 3 and sheet.chance(self.style.broken):
            cut = rng.uniform(start + 0.6, x1 - 1.5)
            sheet.put(self.flow, start, cut, y + rng.uniform(-0.12, 0.12), capital=capital and start == x0)
            start = min(cut + rng.choice((0.1, 0.5, 1, 3)) * rng.uniform(0.3, 1.5), x1 - 0.8)
        lift = rng.uniform(-0.3, 0.2) * rng.random() if start > x0 else 0
        sheet.put(self.flow, start, x1, y + lift, closing=closing, capital=capital and start == x0)
        at = x0 + rng.uniform(-0.5, 0.7 * (x1 - x0))
        while at < x1 - 1 and sheet.chance(self.style.glossed):
            end = min(at + rng.choice((0.8, 2, 3, self.style.longest_gloss)) * rng.uniform(0.6, 1.6), x1 + 0.5)
            sheet.gloss(self.flow, at, end, y - rng.uniform(0.35, 0.6) * self.flow.step, self.style.gloss_size)
            at = end + rng.uniform(0.3, 0.25 * (x1 - x0) + 0.3)


Block = Callable[[Column, float, float], float]
"""Sets one block from y down, at most to a limit, and returns the next free y."""
