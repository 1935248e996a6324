"""Measure whether two stretches of text share more of their wording than the page's texts do by chance.

Neighbouring passages repeat each other's words and endings. Counting that needs no model, so it works in any language
and through recognition errors.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kraken_readorder.language.text import Junction

SIZES = (2, 3, 5)


def _ngrams(text: str, size: int) -> Counter[str]:
    text = text.lower()
    return Counter(text[n : n + size] for n in range(len(text) - size + 1))


class Cohesion:
    """For the page with these repaired texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        page = " ".join(texts)
        self.length, self.counts = len(page), [_ngrams(page, size) for size in SIZES]

    def _surplus(self, on_page: Counter[str], context: Counter[str], option: Counter[str]) -> float:
        """Shared n-grams beyond those that a context drawn from the rest of the page would have, in deviations."""
        elsewhere = np.array([max(on_page[gram] - count, 0) for gram, count in option.items()])
        share = min(context.total() / max(self.length - option.total(), 1), 0.9)
        chance = 1 - (1 - share) ** elsewhere
        return float((len(option.keys() & context.keys()) - chance.sum()) / np.sqrt(chance @ (1 - chance) + 1))

    def measure(self, junctions: Sequence[Junction]) -> np.ndarray:
        """A row per option: the surplus for each size of n-gram, and how much text it rests on."""
        rows = []
        for context, options, _ in junctions:
            seen = [_ngrams(context, size) for size in SIZES]
            for option in options:
                surplus = list(map(self._surplus, self.counts, seen, (_ngrams(option, size) for size in SIZES)))
                rows.append([*np.arcsinh(np.array(surplus) / 2), np.log1p(len(context) * len(option) / 2000) / 3])
        return np.array(rows, np.float32)
