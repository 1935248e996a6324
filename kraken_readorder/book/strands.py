"""What is compared when two pages' streams may be one text: their ends, their looks and their language."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple, Self

import numpy as np

from kraken_readorder.anchoring.marks import opening_mark
from kraken_readorder.book.pages import BookPage
from kraken_readorder.language.ngrams import code_points
from kraken_readorder.language.words import plain
from kraken_readorder.page import Line, Page, Passage, Role

SAMPLED_LINES = 12
FIRST_IDEOGRAPH = 0x2E80
LETTER_TRIPLES = 4093
"""The number of buckets that triples of letters are counted in."""


class Looks(NamedTuple):
    """`x` and `y` are shares of the page. The others are logarithms: of a line's characters, of the line spacing
    against a character's width and against the page's height, and of the scan's height and proportions."""

    x: float
    y: float
    characters: float
    leading: float
    spacing: float
    scan_height: float
    scan_shape: float


def line_ends(line: Line) -> tuple[complex, complex] | None:
    """Of its baseline, or of the longer side of its box."""
    if len(line.baseline) > 1:
        return complex(*line.baseline[0]), complex(*line.baseline[-1])
    if not len(line.polygon):
        return None
    xs, ys = zip(*line.polygon, strict=True)
    if max(xs) - min(xs) < max(ys) - min(ys):
        return complex(min(xs), min(ys)), complex(min(xs), max(ys))
    return complex(min(xs), max(ys)), complex(max(xs), max(ys))


def _looks(lines: Sequence[Line], page: Page) -> Looks | None:
    """From a sample of successive lines, whichever way they run."""
    rows = []
    for line, following in list(pairwise(lines))[:: len(lines) // SAMPLED_LINES + 1]:
        ends, next_ends = line_ends(line), line_ends(following)
        if ends and next_ends and (stroke := ends[1] - ends[0]):
            spacing = abs(((next_ends[0] - ends[0]) / stroke).imag * abs(stroke))
            rows.append((sum(ends) / 2, max(len(line.text), 1), abs(stroke), spacing))
    if not rows or not page.width or not page.height:
        return None
    middles, characters, lengths, spacings = zip(*rows, strict=True)
    spacing, middle = median(spacings), sum(middles) / len(middles)
    if not spacing > 0:
        return None
    letter = sum(lengths) / sum(characters)
    sizes = (
        median(characters),
        spacing / letter,
        spacing / abs(page.height),
        abs(page.height),
        abs(page.width / page.height),
    )
    return Looks(middle.real / page.width, middle.imag / page.height, *map(math.log, sizes))


def letter_triples(words: Sequence[str]) -> np.ndarray:
    """All ideographs count as one letter: which of them a page has tells its subject, not its language."""
    codes = np.minimum(code_points(" ".join(words)), FIRST_IDEOGRAPH).astype(int)
    triples = (codes[:-2] * 131 + codes[1:-1]) * 137 + codes[2:]
    return np.bincount(triples % LETTER_TRIPLES, minlength=LETTER_TRIPLES) * 1.0


@dataclass(frozen=True)
class Strand:
    """A stream of main text or notes. `texts` are its lines that are not blank, and `words` their plain spellings."""

    page: int
    page_name: str
    stream: int
    role: Role
    passages: Sequence[Passage]
    texts: list[str]
    words: list[str]
    letters: np.ndarray
    looks: Looks | None

    @classmethod
    def of(cls, page: BookPage, index: int) -> Self:
        stream = page.order.streams[index]
        lines = [page.lines[step.line] for step in stream.steps]
        texts = [text for line in lines if (text := line.text.strip())]
        words = list(filter(None, map(plain, " ".join(texts).split())))
        letters, looks = letter_triples(words), _looks(lines, page.page)
        return cls(page.number, page.name, index, stream.role, stream.passages, texts, words, letters, looks)

    @property
    def first(self) -> Passage:
        return self.passages[0]

    @property
    def last(self) -> Passage:
        return self.passages[-1]

    @property
    def head(self) -> str:
        return self.texts[0] if self.texts else ""

    @property
    def tail(self) -> str:
        return self.texts[-1] if self.texts else ""

    @property
    def ends_short(self) -> bool:
        return len(self.tail) < 0.85 * median(map(len, self.texts or [""]))

    @property
    def opens_a_note(self) -> bool:
        """Whether its first passage has a mark or a sure anchor of its own, and so continues no other."""
        if self.role == "main":
            return False
        anchor, mark = self.first.anchor, opening_mark(self.head)[0]
        anchored = anchor is not None and (anchor.confidence is None or anchor.confidence > 0.9)
        return anchored or (mark is not None and (mark.clear or mark.label.isdecimal()))
