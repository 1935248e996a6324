"""What a book's own lines teach about how one of them follows another."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Generic, Literal, TypeVar

from kraken_readorder.book.strands import Strand
from kraken_readorder.hyphens import before_break
from kraken_readorder.language.words import plain

Ending = Literal["broken", "closed", "open"]
Start = Literal["small", "capital", "other"]
T = TypeVar("T")

REMEMBERED = 20_000
"""How many words, and how many pairs of words, are remembered at least. At most it is twice that."""
_USUAL: dict[tuple[Ending, Start], float] = {
    ("broken", "small"): 6,
    ("broken", "capital"): 0.15,
    ("broken", "other"): 0.1,
    ("closed", "small"): 0.8,
    ("closed", "capital"): 6,
    ("closed", "other"): 0.6,
    ("open", "small"): 22,
    ("open", "capital"): 3,
    ("open", "other"): 0.8,
}
"""Junctions as in ordinary prose, which count until the book has shown its own."""


def ending(text: str) -> Ending:
    if before_break(text) is not None:
        return "broken"
    return "closed" if text.rstrip("\"'”’»)]」』").endswith(tuple(".!?。！？؟۔܀׃")) else "open"


def start(text: str) -> Start:
    first = text.lstrip("\"'„“‘«([")[:1]
    return "small" if first.islower() else "capital" if first.isupper() else "other"


class Recent(Generic[T]):
    """A set that forgets its older half when it is full."""

    def __init__(self) -> None:
        self._older: set[T] = set()
        self._newer: set[T] = set()

    def update(self, items: Iterable[T]) -> None:
        if len(self._newer) > REMEMBERED:
            self._older, self._newer = self._newer, set()
        self._newer.update(items)

    def __contains__(self, item: T) -> bool:
        return item in self._newer or item in self._older


class Habits:
    def __init__(self) -> None:
        self._junctions: Counter[tuple[Ending, Start]] = Counter()
        self._words: Recent[str] = Recent()
        self._pairs: Recent[tuple[str, str]] = Recent()

    def learn(self, strand: Strand) -> None:
        self._junctions.update((ending(line), start(following)) for line, following in pairwise(strand.texts))
        self._words.update(strand.words[1:-1])
        self._pairs.update(pairwise(strand.words))

    def log_odds(self, before: Strand, after: Strand) -> float:
        """That one's first line follows the other's last, against its following some other line."""
        if not before.words or not after.words:
            return 0.0
        end, opening = ending(before.tail), start(after.head)
        counts = {key: usual + self._junctions[key] for key, usual in _USUAL.items()}
        ends = sum(count for key, count in counts.items() if key[0] == end)
        openings = sum(count for key, count in counts.items() if key[1] == opening)
        odds = math.log(counts[end, opening] * sum(counts.values()) / (ends * openings))

        last, first = before.words[-1], plain(after.head.split()[0])
        if end == "broken":
            if last + first in self._words:
                return odds + 3.5
            return odds + (-1 if len(first) > 3 and first in self._words else 0)
        if end == "open" and after.first.kind == "heading":
            return odds - 2
        return odds + (2 if (last, first) in self._pairs else -0.2)
