"""What one collection's words and endings say of the words near them: their agreement, formulas and subjects.

The text on each side of a junction is a weighted sum of learned vectors, and the two sums are compared.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence

import numpy as np

from kraken_readorder.language.text import NO_SPACES, Junction
from kraken_readorder.profile import Arrays

REACH = 24
"""The most words read on each side."""
FEATURES = 1
WORD = re.compile(rf"{NO_SPACES.pattern}|(?:(?!{NO_SPACES.pattern})\w)+|[^\w\s]")
# A slot holds one form of one word. Near words count in every form, and far ones only by their stems.
_PLACE, _FORM = np.array([(n, form) for n in range(REACH) for form in range(4 if n < 5 else 1)]).T
_WEIGHT = np.array([1, 0.8, 0.6, 0.4, 0.4, 0.25], np.float32)[np.minimum(_PLACE, 5)]


def words(text: str) -> list[str]:
    """In a script without spaces, each character is one."""
    return WORD.findall(text.lower())


def forms(sequence: Sequence[str]) -> np.ndarray:
    """A row per word: hashes of its stem, of all of it and of two endings. No word, given as "", has zeros."""
    numbers = {"": 0}
    rows = [numbers.setdefault(word, len(numbers)) for word in sequence]
    spelled = ((f"<{word[:5]}", word, f">{word[-2:]}", f">{word[-3:]}") if word else [""] * 4 for word in numbers)
    return np.array([[zlib.crc32(form.encode()) for form in row] for row in spelled], np.uint32)[rows]


def slots(sides: np.ndarray, after: bool, size: int) -> tuple[np.ndarray, np.ndarray]:
    """From the `forms` of each side's words, nearest first: its rows in a table of that size, and their weights."""
    hashes = sides[:, _PLACE, _FORM]
    role = np.where(_PLACE < 5, 1 + np.minimum(_PLACE, 3) + 4 * after, 0)
    return (hashes + role * 40503) % size, _WEIGHT * (hashes > 0)


def is_association_model(tables: Arrays) -> bool:
    vectors = tables.get("vectors", np.zeros(0))
    return vectors.ndim == 2 and vectors.size > 0 and vectors.dtype == np.float16 and bool(np.isfinite(vectors).all())


class Associations:
    def __init__(self, tables: Arrays) -> None:
        self.vectors = tables["vectors"]

    def _sums(self, sides: list[list[str]], after: bool) -> np.ndarray:
        padded = forms([word for side in sides for word in (side + [""] * REACH)[:REACH]])
        rows, weights = slots(padded.reshape(len(sides), REACH, -1), after, len(self.vectors))
        return np.einsum("ij,ijk->ik", weights, self.vectors[rows].astype(np.float32))

    def measure(self, junctions: Sequence[Junction]) -> np.ndarray:
        """A row per option: how well its words go with those of the context."""
        before = self._sums([words(junction.context)[::-1] for junction in junctions], False)
        after = self._sums([words(option) for junction in junctions for option in junction.options], True)
        before = np.repeat(before, [len(junction.options) for junction in junctions], axis=0)
        return (before * after).sum(axis=1, keepdims=True) / 2
