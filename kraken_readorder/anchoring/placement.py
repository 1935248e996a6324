"""Which lines a note may explain, going by its place alone: one distribution for each way of placing a note."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kraken_readorder.anchoring.layout import Layout

PLACED_WAYS = ("beside", "near", "around", "spanned", "pushed down", "anywhere", "interrupting", "nothing")
FOLLOWING_WAYS = ("next", "later")
"""These go by the line of the note above."""


def distributions(log_odds: np.ndarray) -> np.ndarray:
    """Softmax along the last axis, in which nothing is quite impossible."""
    odds = np.exp(np.maximum(log_odds - log_odds.max(-1, keepdims=True), -30))
    return odds / odds.sum(-1, keepdims=True)


@lru_cache(16)
def transitions(lines: int) -> np.ndarray:
    """For each of FOLLOWING_WAYS, from the line of the note above to a note's own. The last line stands for none."""
    step = np.arange(1 - lines, lines)
    odds = np.where(step >= 0, np.exp(-np.abs(step) / np.array([[1.5], [12]])), 1e-13)
    rows = sliding_window_view(odds, lines, 1)[:, ::-1]
    table = np.zeros((len(FOLLOWING_WAYS), lines + 1, lines + 1))
    table[:, :-1, :-1] = rows / rows.sum(2, keepdims=True)
    table[:, -1, :-1] = 1 / lines
    return table


class Placement:
    """`ways` is notes by PLACED_WAYS by lines of the main text, with one more line that stands for none.

    `above` is the note over each one in its margin, or -1, and `downwards` lists every note after that one.
    """

    def __init__(self, layout: Layout, firsts: np.ndarray, lasts: np.ndarray) -> None:
        text, first = layout.text[: layout.main], firsts[:, None]
        middle = (layout.x0[first] + layout.x1[first]) / 2
        drop, gap = layout.level(text, middle) - layout.y[first], layout.gap(first, text)
        self.drop = drop
        """From each note's first line down to each line of the text."""
        self.beside = ((np.abs(drop) < 1.5) & (gap > -0.5)).any(1)
        self.under_text, self.over_text = (((side * drop > 0.5) & (gap < -0.5)).any(1) for side in (-1, 1))
        within = (middle[:, 0] > layout.x0[text].min()) & (middle[:, 0] < layout.x1[text].max())
        self.inside = within & (self.under_text | self.over_text)
        # A commentary that is set into the text follows what it explains.
        passed = (drop < -0.6) | ((drop < 0.6) & (layout.x1[text] < layout.x0[first] + 0.5))
        way_back = np.where(passed, np.round(-drop) * 1e3 + layout.x0[first] - layout.x1[text], np.inf)
        self.preceding = passed & (way_back == way_back.min(1, keepdims=True))

        facing, height = self._facing(layout, middle, gap), (layout.y[lasts] - layout.y[firsts])[:, None]
        outside_span = np.maximum(np.maximum(-0.3 - drop, drop - height - 0.5), 0)
        log_odds = [
            facing - np.minimum(((drop - 0.1) / 0.28) ** 2 / 2, 6 * np.abs(drop)),
            facing - np.abs(drop - 0.1),
            facing - np.abs(drop) / 3,
            facing - 4 * outside_span,
            facing + np.minimum(drop / 4, -3 * drop),
            np.zeros_like(drop),
            30.0 * self.preceding,
        ]
        self.ways = np.zeros((len(firsts), len(PLACED_WAYS), len(text) + 1))
        self.ways[:, :-1, :-1], self.ways[:, -1, -1] = distributions(np.stack(log_odds, 1)), 1

        y = layout.y[firsts]
        way_up = np.where((layout.gap(first, firsts) < 0) & (y < y[:, None]), y[:, None] - y, np.inf)
        self.above = np.where(np.isfinite(way_up.min(1)), way_up.argmin(1), -1)
        self.downwards = np.argsort(y, kind="stable")
        self.crowded = (self.above >= 0) * np.clip(2.5 - 2 * (y - layout.y[lasts[self.above]]), 0, 1)
        """1 for a note that starts right under the last one, and so may have been pushed from its place."""

    def _facing(self, layout: Layout, middle: np.ndarray, gap: np.ndarray) -> np.ndarray:
        """Log odds against lines that stand behind another column, or on the farther side of a note."""
        text = layout.text[: layout.main]
        x, y = (layout.x0[text] + layout.x1[text]) / 2, layout.y[text]
        in_row = (np.abs(y - y[:, None]) < 0.6) & (layout.gap(text[:, None], text) > -0.5)
        following = np.where(in_row & (x > x[:, None]), x, np.inf).min(1)
        previous = np.where(in_row & (x < x[:, None]), x, -np.inf).max(1)
        hidden = (following < middle) | (previous > middle)
        room = np.where(np.abs(self.drop) < 3, np.clip(gap, 0, 20), 20)
        left, right = (np.where(side, room, 20).min(1, keepdims=True) for side in (x < middle, x >= middle))
        farther = np.where(gap < 0, 0, np.where(x < middle, left, right) - np.minimum(left, right))
        return -4 * hidden - np.minimum(farther, 4)
