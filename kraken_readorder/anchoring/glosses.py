"""The words that a gloss between the lines may explain."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kraken_readorder.anchoring.layout import Layout
from kraken_readorder.anchoring.likeness import profiles, spellings
from kraken_readorder.anchoring.scorer import Weights, scorer, squashed, stacked
from kraken_readorder.page import Anchor

USUAL_DROP = 0.4
"""From a gloss's baseline down to that of its line, in line spacings."""
HANGING = 0.34
"""How close below a line glosses must be to count as hanging from it."""
NEARBY_WORDS = np.arange(-2, 5)
"""The candidates in a line, counted from the word under the gloss's start."""


def nearest_lines(layout: Layout, lines: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The places in `layout.text` of the lines that these best sit on, with the drop and the gap to each."""
    own = lines[:, None]
    middle = (layout.x0[own] + layout.x1[own]) / 2
    drop, gap = layout.level(layout.text, middle) - layout.y[own], layout.gap(own, layout.text)
    cost = np.abs(drop - USUAL_DROP) + 0.4 * np.maximum(gap + 0.5, 0) + 1e6 * (own == layout.text)
    best = np.argsort(cost, 1, kind="stable")[:, :count]
    return best, np.take_along_axis(drop, best, 1), np.take_along_axis(gap, best, 1)


def _bend(layout: Layout, places: np.ndarray, x: np.ndarray) -> np.ndarray:
    """How far below its chord each of these lines of the text runs at `x`."""
    bend = np.zeros(places.shape)
    for place in np.unique(places):
        baseline = layout.lines[layout.text[place]].baseline
        if len(baseline) > 2:
            points = np.sort(layout.upright(baseline))
            chord = np.interp(points.real, points.real[[0, -1]], points.imag[[0, -1]])
            here = places == place
            bend[here] = np.interp(x[here], points.real, points.imag - chord)
    return bend


def _hanging(drop: np.ndarray) -> float:
    """What to add to the drops of a page whose glosses hang close below their lines, to make them usual ones."""
    above, below = (np.where(side * drop > 0, side * drop, np.inf).min(1) for side in (-1, 1))
    hang = len(drop) >= 3 and np.mean((above < HANGING) & (below > 2 * above)) > 0.75
    return USUAL_DROP + float(np.median(above)) if hang else 0.0


class GlossCandidates:
    """Each gloss, given as the indices of its lines, against the words near it in two lines of the text.

    The candidates are rows of equal length, in which `valid` is False for padding.
    """

    def __init__(self, layout: Layout, glosses: Sequence[Sequence[int]]) -> None:
        self._words = words = layout.words
        self._index = layout.index
        lines = np.array([gloss[0] for gloss in glosses])
        x0, x1 = layout.x0[lines, None], layout.x1[lines, None]
        places, drop, gap = nearest_lines(layout, lines, 2)
        drop = drop + _bend(layout, places, np.broadcast_to((x0 + x1) / 2, places.shape))
        drop = drop + _hanging(drop)

        span = np.ptp(np.append(words.right, x0)) + 1
        under = np.searchsorted(words.line * span + words.right, places * span + x0)
        first, last = words.first[places, None], words.first[places + 1, None] - 1
        wanted = np.clip(under[..., None], first, last) + NEARBY_WORDS
        shape = (len(lines), wanted[0].size)
        self.word = np.clip(wanted, first, last).reshape(shape)
        self.line = layout.text[words.line[self.word]]
        self.valid = (wanted.reshape(shape) == self.word) & (self.line != lines[:, None])

        place, left, right = words.line[self.word], words.left[self.word], words.right[self.word]
        letter = words.letter[place]
        self._x0, self._letter = x0, letter
        self._from_start, self._from_middle = (x0 - left) / letter, (x0 + x1 - left - right) / 2 / letter
        drop = np.repeat(drop, len(NEARBY_WORDS), 1)
        overlap = np.maximum(np.minimum(x1, right) - np.maximum(x0, left), 0)
        from_line_end = np.minimum(left - layout.x0[self.line], layout.x1[self.line] - left) / letter
        texts = [" ".join(layout.lines[n].text for n in gloss) for gloss in glosses]
        self.alone = stacked(
            shape,
            [
                1,
                np.clip(drop - USUAL_DROP, -3, 3) * 2,
                np.minimum(np.abs(drop - USUAL_DROP), 3) * 2,
                drop > 0,
                np.repeat(squashed(np.maximum(gap + 0.5, 0)), len(NEARBY_WORDS), 1),
                place >= layout.main,
                squashed(self._from_start / 2),
                np.abs(squashed(self._from_start / 2)),
                squashed(self._from_middle / 2),
                np.abs(squashed(self._from_middle / 2)),
                squashed((x0 - right) / letter / 2),
                squashed((x1 - right) / letter / 2),
                squashed((x1 - left) / letter / 2),
                overlap / (right - left + 1e-3),
                overlap / (x1 - x0 + 1e-3),
                squashed((right - left) / letter) - 2,
                squashed((x1 - x0) / letter) - 2,
                np.where(words.boxed[place], 0, squashed(from_line_end / 8)),
                words.boxed[place],
                *self._wording(texts),
            ],
        )

    def _wording(self, texts: Sequence[str]) -> list[np.ndarray]:
        """A gloss tends to share its word's stem or ending, and rare words are glossed most."""
        words = self._words
        own = [([key for key in spellings(text) if len(key) > 1] or [""])[:4] for text in texts]
        owner = np.repeat(np.arange(len(own)), list(map(len, own)))
        firsts = np.searchsorted(owner, np.arange(len(own)))
        flat = [key for keys in own for key in keys]
        used, slots = np.unique(self.word, return_inverse=True)
        theirs, slots = [words.spellings[n] for n in used], slots.reshape(self.word.shape)
        likeness = np.take_along_axis(np.maximum.reduceat(profiles(flat) @ words.profiles[used].T, firsts), slots, 1)
        endings = []
        for length in (1, 2):
            ours, others = (np.array([key[-length:] for key in keys]) for keys in (flat, theirs))
            same = (ours[:, None] == others[slots][owner]) & (ours[:, None] != "")
            endings += [same[firsts], np.logical_or.reduceat(same, firsts)]
        counts = Counter(words.spellings)
        return [likeness, *endings, np.log([counts[key] for key in theirs])[slots]]

    def together(self, weights: Weights) -> np.ndarray:
        """The features of each gloss `alone`, the first scorer's verdict on them, and what follows from the others.

        Glosses seldom share a word, neighbours are off by as much, and a page's glosses sit alike.
        """
        chances = scorer(weights, "gloss.alone").chances(self.alone, self.valid)
        nothing = np.maximum(1 - chances.sum(1, keepdims=True), 0)
        rivals = np.bincount(self.word.ravel(), chances.ravel())[self.word] - chances
        best = chances.argmax(1)[:, None]
        line, sureness = np.take_along_axis(self.line, best, 1), chances.max(1)
        distance = (self._x0 - self._x0.T) / self._letter[:, :1]
        others = 1 - np.eye(len(chances))
        near = (line == line.T) * np.exp(-np.abs(distance) / 15) * sureness * others
        features = [np.log(chances + 1e-4) / 3, np.log(nothing + 1e-4) / 3]
        features += [np.minimum(rivals, 2), np.minimum(near.sum(1, keepdims=True), 2)]
        for offset in (self._from_start, self._from_middle):
            expected = (chances * np.clip(offset, -6, 6)).sum(1)
            usual = expected.sum() / (len(expected) + 3)
            local = (near @ (expected - usual) / (near.sum(1) + 0.5))[:, None]
            miss = squashed((offset - usual - local) / 2)
            features += [miss, np.abs(miss), (np.abs(expected - usual).sum() + 6) / (len(expected) + 3) - 2]
        return np.concatenate([self.alone, stacked(chances.shape, features)], -1)

    def anchors(self, weights: Weights) -> list[Anchor | None]:
        """The likeliest word of the likeliest line."""
        chances = scorer(weights, "gloss.together").chances(self.together(weights), self.valid)
        by_line = chances.reshape(len(chances), -1, len(NEARBY_WORDS)).sum(2)
        chosen = np.repeat(by_line == by_line.max(1, keepdims=True), len(NEARBY_WORDS), 1)
        found: list[Anchor | None] = []
        for row, column in enumerate((chances * chosen).argmax(1)):
            word, confidence = self.word[row, column], round(float(chances[row, column]), 3)
            found.append(self._words.anchor(word, word, confidence) if by_line[row].sum() > 0.4 else None)
        return found

    def agrees(self, row: int, anchor: Anchor | None) -> np.ndarray:
        """Which of a gloss's candidates are this anchor."""
        word = self.word[row]
        same = self.line[row] == (self._index.get(anchor.line) if anchor else None)
        if anchor is None or anchor.start is None or anchor.end is None:
            return same
        return same & (self._words.start[word] < anchor.end) & (self._words.end[word] > anchor.start)
