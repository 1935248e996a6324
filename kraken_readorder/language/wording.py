"""How much of their wording lines, and groups of lines, have in common. This works in any script."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from kraken_readorder.language.ngrams import NgramCounts, code_points, ngram_hashes

SHARED_ORDERS = (2, 4, 6)
MOST_LINES_OF_A_RARE_NGRAM = 6
FAMILIAR_ORDERS = (4, 8)
_BIGRAM_BITS = 8


def _picked(matrix: csr_matrix, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else np.zeros(0, np.float32)


class Wording:
    """For the page with these repaired texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        lowered = [text.lower() + "\n" for text in texts]
        self.lengths = np.array([len(text) for text in lowered])
        codes = code_points("".join(lowered) + "\n" * max(FAMILIAR_ORDERS))
        owner = np.repeat(np.arange(len(texts)), self.lengths)
        room = np.cumsum(self.lengths)[owner] - 1 - np.arange(len(owner))
        self.ngrams = {
            order: (owner[room >= order], hashes[: len(owner)][room >= order])
            for order, hashes in enumerate(ngram_hashes(codes, max(FAMILIAR_ORDERS)), 1)
            if order in (*SHARED_ORDERS, *FAMILIAR_ORDERS)
        }
        self.shared = [self._shared(*self.ngrams[order]) for order in SHARED_ORDERS]

    def _shared(self, lines: np.ndarray, hashes: np.ndarray) -> csr_matrix:
        """For each two lines, the rare n-grams that both have. Each counts the less, the more lines have it."""
        count, bits = len(self.lengths), np.uint64(20)
        pairs = np.unique(hashes >> bits << bits | lines.astype(np.uint64))
        ngram = np.cumsum(np.diff(pairs >> bits, prepend=np.uint64(0)) != 0)
        holders = np.bincount(ngram)[ngram]
        rare = (holders > 1) & (holders <= MOST_LINES_OF_A_RARE_NGRAM)
        line = (pairs & np.uint64((1 << 20) - 1)).astype(np.int64)
        weights = (1 / np.sqrt(holders[rare] - 1)).astype(np.float32)
        has = csr_matrix((weights, (line[rare], ngram[rare])), (count, len(pairs) + 1))
        return (has @ has.T).sorted_indices()

    def _surplus(self, shared: csr_matrix, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """What u and v share beyond their due part of all that each shares, in rough standard deviations."""
        with_others = np.maximum(shared @ np.ones(shared.shape[0], np.float32) - shared.diagonal(), 0)
        due = with_others[u] * with_others[v] / max(with_others.sum(), 1)
        return np.arcsinh((_picked(shared, u, v) - due) / np.sqrt(due + 0.5)) * (u != v)

    def between_lines(self, u: np.ndarray, v: np.ndarray) -> list[np.ndarray]:
        """The surplus of shared n-grams, for each of SHARED_ORDERS."""
        return [self._surplus(shared, u, v) for shared in self.shared]

    def between_groups(self, group: np.ndarray, u: np.ndarray, v: np.ndarray) -> list[np.ndarray]:
        """The same for the groups of u and v; 0 within one group."""
        members = csr_matrix((np.ones(len(group), np.float32), (group, np.arange(len(group)))))
        return [self._surplus(members @ shared @ members.T, group[u], group[v]) for shared in self.shared]

    def language_gap(self, group: np.ndarray, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """The log of how much more the letter pairs of u's and v's groups differ than in two samples of one text."""
        (lines, hashes), count, kinds = self.ngrams[2], int(group.max()) + 1, 1 << _BIGRAM_BITS
        pair = (hashes >> np.uint64(64 - _BIGRAM_BITS)).astype(np.int64)
        counts = np.bincount(group[lines] * kinds + pair, minlength=count * kinds).reshape(count, kinds)
        pairs, which = np.unique(group[u] * count + group[v], return_inverse=True)
        first, second = (counts[side].astype(np.float32) for side in np.divmod(pairs, count))
        size_first, size_second = first.sum(axis=1, keepdims=True) + 1, second.sum(axis=1, keepdims=True) + 1
        gaps = (first * size_second - second * size_first) ** 2 / np.maximum(first + second, 1)
        chi_square = (gaps / (size_first * size_second)).sum(axis=1)
        return np.log((chi_square + 10) / (np.count_nonzero(first + second, axis=1) + 10))[which] * (
            group[u] != group[v]
        )

    def familiarity(self, counts: NgramCounts) -> list[np.ndarray]:
        """Per line, the share of its n-grams that stand elsewhere too, as those of a running title do."""
        return [
            np.bincount(lines, counts.count(hashes, order) > 1, len(self.lengths)) / np.maximum(self.lengths - order, 1)
            for order in FAMILIAR_ORDERS
            for lines, hashes in [self.ngrams[order]]
        ]
