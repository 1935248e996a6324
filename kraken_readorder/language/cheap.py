"""The cheap text models, which score every candidate link: the book's n-grams, shared wording and word associations."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kraken_readorder.language.associations import line_vectors
from kraken_readorder.language.fusion import log_odds
from kraken_readorder.language.ngrams import Junctions, NgramCounts
from kraken_readorder.language.text import is_broken, is_unspaced, repair
from kraken_readorder.language.wording import Wording

MOST_CONTEXT_CHARACTERS = 100_000
JUNCTIONS_AT_ONCE = 8000
Arrays = Mapping[str, np.ndarray]


class TextModel(NamedTuple):
    """What the cheap models have learned: the weights that join their measures, word vectors, a collection's counts."""

    weights: Arrays
    associations: Arrays
    characters: Arrays


def _bounded(context: Iterable[str]) -> list[str]:
    """The context's lines or, past the limit, a sample of them that does not depend on their order."""
    lines = list(context)
    share = MOST_CONTEXT_CHARACTERS / max(sum(map(len, lines)), 1)
    if share >= 1:
        return lines
    return [line for line in lines if zlib.crc32(line.encode(errors="replace")) < share * 2**32]


def _end_cues(text: str) -> tuple[float, ...]:
    last = text.rstrip("\"'”’»)] ")[-1:] or " "
    kinds = last.isalpha(), last in ".!?。؟", last in ",;:/،，", last.isdigit()
    return (is_broken(text), is_unspaced(text), *kinds, min(len(text), 30) / 30)


def _start_cues(text: str) -> tuple[float, ...]:
    first = text.lstrip("\"'“‘«([ ")[:1] or " "
    return first.isupper(), first.islower(), first.isalpha(), first.isdigit(), min(len(text), 30) / 30


class CheapScorer:
    """Scores junctions among one page's lines. `context` is lines of other pages of the book, in any order."""

    def __init__(self, texts: Sequence[str], context: Iterable[str], model: TextModel) -> None:
        self.texts, self.model = [repair(text) for text in texts], model
        self.written = np.array([bool(text) for text in self.texts])
        self.counts = NgramCounts([*self.texts, *map(repair, _bounded(context))], model.characters)
        self.wording = Wording(self.texts)
        self._junctions = Junctions(self.texts, self.counts)
        self._end_vectors, self._start_vectors = line_vectors(model.associations["vectors"], self.texts)
        self._end_cues = np.array([_end_cues(text) for text in self.texts], np.float32)
        self._start_cues = np.array([_start_cues(text) for text in self.texts], np.float32)
        # Where every line opens with a capital, or no word is ever hyphenated, those cues mean something else.
        self._habits = np.concatenate([self._end_cues.mean(axis=0), self._start_cues.mean(axis=0)])

    def measure(self, u: np.ndarray, v: np.ndarray) -> dict[str, np.ndarray]:
        """By source of evidence, a row of measures for each junction u → v."""
        association = np.einsum("ij,ij->i", self._end_vectors[u], self._start_vectors[v])
        habits = np.broadcast_to(self._habits, (len(u), len(self._habits)))
        return {
            "ngrams": self._junctions.measure(u, v),
            "wording": np.array(self.wording.between_lines(u, v), np.float32).T,
            "associations": association[:, None] / 2,
            "cues": np.hstack([self._end_cues[u], self._start_cues[v], habits]),
        }

    def log_odds(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """The log odds that line v continues line u, by their texts alone; 0 where either has none."""
        odds = np.zeros(len(u), np.float32)
        for start in range(0, len(u), JUNCTIONS_AT_ONCE):
            part = slice(start, start + JUNCTIONS_AT_ONCE)
            odds[part] = log_odds(self.model.weights, np.hstack(list(self.measure(u[part], v[part]).values())))
        return odds * (self.written[u] & self.written[v])
