"""The lines that a note in the margin, a footnote or a stretch of commentary may explain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kraken_readorder.anchoring.layout import Layout
from kraken_readorder.anchoring.lemmas import Lemmas, Quotation, read_opening
from kraken_readorder.anchoring.scorer import squashed, stacked
from kraken_readorder.page import Anchor

CANDIDATE_LINES = 20
NOTES_AT_ONCE = 32
"""Bounds the memory that comparing words takes."""
OUT_OF_ORDER = 0.15
"""The odds that a note's lemma comes before that of the note above it, against its coming after."""


class NoteCandidates:
    """Each note, given as the indices of its lines, against the lines of the main text that are near or quoted."""

    name = "note"

    def __init__(self, layout: Layout, notes: Sequence[Sequence[int]]) -> None:
        self._layout, self._lemmas = layout, Lemmas(layout)
        self._openings = [read_opening([layout.lines[n].text for n in note]) for note in notes]
        self._firsts = np.array([note[0] for note in notes])
        self._lasts = np.array([note[-1] for note in notes])
        found = [
            self._lemmas.search(self._openings[n : n + NOTES_AT_ONCE]) for n in range(0, len(notes), NOTES_AT_ONCE)
        ]
        self._likeness = [rows for _, likeness in found for rows in likeness]
        quoted = Quotation(*np.concatenate([evidence for evidence, _ in found], 1))

        text, first = layout.text[: layout.main], self._firsts[:, None]
        drop = layout.level(text, (layout.x0[first] + layout.x1[first]) / 2) - layout.y[first]
        gap = layout.gap(first, text)
        further = np.maximum(gap, 0) - np.maximum(np.where(np.abs(drop) < 3, gap, np.inf).min(1, keepdims=True), 0)
        further = np.maximum(further, 0)
        distance = np.abs(drop) + further / 8
        beside = ((np.abs(drop) < 1.5) & (gap > -0.5)).any(1, keepdims=True)
        self._beside = beside[:, 0]
        above, below = (((side * drop > 0.5) & (gap < -0.5)).any(1, keepdims=True) for side in (-1, 1))
        # A commentary that is set into the text follows what it explains.
        passed = (drop < -0.6) | ((drop < 0.6) & (layout.x1[text] < layout.x0[first] + 0.5))
        way_back = np.where(passed, np.round(-drop) * 1e3 + layout.x0[first] - layout.x1[text], np.inf)
        preceding = passed & (way_back == way_back.min(1, keepdims=True))
        inside = (layout.x0[first] > layout.x0[text].min() - 0.5) & (layout.x1[first] < layout.x1[text].max() + 0.5)

        promise = 2 / (1 + distance / 2) + preceding + sum(quoted[1:]) - quoted.phrase / 2
        self.place = np.argsort(-promise, 1, kind="stable")[:, :CANDIDATE_LINES]
        self.line, self.valid = text[self.place], np.ones(self.place.shape, bool)
        rows = np.arange(len(notes))[:, None]
        self._drop, self._interrupted = drop[rows, self.place], preceding & inside & below
        self._quoted = np.maximum(quoted.first_word_weighted, quoted.clear_mark)[rows, self.place]
        height = (layout.y[self._lasts] - layout.y[self._firsts])[:, None]
        marks = [opening.mark for opening in self._openings]
        self.alone = stacked(
            self.place.shape,
            [
                1,
                squashed(self._drop),
                np.abs(squashed(self._drop)),
                np.exp(-2 * self._drop**2),
                (distance == distance.min(1, keepdims=True))[rows, self.place],
                (self._drop > -0.5) & (self._drop < height + 0.5),
                squashed(further[rows, self.place] / 4),
                preceding[rows, self.place],
                (preceding & inside)[rows, self.place],
                beside,
                above,
                below,
                inside,
                np.array([[mark is not None and mark.clear] for mark in marks]),
                np.array([[mark is not None] for mark in marks]),
                np.array([[not opening.words] for opening in self._openings]),
                *(2 * evidence[rows, self.place] for evidence in quoted),
                *(2 * evidence.max(1, keepdims=True) for evidence in quoted),
            ],
        )

    def _neighbours(self, downwards: bool) -> list[tuple[int, int | None]]:
        """Each note with the one next to it in its margin that comes earlier, going down or up the page."""
        layout, firsts = self._layout, self._firsts
        y = layout.y[firsts] * (1 if downwards else -1)
        way = np.where((layout.gap(firsts[:, None], firsts) < 0) & (y < y[:, None]), y[:, None] - y, np.inf)
        nearest, has_one = way.argmin(1).tolist(), np.isfinite(way.min(1))
        return [(n, nearest[n] if has_one[n] else None) for n in np.argsort(y, kind="stable").tolist()]

    def _order(self, chances: np.ndarray, downwards: bool) -> list[np.ndarray]:
        """One half of a forward-backward alignment: how well each candidate keeps the order of the notes so far."""
        count = self._layout.main
        places = self.place if downwards else count - 1 - self.place
        beliefs, unknown = np.zeros((len(chances), count)), np.full(count, 1 / count)
        fits, close, same = np.zeros((3, *chances.shape))
        drift = np.zeros((len(chances), 1))
        expected_drop = (chances * self._drop).sum(1)
        for note, neighbour in self._neighbours(downwards):
            before = unknown if neighbour is None else beliefs[neighbour]
            passed = np.cumsum(before)
            fit = OUT_OF_ORDER + (1 - OUT_OF_ORDER) * passed[places[note]]
            nothing = max(1 - chances[note].sum(), 1e-6) * 0.5
            beliefs[note] = before * nothing
            beliefs[note, places[note]] += chances[note] * fit
            beliefs[note] /= beliefs[note].sum()
            if neighbour is not None:
                fits[note], same[note] = np.log(2 * fit), before[places[note]]
                close[note] = passed[places[note]] - passed[np.maximum(places[note] - 4, 0)]
                drift[note] = expected_drop[neighbour]
        return [fits, close, same, np.abs(squashed(self._drop - drift))]

    def together(self, chances: np.ndarray) -> np.ndarray:
        """Notes keep the order of their lemmas, and a page's quoted lemmas show how near its notes keep to them."""
        sure = chances * self._quoted
        told, near = sure.sum(1, keepdims=True), (sure * (np.abs(self._drop) < 0.8)).sum(1, keepdims=True)
        others, others_near = told.sum() - told, near.sum() - near
        return stacked(
            chances.shape,
            [
                *self._order(chances, downwards=True),
                *self._order(chances, downwards=False),
                4 * ((others_near + 0.5) / (others + 1) - 0.5),
                2 * others / (len(chances) + 1),
                np.log(len(chances)) / 2,
            ],
        )

    def anchors(self, chances: np.ndarray) -> list[Anchor | None]:
        """The likeliest line, and in it the mark or the lemma. Away from the text, a mere guess is no anchor."""
        return [
            self._anchor(note, self.place[note, column], round(float(chances[note, column]), 3))
            if chances[note].sum() > 0.4 and (self._beside[note] or chances[note, column] > 0.3)
            else None
            for note, column in enumerate(chances.argmax(1))
        ]

    def _anchor(self, note: int, place: int, confidence: float) -> Anchor:
        opening, words = self._openings[note], self._layout.words
        anchor = Anchor(self._layout.lines[self._layout.text[place]].id, confidence=confidence)
        quoted = self._lemmas.quoted_words(opening, self._likeness[note], place)
        if marked := self._lemmas.marked_span(opening, place, bare_too=not quoted):
            return replace(anchor, start=marked[0], end=marked[1])
        if not quoted and self._interrupted[note, place]:
            quoted = (int(words.first[place + 1]) - 1,) * 2
        return words.anchor(*quoted, confidence) if quoted else anchor

    def agrees(self, row: int, anchor: Anchor | None) -> np.ndarray:
        """Which of a note's candidates are this anchor's line."""
        return self.line[row] == (self._layout.index.get(anchor.line) if anchor else None)
