"""Where the words of a line stand, and the order of words that are stored as they are seen."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kraken_readorder.formats.values import is_right_to_left
from kraken_readorder.page import Box, Points

UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


class Word(NamedTuple):
    text: str
    left: float


def wants_glyphs(word: str) -> bool:
    """Whether what a file calls a word is really many, so that only its glyphs tell where they stand."""
    return " " in word or (not word.isascii() and bool(UNSPACED.search(word)))


def boxes_in(text: str, pieces: Iterable[tuple[str, Points]]) -> tuple[Box, ...]:
    """The pieces that the line's text has, one after the other. One that is the whole line says nothing new."""
    boxes, position = [], 0
    for piece, polygon in pieces:
        if (piece := piece.strip()) and (start := text.find(piece, position)) >= 0:
            position = start + len(piece)
            if polygon and piece != text.strip():
                boxes.append(Box(start, position, polygon))
    return tuple(boxes)


def logical_order(words: Sequence[Word]) -> list[int] | None:
    """The order in which to read right-to-left words that are stored from left to right. None for any other line."""
    lefts = [word.left for word in words if is_right_to_left(word.text)]
    if len(lefts) < 2 or lefts[0] >= lefts[-1] or not is_right_to_left("".join(word.text for word in words)):
        return None

    def is_latin(place: int) -> bool:
        return not is_right_to_left(words[place].text) and "L" in map(unicodedata.bidirectional, words[place].text)

    runs = groupby(reversed(range(len(words))), is_latin)
    return [place for latin, run in runs for place in (sorted(run) if latin else run)]
