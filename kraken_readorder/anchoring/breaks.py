"""Where one note ends and the next begins, in a margin that leaves no room between them.

The ordering network sees how lines look. This adds what they say: a note opens with a word of the main text that the
note above has not used, and keeps to its own words.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.lemmas import significant
from kraken_readorder.anchoring.likeness import spellings
from kraken_readorder.anchoring.marks import opening_mark
from kraken_readorder.anchoring.scorer import Weights, shipped_weights
from kraken_readorder.hyphens import before_break
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.page import Order, Passage, Stream

NETWORK_SHARE = 0.5
"""The weight of the network's log odds. The shipped weights make up the rest."""
LEAST_LOG_ODDS = -1.0
"""A break that is missed spoils two notes, and a false one only one."""
LONGEST_LINE = 60
"""In characters. Longer lines are not a margin's, and are left to the network."""
STEM_LETTERS, NEARBY_LINES = 4, 4


class Looks(NamedTuple):
    """What the network sees too, of a line and the one before it."""

    constant: float
    wider_step: float
    step: float
    step_in_letters: float
    shift: float
    room_before: float
    mark: float
    capital: float
    capital_next: float
    stop_before: float
    capital_before: float
    hyphen_before: float


class Wording(NamedTuple):
    """`lemma`: the first word is a rare one of the main text. `rejoins`: it ends a word from the line before."""

    lemma: float
    capital_lemma: float
    capital_short: float
    repeated: float
    shared_stems: float
    rejoins: float
    fragment_before: float
    defines: float


def _opens_with_capital(text: str) -> bool:
    return next(filter(str.isalpha, text), "").isupper()


def _stems(words: Sequence[str]) -> list[str]:
    return [word[:STEM_LETTERS] for word in words if len(word) >= STEM_LETTERS]


class Margins:
    """A page's streams of notes, as evidence on their breaks."""

    def __init__(self, frame: Frame, order: Order) -> None:
        self._frame, self._order = frame, order

    @cached_property
    def index(self) -> dict[str, int]:
        return {line.id: n for n, line in enumerate(self._frame.lines)}

    @cached_property
    def _main_words(self) -> list[str]:
        lines = (self.index.get(line) for s in self._order.streams if s.role == "main" for line in s.lines)
        return [word for n in lines if n is not None for word in spellings(self._frame.lines[n].text)]

    @cached_property
    def _main_stems(self) -> Counter[str]:
        return Counter(_stems(self._main_words))

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word[:7] for word in self._main_words}

    def stacked(self, lines: np.ndarray) -> np.ndarray:
        """Whether each line after the first is a short one under the last, in a script that has capitals."""
        x0, x1, step = self._frame.x0[lines], self._frame.x1[lines], np.diff(self._frame.y[lines])
        texts = (self._frame.lines[n].text for n in lines[1:])
        legible = np.array([len(text) <= LONGEST_LINE and text.lower() != text.upper() for text in texts], bool)
        return legible & (step > 0) & (x0[1:] < x1[:-1]) & (x0[:-1] < x1[1:])

    def features(self, lines: np.ndarray, asked: Sequence[int]) -> np.ndarray:
        """Looks and Wording, end to end, for some places after the first in a run of lines."""
        texts = [self._frame.lines[n].text.strip() for n in lines]
        rows = zip(self._looks(lines, texts, asked), self._wording(texts, asked), strict=True)
        return np.array([(*looks, *wording) for looks, wording in rows], float)

    def _looks(self, lines: np.ndarray, texts: Sequence[str], asked: Sequence[int]) -> Iterator[Looks]:
        x0, x1, y0 = (values[lines].tolist() for values in (self._frame.x0, self._frame.x1, self._frame.y0))
        steps = [max(lower - upper, 0.1) for upper, lower in pairwise(y0)]
        capitals = [*map(_opens_with_capital, texts), False]
        for n in asked:
            near, before = slice(max(n - 6, 0), n + 5), texts[n - 1]
            usual, edge = median(steps[near]), median(x1[near])
            letter = max(x1[n] - x0[n] + x1[n - 1] - x0[n - 1], 0.1) / max(len(texts[n]) + len(before), 1)
            yield Looks(
                constant=1,
                wider_step=4 * min(max(steps[n - 1] / usual - 1, -0.1), 1),
                step=math.log(min(steps[n - 1], 3)),
                step_in_letters=max(math.log(steps[n - 1] / letter / 3), 0),
                shift=min(abs(x0[n] - x0[n - 1]) / usual, 2),
                room_before=4 * min(max((edge - x1[n - 1]) / max(edge - x0[n - 1], 1), -0.1), 0.6),
                mark=(mark := opening_mark(texts[n])[0]) is not None and mark.clear,
                capital=capitals[n],
                capital_next=capitals[n] and capitals[n + 1],
                stop_before=before.endswith(tuple(".:;")),
                capital_before=before[-1:].isupper(),
                hyphen_before=before_break(before) is not None,
            )

    def _wording(self, texts: Sequence[str], asked: Sequence[int]) -> Iterator[Wording]:
        words = [spellings(text[:LONGEST_LINE]) for text in texts]
        stems = list(map(_stems, words))
        for n in asked:
            first, last = (significant(words[n]) or [""])[0], (words[n - 1] or [""])[-1]
            above = set().union(*stems[max(n - NEARBY_LINES, 0) : n])
            stem, capital = first[:STEM_LETTERS], _opens_with_capital(texts[n])
            lemma = 0 < self._main_stems[stem] <= 4
            yield Wording(
                lemma=lemma,
                capital_lemma=capital and lemma,
                capital_short=capital and len(first) < STEM_LETTERS,
                repeated=stem in above,
                shared_stems=min(len(above & set().union(*stems[n : n + NEARBY_LINES])), 3) / 2,
                rejoins=bool(last and first) and (last + words[n][0])[:7] in self._vocabulary,
                fragment_before=len(last) <= 2 and texts[n - 1][-1:].islower(),
                defines=" ÷" in texts[n] or " .i." in texts[n],
            )


def _recut(stream: Stream, margins: Margins, opens: np.ndarray, weights: np.ndarray) -> Stream:
    ids, kinds = stream.lines, [passage.kind for passage in stream.passages for _ in passage.lines]
    lines = np.array([margins.index[line] for line in ids])
    chances, free = opens[lines], np.array([kind in ("note", "commentary") for kind in kinds])
    asked = 1 + np.flatnonzero(margins.stacked(lines) & free[:-1] & free[1:] & (chances[1:] > 0) & (chances[1:] < 1))
    if not len(asked):
        return stream
    log_odds = NETWORK_SHARE * np.log(chances[asked] / (1 - chances[asked]))
    log_odds += margins.features(lines, asked.tolist()) @ weights
    breaks = np.array([line == passage.lines[0] for passage in stream.passages for line in passage.lines])
    breaks[asked] = log_odds > LEAST_LOG_ODDS
    spans = pairwise([*np.flatnonzero(breaks).tolist(), len(ids)])
    return replace(stream, passages=tuple(Passage(kinds[start], tuple(ids[start:end])) for start, end in spans))


def recut_notes(order: Order, frame: Frame, opens: np.ndarray, weights: Weights | None = None) -> Order:
    """The order, which has no anchors yet, with the notes of its margins cut anew.

    `opens` is the probability that each line of the frame opens a passage. Where it is 0 or 1, that holds.
    """
    margins, own = Margins(frame, order), (weights or shipped_weights())["break"]
    streams = (
        _recut(stream, margins, opens, own) if stream.role == "note" and stream.lines[0] in margins.index else stream
        for stream in order.streams
    )
    return replace(order, streams=tuple(streams))
