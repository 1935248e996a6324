"""Counts of character n-grams, and what they say about the junction of two lines.

The text inside a line is in the right order whatever the order of the lines. So a page and its neighbours are a sample
of their own language, spelling and recognition errors, and a true junction spells what was seen inside other lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kraken_readorder.language.text import is_broken

SPANS = ((1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (2, 4), (3, 1), (3, 2), (3, 3), (4, 2), (4, 4))
"""How many characters before a junction, and how many after it, make each n-gram that is looked up."""
REACH = 4
ORDERS = range(1, 2 * REACH + 2)
MEASURES = 4 * len(SPANS) + 2 * (REACH - 1) + 1
MOST_STORED = 1_200_000
"""Beyond so many different n-grams of one order, a profile drops those seen once."""
_PSEUDOCOUNT = 0.3
_MIX, _SPACE = np.uint64(0x9E3779B97F4A7C15), np.uint64(ord(" "))
Tables = Mapping[str, np.ndarray]


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)


def _extended(hashes: np.ndarray, codes: np.ndarray | np.uint64) -> np.ndarray:
    """The hashes of n-grams with one more character each."""
    return (hashes ^ (hashes >> np.uint64(29)) ^ codes) * _MIX


def ngram_hashes(codes: np.ndarray, longest: int) -> list[np.ndarray]:
    """For each order from 1: the hash of the n-gram that starts at each place where one fits."""
    orders = [codes * _MIX]
    for length in range(1, longest):
        orders.append(_extended(orders[-1][:-1], codes[length:]))
    return orders


def _keys(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> np.uint64(32)).astype(np.uint32)


def count_collection(text: str) -> Tables:
    """A whole collection's counts, as a profile stores them. Per order: sorted hashes, and the count of each."""
    tables = {}
    for order, hashes in zip(ORDERS, ngram_hashes(code_points(text.lower()), len(ORDERS)), strict=True):
        keys, counts = np.unique(_keys(hashes), return_counts=True)
        kept = counts > (len(keys) > MOST_STORED)
        tables[f"keys{order}"], tables[f"counts{order}"] = keys[kept], counts[kept].astype(np.float32)
    return tables


def are_collection_counts(tables: Tables) -> bool:
    pairs = [(tables.get(f"keys{order}"), tables.get(f"counts{order}")) for order in ORDERS]
    return all(
        keys is not None
        and counts is not None
        and (keys.dtype, counts.dtype, keys.ndim, keys.shape) == (np.uint32, np.float32, 1, counts.shape)
        and keys.size > 0
        and bool(((counts >= 1) & (counts < 1e12)).all())
        for keys, counts in pairs
    )


class NgramCounts:
    """The n-grams inside these repaired lines, whose order does not matter, plus a collection's stored counts."""

    def __init__(self, lines: Iterable[str], collection: Tables | None = None) -> None:
        # No n-gram that is looked up can span two lines, since none holds a line break.
        codes = code_points("\n".join(lines).lower())
        self.collection = collection or {}
        self.characters = len(codes) + (float(self.collection["counts1"].sum()) if self.collection else 0)
        self.bits = min(26, max(16, (48 * len(codes)).bit_length()))
        self.table = np.zeros(1 << self.bits, np.uint16)
        inside = codes != ord("\n")
        fits = inside
        for length, hashes in enumerate(ngram_hashes(codes, len(ORDERS))):
            fits = fits[:-1] & inside[length:] if length else fits
            np.add.at(self.table, self._buckets(hashes[fits]), np.uint16(1))

    def _buckets(self, hashes: np.ndarray) -> np.ndarray:
        return (hashes >> np.uint64(64 - self.bits)).view(np.int64)

    def count(self, hashes: np.ndarray, order: int) -> np.ndarray:
        counts = self.table.take(self._buckets(hashes)).astype(np.float32)
        if self.collection:
            keys, wanted = self.collection[f"keys{order}"], _keys(hashes)
            at = np.searchsorted(keys, wanted) % len(keys)
            counts += self.collection[f"counts{order}"][at] * (keys[at] == wanted)
        return counts


class Junctions:
    """The ends and starts of some repaired lines, ready to be measured in any pairing."""

    def __init__(self, texts: Sequence[str], counts: NgramCounts) -> None:
        self.counts = counts
        stems = ((text[:-1] if is_broken(text) else text).lower() for text in texts)
        last = code_points("".join(stem[-REACH:].rjust(REACH, "\0") for stem in stems)).reshape(-1, REACH).T
        self.first = code_points("".join(text.lower()[:REACH].ljust(REACH, "\0") for text in texts))
        self.first = self.first.reshape(-1, REACH).T
        nothing = np.zeros(len(texts), np.uint64)
        # Each of these is keyed by whether a space stands at the junction, and by the number of characters.
        self.ends: dict[tuple[bool, int], np.ndarray] = {}
        self.end_counts: dict[tuple[bool, int], np.ndarray] = {}
        self.start_counts: dict[tuple[bool, int], np.ndarray] = {}
        starts = {False: nothing, True: _extended(nothing, _SPACE)}
        for length in range(1, REACH + 1):
            end = nothing
            for codes in last[-length:]:
                end = _extended(end, codes)
            for spaced in (False, True):
                self.ends[spaced, length] = _extended(end, _SPACE) if spaced else end
                starts[spaced] = _extended(starts[spaced], self.first[length - 1])
                for table, hashes in (
                    (self.end_counts, self.ends[spaced, length]),
                    (self.start_counts, starts[spaced]),
                ):
                    # Without a space, the line's own end or start was counted too.
                    table[spaced, length] = np.maximum(counts.count(hashes, length + spaced) - (not spaced), 0)
        spaces = counts.count(np.array([_SPACE]) * _MIX, 1)[0]
        self.places = {False: max(counts.characters, 1), True: max(float(spaces), 1)}

    def measure(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """A row of MEASURES for each junction u → v.

        For each span, with and without a space: the log ratio of its count to what chance would give, and that chance
        count. Then how often u's end closes a word and v's start opens one, and the size of the sample.
        """
        following, seen, expected = self.first[:, v], [], []
        for (spaced, before), ends in self.ends.items():
            hashes, chance = ends[u], (self.end_counts[spaced, before] / self.places[spaced])[u]
            for after in range(1, max(b for a, b in SPANS if a == before) + 1):
                hashes = _extended(hashes, following[after - 1])
                if (before, after) in SPANS:
                    seen.append(self.counts.count(hashes, before + spaced + after))
                    expected.append(chance * self.start_counts[spaced, after][v])
        by_chance = np.log(np.array(expected, np.float32) / _PSEUDOCOUNT + 1)
        ratios = np.log(np.array(seen) / _PSEUDOCOUNT + 1) - by_chance
        word_edges = [
            np.log((counts[True, length] + _PSEUDOCOUNT / 3) / (counts[False, length] + _PSEUDOCOUNT))[lines] / 2
            for counts, lines in ((self.end_counts, u), (self.start_counts, v))
            for length in range(2, REACH + 1)
        ]
        size = np.full(len(u), np.log(self.places[False] / 5000) / 3, np.float32)
        return np.vstack([ratios, np.minimum(by_chance, 6) / 3, *word_edges, size]).T
