"""A character n-gram model of one collection: its words, abbreviations and recognition errors."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from kraken_readorder.language.text import UNMARKED_BREAKS, Junction, is_broken, is_unspaced
from kraken_readorder.profile import Arrays

ORDERS = range(1, 11)
DISCOUNT, MOST_NGRAMS = 0.9, 1_200_000
FEATURES = 4
_MIX = np.uint64(0x9E3779B97F4A7C15)


def _codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)


def _longer(hashes: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """From the hashes of the n-grams that end at each place, those of the (n + 1)-grams."""
    return (np.roll(hashes, 1) ^ (np.roll(hashes, 1) >> np.uint64(29)) ^ codes) * _MIX


def _keys(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> np.uint64(32)).astype(np.uint32)


def count_characters(text: str) -> Arrays:
    """Per order: sorted hashes, and for each n-gram its count and the number of different characters after it."""
    codes, tables = _codes(text.lower()), {}
    hashes = np.zeros_like(codes)
    for order in ORDERS:
        hashes = _longer(hashes, codes)
        keys, counts = np.unique(_keys(hashes), return_counts=True)
        pairs = np.sort(_keys(hashes).astype(np.uint64) << np.uint64(32) | np.roll(codes, -1))
        followers = np.unique(_keys(pairs[np.append(True, pairs[1:] != pairs[:-1])]), return_counts=True)[1]
        kept = counts > (len(keys) > MOST_NGRAMS)
        tables[f"keys{order}"] = keys[kept]
        tables[f"counts{order}"] = np.column_stack([counts, followers])[kept].astype(np.float32)
    return tables


def is_character_model(tables: Arrays) -> bool:
    return all(
        f"keys{n}" in tables
        and f"counts{n}" in tables
        and tables[f"keys{n}"].size > 0
        and tables[f"counts{n}"].shape == (*tables[f"keys{n}"].shape, 2)
        and tables[f"counts{n}"].min() >= 1
        for n in ORDERS
    )


class CharacterModel:
    def __init__(self, tables: Arrays) -> None:
        self.tables = tables

    def _log_probs(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """A row per (context, text): the log probability of the text's first characters, by absolute discounting."""
        width = len(ORDERS)
        codes = _codes(
            "".join(a.lower()[-width:].rjust(width, "\0") + b.lower()[:width].ljust(width, "\0") for a, b in pairs)
        )
        alphabet = self.tables["counts1"]
        hashes, chance = np.zeros_like(codes), np.full(len(codes), 1 / (len(alphabet) + 1))
        seen, followers = np.full(len(codes), alphabet[:, 0].sum()), np.full(len(codes), len(alphabet))
        for order in ORDERS:
            hashes, keys = _longer(hashes, codes), self.tables[f"keys{order}"]
            at = np.searchsorted(keys, _keys(hashes)) % len(keys)
            count, after = (self.tables[f"counts{order}"][at] * (keys[at] == _keys(hashes))[:, None]).T
            mixed = (np.maximum(count - DISCOUNT, 0) + DISCOUNT * followers * chance) / np.maximum(seen, 1)
            chance = np.where(seen > 0, np.minimum(mixed, 1), chance)
            seen, followers = np.roll(count, 1), np.roll(after, 1)
        return (np.log(chance) * (codes > 0)).reshape(len(pairs), 2 * width)[:, width:]

    def measure(self, junctions: Sequence[Junction]) -> np.ndarray:
        """A row per option: how much the context raises the likelihood of its start, and how odd that is."""
        pairs, glue = [], []
        for context, options, _ in junctions:
            stem = context[:-1] if is_broken(context) else context
            for option in options:
                pairs += [(stem + " ", option), (stem, option), (" ", option), ("", option), (stem, " ")]
                glue.append(0.98 if is_broken(context) or is_unspaced(context) else UNMARKED_BREAKS)
        spaced, glued, fresh, anywhere, space = np.moveaxis(
            self._log_probs(pairs).reshape(len(glue), 5, -1).cumsum(axis=2), 1, 0
        )
        odds = np.array(glue)[:, None]
        after = np.logaddexp(np.log1p(-odds) + space + spaced, np.log(odds) + glued)
        gain = after - np.logaddexp(np.log1p(-odds) + fresh, np.log(odds) + anywhere)
        return np.column_stack([gain[:, 1] / 2, gain[:, 4] / 2, gain[:, -1] / 2, fresh[:, -1] / 20]).astype(np.float32)
