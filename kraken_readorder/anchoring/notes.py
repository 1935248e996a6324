"""The line that a note in the margin, a footnote or a stretch of commentary explains.

The notes of a margin are a hidden Markov chain. Each picks a way of being placed, and by that a line; its wording is
the evidence. How often each way is picked depends on the page's habit, which is inferred with the lines: lemmas found
far from their notes show that the page lets its notes drift.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.layout import Layout
from kraken_readorder.anchoring.lemmas import Lemmas, Quotation, read_opening
from kraken_readorder.anchoring.placement import PLACED_WAYS, Placement, distributions, transitions
from kraken_readorder.anchoring.scorer import Weights, stacked
from kraken_readorder.page import Anchor

HABITS = ("in place", "drifting")
TRUST = np.array([[1 if name.endswith("mark") else trust for name in Quotation._fields] for trust in (0.85, 1)])
"""How much of its weight each piece of evidence keeps under each habit. Notes that stand in place need not quote."""
NOTES_AT_ONCE = 32
"""Bounds the memory that comparing words takes."""


class NoteModel(NamedTuple):
    """Linear models: of a page's habit, of a note's way under each of HABITS, and of the line that a note quotes."""

    habit: np.ndarray
    way: np.ndarray
    quotation: np.ndarray


def _align(placement: Placement, ways: np.ndarray, evidence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Forward-backward, for all habits at once: each note's line given the habit, and each habit's log likelihood.

    `ways` is notes by habits by ways, and `evidence` notes by habits by lines.
    """
    placed, follows = ways[..., : len(PLACED_WAYS)] @ placement.ways, ways[..., len(PLACED_WAYS) :]
    follows, steps = follows.transpose(0, 2, 1)[..., None], transitions(evidence.shape[-1] - 1)
    above, downwards = placement.above.tolist(), placement.downwards.tolist()
    # One more note, tied to nothing, stands above the first of each margin.
    below = np.ones((len(placed) + 1, *placed.shape[1:]))
    below[:-1] = evidence
    messages, chances = np.empty_like(placed), np.zeros_like(below)
    for note in reversed(downwards):
        own = below[note]
        message = (placed[note] * own).sum(1, keepdims=True) + (follows[note] * (own @ steps.mT)).sum(0)
        messages[note] = message
        below[above[note]] *= message / message[:, -1:]
    chances[-1, :, -1] = 1
    for note in downwards:
        others = chances[above[note]] / messages[note]
        prior = placed[note] * others.sum(1, keepdims=True) + (follows[note] * (others @ steps)).sum(0)
        chances[note] = prior * below[note]
    return chances[:-1], np.log(messages[..., -1]).sum(0)


class NoteCandidates:
    """Each note, given as the indices of its lines, against every line of the main text.

    `quoted`, `circumstances` and `page` are the features of NoteModel's `quotation`, `way` and `habit`.
    """

    def __init__(self, layout: Layout, notes: Sequence[Sequence[int]]) -> None:
        self._layout, self._lemmas = layout, Lemmas(layout)
        self._openings = [read_opening([layout.lines[n].text for n in note]) for note in notes]
        found = [
            self._lemmas.search(self._openings[n : n + NOTES_AT_ONCE]) for n in range(0, len(notes), NOTES_AT_ONCE)
        ]
        self._likeness = [rows for _, likeness in found for rows in likeness]
        quoted = Quotation(*np.concatenate([evidence for evidence, _ in found], 1))
        self.quoted = np.stack(quoted, -1)

        self.placement = place = Placement(layout, *(np.array([note[end] for note in notes]) for end in (0, -1)))
        length, marked = np.log([min(len(note), 16) for note in notes]), quoted.clear_mark + quoted.bare_mark
        self.circumstances = stacked(
            (len(notes),),
            [
                1,
                length - 1,
                place.beside,
                place.beside * np.minimum(2 * np.abs(place.drop - 0.1).min(1), 1),
                place.under_text,
                place.over_text,
                place.inside,
                place.inside & place.over_text,
                place.inside & place.beside,
                place.above < 0,
                place.crowded * ~place.inside,
                np.array([opening.mark is not None for opening in self._openings]),
                marked.max(1),
                ~place.beside * np.maximum(quoted.first_word, quoted.first_stretch).max(1),
            ],
        )
        in_margin = place.beside & ~place.inside
        self.page = np.append(1, np.array([length - 1, place.crowded]) @ in_margin / (in_margin.sum() + 1))

    def chances(self, model: NoteModel) -> np.ndarray:
        """Notes by lines. The last column is the probability that a note belongs to none."""
        ways = distributions((self.circumstances @ model.way).swapaxes(0, 1))
        quoted = distributions((self.quoted @ (TRUST * model.quotation).T).swapaxes(1, 2))
        evidence = np.concatenate([quoted * self._layout.main, np.ones_like(quoted[..., :1])], -1)
        by_habit, likelihood = _align(self.placement, ways, evidence)
        return distributions(self.page @ model.habit + likelihood) @ by_habit

    def anchors(self, weights: Weights) -> list[Anchor | None]:
        """The likeliest line, and in it the mark or the lemma. Away from the text, a mere guess is no anchor."""
        chances = self.chances(NoteModel(*(weights[f"note.{field}"] for field in NoteModel._fields)))
        return [
            self._anchor(note, place, round(float(chances[note, place]), 3))
            if chances[note, -1] < 0.6 and (self.placement.beside[note] or chances[note, place] > 0.3)
            else None
            for note, place in enumerate(chances[:, :-1].argmax(1).tolist())
        ]

    def _anchor(self, note: int, place: int, confidence: float) -> Anchor:
        opening, words, placement = self._openings[note], self._layout.words, self.placement
        anchor = Anchor(self._layout.lines[self._layout.text[place]].id, confidence=confidence)
        quoted = self._lemmas.quoted_words(opening, self._likeness[note], place)
        if marked := self._lemmas.marked_span(opening, place, bare_too=not quoted):
            return replace(anchor, start=marked[0], end=marked[1])
        if not quoted and placement.preceding[note, place] and placement.inside[note] and placement.over_text[note]:
            quoted = (int(words.first[place + 1]) - 1,) * 2
        return words.anchor(*quoted, confidence) if quoted else anchor

    def place_of(self, anchor: Anchor | None) -> int:
        """An anchor's column in the chances."""
        text = [self._layout.lines[n].id for n in self._layout.text[: self._layout.main]]
        return text.index(anchor.line) if anchor and anchor.line in text else len(text)
