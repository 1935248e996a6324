"""Which lines see each other, at any distance, in time linear in their number."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

MOST_STRIPS_PER_LINE = 24


class Pairs(NamedTuple):
    """Lines that see each other, sorted, with the fewest steps between them in any strip."""

    earlier: np.ndarray
    later: np.ndarray
    steps: np.ndarray

    def within(self, steps: int) -> tuple[np.ndarray, np.ndarray]:
        near = self.steps <= steps
        return self.earlier[near], self.later[near]


def _sorting(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """As np.lexsort, but several times faster where `first` is nearly in order."""
    return np.argsort(first + 1j * second, kind="stable")


def strip_pairs(low: np.ndarray, high: np.ndarray, position: np.ndarray, width: float, reach: int) -> Pairs:
    """Cut the page into strips, sort each by `position`, and pair every line with the next `reach` lines in it.

    A line lies in every strip that [low, high] touches.
    """
    count = len(low)
    width = max(width, float((high - low).mean()) / MOST_STRIPS_PER_LINE)
    first = np.floor(low / width + 0.0137).astype(np.int64)
    spans = np.floor(high / width + 0.0137).astype(np.int64) - first + 1
    line = np.repeat(np.arange(count), spans)
    strip = np.arange(len(line)) - np.repeat(np.cumsum(spans) - spans - first, spans)
    order = _sorting(strip, position[line])
    line, strip = line[order], strip[order]
    codes = [
        ((line[:-steps] * count + line[steps:]) * 16 + steps)[strip[:-steps] == strip[steps:]]
        for steps in range(1, reach + 1)
    ]
    pair, steps_between = np.divmod(np.sort(np.concatenate(codes)), 16)
    fewest = np.diff(pair, prepend=-1) != 0
    earlier, later = np.divmod(pair[fewest], count)
    return Pairs(earlier, later, steps_between[fewest])


def ranks(owner: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """Each item's place, from 0, among the items of the same owner, cheapest first."""
    order = _sorting(owner, cost)
    sizes = np.bincount(owner)
    place = np.empty(len(owner), np.int64)
    place[order] = np.arange(len(owner)) - (np.cumsum(sizes) - sizes)[owner[order]]
    return place
