"""How alike words are, in spite of endings, abbreviations and recognition errors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from kraken_readorder.language.text import is_unspaced
from kraken_readorder.language.words import WORD, plain

LETTERS, BUCKETS = 10, 251
STRETCH_LETTERS = 6
_WRITTEN_OUT = str.maketrans(
    dict(zip("\u0363\u0364\u0365\u0366\u0367đł&ꝰꝵ", (*"aeioudl", "et", "us", "rum"), strict=True))
)
_IMPLIED_R = re.compile("(?<=[pt])(?=[\u0363-\u0367])")
"""A vowel written above p or t stands for r and that vowel."""
_UNSTEADY = re.compile(r"(?<=[aeiou])[mn](?![aeiou])|[ao](?=e)|(?<=[cptr])h|(?<=q)u|([a-z])(?=\1)")
"""Letters that scribes abbreviate, double or leave out at will."""
_WEIGHTS = np.linspace(1, 0.6, LETTERS, dtype=np.float32)


@lru_cache(1 << 14)
def spelling(word: str) -> str:
    """One spelling for "semper" and "sẽꝑ". A character that is a word by itself counts as two letters."""
    if not word.isascii() or "&" in word:
        word = _IMPLIED_R.sub("r", word).translate(_WRITTEN_OUT)
    letters = plain(word)
    return letters * 2 if is_unspaced(letters) else _UNSTEADY.sub("", letters).replace("ci", "ti")


def spellings(text: str) -> list[str]:
    """Of the words of a text that have letters or digits."""
    return list(filter(None, map(spelling, WORD.findall(text))))


def stretches(words: Sequence[str]) -> list[str]:
    """The first few letters from each word on. They match however the words were spaced, or broken over lines."""
    letters = "".join(words)
    return [letters[start : start + STRETCH_LETTERS] for start in accumulate(map(len, words), initial=0)][:-1]


def profiles(words: Sequence[str]) -> np.ndarray:
    """Unit vectors of each word's hashed letter pairs. Their products run from 0 to 1, and early letters count most."""
    codes = np.array(words, f"U{LETTERS}").view(np.uint32).reshape(-1, LETTERS)
    pairs = codes.copy()
    pairs[:, 1:] += codes[:, :-1] * np.uint32(40503)
    buckets = (pairs * np.uint32(2654435761) >> np.uint32(9)) % BUCKETS
    weights = (codes > 0) * _WEIGHTS
    weights /= np.sqrt((weights**2).sum(1, keepdims=True)) + 1e-9
    vectors = np.zeros((len(codes), BUCKETS + 1), np.float32)
    vectors[np.arange(len(codes))[:, None], np.where(codes > 0, buckets, BUCKETS)] = weights
    return vectors
