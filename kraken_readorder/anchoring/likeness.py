"""How alike words are, in spite of endings, abbreviations and recognition errors."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

LETTERS, BUCKETS = 10, 251
_UNSTEADY = re.compile(r"(?<=[aeiou])[mn](?![aeiou])|a(?=e)|(?<=[cptr])h|([a-z])(?=\1)")
"""Letters that scribes abbreviate, double or leave out at will."""


def letter_codes(spellings: Sequence[str]) -> np.ndarray:
    """The first letters of each word as a row of numbers, padded with 0."""
    steady = _UNSTEADY.sub("", " ".join(spellings)).split(" ")
    return np.array(steady, f"U{LETTERS}").view(np.uint32).reshape(-1, LETTERS)


def profiles(spellings: Sequence[str]) -> np.ndarray:
    """Unit vectors of each word's hashed letter pairs. Their products run from 0 to 1, and early letters count most."""
    codes = letter_codes(spellings)
    before = np.zeros_like(codes)
    before[:, 1:] = codes[:, :-1]
    buckets = ((before * np.uint32(40503) + codes) * np.uint32(2654435761) >> np.uint32(9)) % BUCKETS
    weights = (codes > 0) * np.linspace(1, 0.6, LETTERS, dtype=np.float32)
    weights /= np.sqrt((weights**2).sum(1, keepdims=True)) + 1e-9
    vectors = np.zeros((len(codes), BUCKETS), np.float32)
    vectors[np.arange(len(codes))[:, None], buckets] = weights
    return vectors
