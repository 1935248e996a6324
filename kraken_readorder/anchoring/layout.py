"""Where a page's lines and words stand, upright and in spacings of the main text."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median

import numpy as np

from kraken_readorder.anchoring.likeness import profiles, spellings, word_spans
from kraken_readorder.language.words import CharacterTable
from kraken_readorder.ordering.frame import Frame, has_position, make_frame
from kraken_readorder.page import Anchor, Direction, Line, Page, Points

LETTER = 10
"""The width of an ordinary letter, in the units of `letter_widths`."""
SPACING_SAMPLE = 48
"""How many lines are asked for the distance to the line below them."""
_NARROW_AND_WIDE = {5: " .,:;'!|·اוין", 7: "iıjlI-()ل", 8: "ſftrsc", 12: "adgnu", 17: "mwMWæœ&سشصض"}
"""Widths of letters. Those of the Latin ones were fitted to the lengths of lines in five medieval sources."""


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf", "Cc"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 20
    base = unicodedata.normalize("NFD", character)[0]
    for width, letters in _NARROW_AND_WIDE.items():
        if base in letters:
            return width
    return 14 if base.isupper() else LETTER


_WIDTHS = CharacterTable(_width)


def letter_widths(text: str) -> np.ndarray:
    """How much room each character usually takes."""
    return np.frombuffer(text.translate(_WIDTHS).encode("ascii"), np.uint8)


def _complex(points: Points) -> np.ndarray:
    return np.array(points, float).view(complex).ravel()


class Layout:
    """`text` holds the indices of the lines that can be explained, in reading order; `main` of them are main text."""

    def __init__(self, frame: Frame, main: Sequence[str], commentary: Sequence[str]) -> None:
        self.lines, self._frame = frame.lines, frame
        self.index = {line.id: n for n, line in enumerate(frame.lines)}
        self.main = len(self.find(main))
        self.text = np.array(self.find([*main, *commentary]), int)
        self._spacing = self._main_spacing(frame)
        self.x0, self.x1, self.y0, self.y1 = (v / self._spacing for v in (frame.x0, frame.x1, frame.y0, frame.y1))
        self.y = (self.y0 + self.y1) / 2

    def find(self, lines: Sequence[str]) -> list[int]:
        """The indices of those lines that have a position."""
        return [self.index[line] for line in lines if line in self.index]

    def around(self, lines: np.ndarray, count: int) -> Layout:
        """The same page with only so many lines of its text: those nearest to any of these lines."""
        if len(self.text) <= count:
            return self
        own = lines[:, None]
        distance = (np.abs(self.y[own] - self.y[self.text]) + np.maximum(self.gap(own, self.text), 0)).min(0)
        distance[distance[: self.main].argmin()] = -1  # some main text must remain
        kept = np.sort(np.argsort(distance, kind="stable")[:count])
        main, commentary = kept[kept < self.main], kept[kept >= self.main]
        return Layout(self._frame, *([self.lines[n].id for n in self.text[places]] for places in (main, commentary)))

    def _main_spacing(self, frame: Frame) -> float:
        lines = self.text[: self.main]
        asked = lines[:: len(lines) // SPACING_SAMPLE + 1, None]
        overlap = np.minimum(frame.x1[asked], frame.x1[lines]) - np.maximum(frame.x0[asked], frame.x0[lines])
        drop = frame.y[lines] - frame.y[asked]
        nearest = np.where((overlap > 1) & (drop > 0.4), drop, np.inf).min(1)
        nearest = nearest[nearest < 4]
        return median(nearest.tolist()) if len(nearest) else 1.5

    @cached_property
    def _turn(self) -> tuple[complex, complex]:
        """The factor and offset that take the page's points, mirrored where its writing is, to ours."""
        strokes = [line.baseline if len(line.baseline) else line.polygon for line in self.lines]
        theirs = self._mirrored(_complex([p for s in strokes for p in (s[0], s[len(s) // 2 if self._boxed else -1])]))
        theirs, ours = (theirs[::2] + theirs[1::2]) / 2, (self.x0 + self.x1) / 2 + 1j * self.y
        spread = theirs - theirs.mean()
        factor = np.vdot(spread, ours - ours.mean()) / max(np.vdot(spread, spread).real, 1e-300)
        return complex(factor), complex(ours.mean() - factor * theirs.mean())

    @cached_property
    def _boxed(self) -> bool:
        return 2 * sum(not len(line.baseline) for line in self.lines) > len(self.lines)

    def _mirrored(self, points: np.ndarray) -> np.ndarray:
        return points.conj() if self._frame.direction in ("rtl", "ttb-ltr") else points

    def upright(self, points: Points) -> np.ndarray:
        """Points of the page as x + iy."""
        factor, offset = self._turn
        return self._mirrored(_complex(points)) * factor + offset

    def level(self, lines: np.ndarray, x: np.ndarray) -> np.ndarray:
        """The height of straight lines at `x`, or at their nearer end."""
        share = np.clip((x - self.x0[lines]) / (self.x1[lines] - self.x0[lines] + 1e-6), 0, 1)
        return self.y0[lines] + share * (self.y1[lines] - self.y0[lines])

    def gap(self, these: np.ndarray, those: np.ndarray) -> np.ndarray:
        """The distance between lines along the writing; negative by as much as they overlap."""
        return np.maximum(self.x0[these], self.x0[those]) - np.minimum(self.x1[these], self.x1[those])

    @cached_property
    def words(self) -> Words:
        return Words(self)


def make_layout(
    page: Page, direction: Direction, main: Sequence[str], commentary: Sequence[str], frame: Frame | None
) -> Layout | None:
    """None where no line of the main text has a position."""
    wanted = set(main)
    if not any(line.id in wanted and has_position(line) for line in page.lines):
        return None
    frame = frame or make_frame(replace(page, lines=[_slim(line) for line in page.lines]), direction)
    return Layout(frame, main, commentary)


def _slim(line: Line) -> Line:
    """Outlines of a hundred points cost time, and a few tell as well which way is up."""
    if len(line.polygon) < 16 or len(line.baseline) < 2:
        return line
    return Line(line.id, line.text, line.baseline, line.polygon[:: len(line.polygon) // 8], boxes=line.boxes)


class Words:
    """The words of the text, end to end. A line without any counts as one word with no spelling.

    `line` is a word's place in `Layout.text`, and `first[n]` the first word of the nth line there.
    """

    def __init__(self, layout: Layout) -> None:
        self._lines = [layout.lines[n] for n in layout.text]
        spelled = [spellings(line.text) for line in self._lines]
        self.spellings = [word for words in spelled for word in words or ("",)]
        self.first = np.cumsum([0, *(len(words) or 1 for words in spelled)])
        self.line = np.repeat(np.arange(len(spelled)), np.diff(self.first))

        # A line without words is written over, so that it makes one.
        texts = [
            line.text if words else "x" * len(line.text) or "x"
            for line, words in zip(self._lines, spelled, strict=True)
        ]
        opening, text = np.cumsum([0, *(len(text) + 1 for text in texts)]), "\n".join([*texts, ""])
        self.start, self.end = (place - opening[self.line] for place in word_spans(text))
        run = np.append(0, np.cumsum(letter_widths(text), dtype=float))
        x0, length = layout.x0[layout.text], (layout.x1 - layout.x0)[layout.text]
        scale = np.maximum(length, 1e-3) / np.maximum(np.diff(run[opening]), 1)
        self.letter = np.minimum(scale * LETTER, 1)
        """The width of an ordinary letter in each line."""
        self.left, self.right = (
            x0[self.line] + (run[opening[self.line] + place] - run[opening[self.line]]) * scale[self.line]
            for place in (self.start, self.end)
        )
        self.boxed = np.array([bool(line.boxes) for line in self._lines])
        for n in np.flatnonzero(self.boxed).tolist():
            self._fit_to_boxes(layout, n, run[opening[n] : opening[n + 1]])

    @cached_property
    def profiles(self) -> np.ndarray:
        return profiles(self.spellings)

    def _fit_to_boxes(self, layout: Layout, n: int, run: np.ndarray) -> None:
        """Characters stand where their boxes do, and those without a box in between."""
        boxes = [box for box in self._lines[n].boxes if len(box.polygon) and 0 <= box.start < box.end < len(run)]
        x = layout.upright([point for box in boxes for point in box.polygon]).real
        firsts = np.cumsum([0, *(len(box.polygon) for box in boxes)])[:-1]
        lefts, rights = np.minimum.reduceat(x, firsts), np.maximum.reduceat(x, firsts)
        if len(boxes) < 2 or np.ptp(lefts) < self.letter[n]:
            self.boxed[n] = False
            return
        known = {run[0]: layout.x0[layout.text[n]], run[-1]: layout.x1[layout.text[n]]}
        known |= zip(run[[box.end for box in boxes]], rights, strict=True)
        known |= zip(run[[box.start for box in boxes]], lefts, strict=True)
        places, xs = zip(*sorted(known.items()), strict=True)
        own = slice(self.first[n], self.first[n + 1])
        self.left[own], self.right[own] = (np.interp(run[at[own]], places, xs) for at in (self.start, self.end))

    def anchor(self, first: int, last: int, confidence: float) -> Anchor:
        """The words from `first` to `last` of one line, without the punctuation around them."""
        line, start, end = self._lines[self.line[first]], int(self.start[first]), int(self.end[last])
        if not self.spellings[first]:
            return Anchor(line.id, confidence=confidence)
        while start < end - 1 and unicodedata.category(line.text[start]).startswith("P"):
            start += 1
        while start < end - 1 and unicodedata.category(line.text[end - 1]).startswith("P"):
            end -= 1
        return Anchor(line.id, start, end, confidence)
