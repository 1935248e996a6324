"""What stands around each line: its four neighbours, and the block, row, region and column that it belongs to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.strips import Pairs, ranks, strip_pairs


class Box(NamedTuple):
    """The extent of each line's group, by baselines."""

    left: np.ndarray
    right: np.ndarray
    top: np.ndarray
    bottom: np.ndarray


@dataclass(frozen=True)
class Structure:
    """Neighbours are line numbers, or -1. Groups are numbered from 0 by their first line.

    A block is aligned lines at an even spacing. A column is lines one under the other, across gaps and indents.
    """

    stacked: Pairs
    abreast: Pairs
    up: np.ndarray
    down: np.ndarray
    left: np.ndarray
    right: np.ndarray
    block: np.ndarray
    row: np.ndarray
    region: np.ndarray
    column: np.ndarray


def drop(frame: Frame, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """How far v's baseline lies below u's where they overlap, or else between their nearest ends."""
    x0, x1, y, slope = frame.x0, frame.x1, frame.y, frame.slope
    u0, u1, v0, v1 = x0[u], x1[u], x0[v], x1[v]
    x = (np.maximum(u0, v0) + np.minimum(u1, v1)) / 2
    at_u = y[u] + slope[u] * (np.clip(x, u0 - 2, u1 + 2) - (u0 + u1) / 2)
    return y[v] + slope[v] * (np.clip(x, v0 - 2, v1 + 2) - (v0 + v1) / 2) - at_u


def overlap(frame: Frame, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """The width that two lines share; negative for the gap between them."""
    return np.minimum(frame.x1[u], frame.x1[v]) - np.maximum(frame.x0[u], frame.x0[v])


def _cheapest(count: int, u: np.ndarray, v: np.ndarray, cost: np.ndarray) -> np.ndarray:
    best = ranks(u, cost) == 0
    chosen = np.full(count, -1)
    chosen[u[best]] = v[best]
    return chosen


def _joined(forward: np.ndarray, backward: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Groups of lines that are each other's neighbours."""
    count = len(forward)
    mutual = (forward >= 0) & (backward[forward] == np.arange(count)) & allowed
    links = csr_matrix((np.ones(mutual.sum()), forward[mutual], np.append(0, np.cumsum(mutual))), (count, count))
    return connected_components(links, directed=False)[1].astype(np.int64)


def find_structure(frame: Frame) -> Structure:
    count, x0, x1, y = len(frame.lines), frame.x0, frame.x1, frame.y
    length, everyone = x1 - x0, np.arange(len(frame.lines))
    stacked = strip_pairs(x0, x1, y, 1.0, 4)
    top, bottom = np.minimum(frame.y0, frame.y1), np.maximum(frame.y0, frame.y1)
    abreast = strip_pairs(top - 0.3, np.minimum(bottom, top + 2) + 0.3, (x0 + x1) / 2, 0.4, 8)

    u, v = stacked.within(3)
    fall, shared = drop(frame, u, v), overlap(frame, u, v)
    real = (fall > 0.2) & (shared > -0.1)
    u, v, fall, shared = u[real], v[real], fall[real], shared[real]
    down = _cheapest(count, u, v, fall - 0.9 * shared / (length[u] + 0.1))
    up = _cheapest(count, v, u, fall - 0.9 * shared / (length[v] + 0.1))

    u, v = abreast.within(4)
    offset, gap = np.abs(drop(frame, u, v)), x0[v] - x1[u]
    real = (offset < 0.75) & (gap > -0.4 * np.minimum(length[u], length[v]))
    u, v, cost = u[real], v[real], (gap + 2 * offset)[real]
    right, left = _cheapest(count, u, v, cost), _cheapest(count, v, u, cost)

    fall = np.where(down >= 0, drop(frame, everyone, down), 99)
    nearby = np.minimum(np.where(up >= 0, fall[up], 99), fall[down])
    aligned = (np.abs(x0[down] - x0) < 2.2) & (x1[down] - x1 < 2.2 + 0.15 * length)
    block = _joined(down, up, aligned & (fall < np.minimum(1.3 * nearby + 0.1, 2.5)))
    numbers: dict[str | None, int] = {}
    region = np.array([numbers.setdefault(line.region, len(numbers)) for line in frame.lines])
    row, column = _joined(right, left, right >= 0), _joined(down, up, down >= 0)
    return Structure(stacked, abreast, up, down, left, right, block, row, region, column)


def group_boxes(frame: Frame, group: np.ndarray) -> Box:
    order = np.argsort(group, kind="stable")
    starts = np.flatnonzero(np.diff(group[order], prepend=-1))
    corners = np.stack([frame.x0, -frame.x1, frame.y, -frame.y])[:, order]
    left, right, top, bottom = np.minimum.reduceat(corners, starts, axis=1)[:, group]
    return Box(left, -right, top, -bottom)


def places(group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many lines of its group come before each line, top to bottom, and how many after."""
    before = ranks(group, np.arange(len(group)))
    return before, np.bincount(group)[group] - 1 - before
