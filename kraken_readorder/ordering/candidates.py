"""A generous pool of links, a few dozen a line. A true link that is missing here is lost."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.spatial import cKDTree

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.structure import Structure, drop, places

TURNED_RADIANS = 0.3


def _nearest(
    tails: np.ndarray, heads: np.ndarray, at: np.ndarray, to: np.ndarray, squeeze: tuple[float, float], most: int
) -> tuple[np.ndarray, np.ndarray]:
    """Pair each tail with the heads nearest to it, on a page that is squeezed by these factors in x and y."""
    if len(heads) <= most:
        return np.repeat(tails, len(heads)), np.tile(heads, len(tails))
    # A tree cannot split a pile of equal points, so they are moved a hair apart.
    spread = to[heads] / squeeze + heads[:, None] * (1e-8, 0)
    found = cKDTree(spread, balanced_tree=False).query(at[tails] / squeeze, most)[1]
    return np.repeat(tails, most), heads[found.ravel()]


def candidate_links(frame: Frame, structure: Structure) -> tuple[np.ndarray, np.ndarray]:
    """(u, v) for each link u → v, sorted."""
    count = len(frame.lines)
    everyone = np.arange(count)
    start, end = np.column_stack([frame.x0, frame.y0]), np.column_stack([frame.x1, frame.y1])
    next_row = start + (0, 1)
    by_region = np.argsort(structure.region, kind="stable")
    turned = np.flatnonzero(frame.heading.real < np.cos(TURNED_RADIANS))
    middle = np.column_stack([(frame.x0 + frame.x1) / 2, frame.y])
    pools: list[Any] = [
        _nearest(turned, turned, middle, middle, (1, 1), 8),
        (structure.stacked.earlier, structure.stacked.later),
        (structure.abreast.earlier, structure.abreast.later),
        (by_region[:-1], by_region[1:]),
        _nearest(everyone, everyone, end, start, (1, 1), 7),
        _nearest(everyone, everyone, next_row, start, (2, 1), 6),
        _nearest(everyone, everyone, next_row, start, (150, 1), 12),
        _nearest(everyone, everyone, start - (0, 1), start, (2, 1), 4)[::-1],
    ]

    # Long links run from where something ends to where something begins. Each kind of ending searches on its own,
    # so that a column's foot reaches the next column's head past any number of paragraphs and glosses.
    down, up, length = structure.down, structure.up, frame.x1 - frame.x0
    room_below = np.where(down < 0, np.inf, drop(frame, everyone, down))
    room_above = np.where(up < 0, np.inf, drop(frame, up, everyone))
    before, after = places(structure.block)
    first, last = places(structure.region)
    solid = (before + after > 2) | (length > 0.6 * np.median(length))
    foot = (room_below > 1.6) | (length[down] > 1.5 * length) | (length[down] < 0.3 * length)
    head = (room_above > 1.6) | (length[up] > 1.5 * length) | (length[up] < 0.3 * length)
    for tails, heads, most in (
        (after == 0, before == 0, 10),
        ((after == 0) & foot, (before == 0) & head & solid, 16),
        (room_below > 2.5, room_above > 2.5, 16),
        (last == 0, first == 0, 16),
    ):
        for squeeze in ((1, 25), (25, 1)):
            pools.append(_nearest(np.flatnonzero(tails), np.flatnonzero(heads), end, start, squeeze, most))
            pools.append(_nearest(np.flatnonzero(heads), np.flatnonzero(tails), start, end, squeeze, most // 2)[::-1])

    # A column's first line may have a gloss or a heading above it.
    nearly_first = np.flatnonzero((up >= 0) & (room_above[up] > 2.5))
    pools.append(_nearest(np.flatnonzero(room_below > 2.5), nearly_first, end, start, (1, 25), 6))

    codes = np.sort(np.concatenate([u * count + v for u, v in pools]))
    u, v = np.divmod(codes[np.diff(codes, prepend=-1) != 0], count)
    return u[u != v], v[u != v]
