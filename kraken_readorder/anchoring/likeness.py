"""How alike words are, in spite of endings, abbreviations and recognition errors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from kraken_readorder.language.text import is_unspaced
from kraken_readorder.language.words import CharacterTable, plain

LETTERS, BUCKETS = 10, 251
STRETCH_LETTERS = 6
_WRITTEN_OUT = str.maketrans(dict(zip("\u0363\u0364\u0365\u0366\u0367đł&ꝵ", (*"aeioudl", "et", "rum"), strict=True)))
_IMPLIED_R = re.compile("([pt])(?=[\u0363-\u0367])")
"""A vowel written above p or t stands for r and that vowel."""
_UNSTEADY = re.compile(r"([a-z])(?:(?=\1)|(?<=[aeiou][mn])(?![aeiou])|(?<=[ao])(?=e)|(?<=[cptr]h|qu))")
"""Letters that scribes abbreviate, double or leave out at will."""
_SPACE, _SIGN, _LETTER, _WORD = range(4)
_WEIGHTS = np.linspace(1, 0.6, LETTERS, dtype=np.float32)


def _spelled(character: str) -> str:
    """A character that is a word by itself counts as two letters."""
    letters = plain(character.translate(_WRITTEN_OUT))
    if character.isspace() or is_unspaced(character):
        return f" {letters * 2} " if letters else " "
    return letters


def _kind(character: str) -> int:
    letters = _spelled(character)
    return _SIGN if not letters else _SPACE if letters == " " else _WORD if letters[0] == " " else _LETTER


_SPELLED, _KINDS = CharacterTable(_spelled), CharacterTable(_kind)


@lru_cache(1 << 10)
def spellings(text: str) -> Sequence[str]:
    """The words of a text that have letters or digits, in a spelling in which "semper" and "sẽꝑ" agree."""
    letters = (text if text.isascii() else _IMPLIED_R.sub(r"\1r", text)).translate(_SPELLED)
    return tuple(_UNSTEADY.sub("", letters).replace("ci", "ti").split())


def word_spans(text: str) -> tuple[np.ndarray, np.ndarray]:
    """Where each of the text's `spellings` starts and ends."""
    kinds = np.frombuffer(f" {text} ".translate(_KINDS).encode("ascii"), np.uint8)
    parts = (kinds == _SPACE) | (kinds == _WORD)
    between = parts[:-1] | parts[1:]
    starts, ends = (np.flatnonzero(between & (side != _SPACE)) for side in (kinds[1:], kinds[:-1]))
    letters = np.cumsum(kinds >= _LETTER)
    spelled = letters[ends] > letters[starts]
    return starts[spelled], ends[spelled]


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
