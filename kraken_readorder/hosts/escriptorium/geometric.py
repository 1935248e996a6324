"""Tell whether a page is in the order of eScriptorium's own geometric sort.

The API can only apply that sort, never ask about it. But the sort is stable, so it leaves a page alone exactly when
no line belongs before its predecessor, and that takes only its rule for comparing two lines.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kraken_readorder.hosts.escriptorium.snapshot import Snapshot, StoredLine
from kraken_readorder.page import Points

COLUMN_REACH = 0.1
"""Line starts this close, as a share of the block's width, are neighbours."""
COLUMN_NEIGHBOURS = 5
"""A line start with this many neighbours, itself included, is in the core of a column."""
SAME_ROW = 0.8
"""Lines nearer than this share of the line spacing are on one row."""


def is_geometric(snapshot: Snapshot, read_direction: str) -> bool:
    rtl = read_direction == "rtl"
    if (rtl and snapshot.size is None) or not all(line.baseline or line.mask for line in snapshot.lines):
        return False  # eScriptorium cannot sort such a page either.
    corner = (snapshot.size[0] if rtl and snapshot.size else 0, 0)

    def reach(point: Sequence[float]) -> float:
        return math.sqrt((point[0] - corner[0]) ** 2 + point[1] ** 2)

    starts = {
        line.pk: line.baseline[-1 if rtl else 0] if line.baseline else min(line.mask or (), key=reach)
        for line in snapshot.lines
    }
    by_block = defaultdict(list)
    for line in snapshot.lines:
        by_block[line.block].append(starts[line.pk])
    row_height = {block: SAME_ROW * _spacing(points) for block, points in by_block.items()}
    boxes = {block.pk: block.box for block in snapshot.blocks}

    def block_reach(line: StoredLine) -> float:
        return min(map(reach, boxes.get(line.block or 0) or [starts[line.pk]]))

    def in_order(first: StoredLine, second: StoredLine) -> bool:
        if first.block != second.block:
            return block_reach(first) <= block_reach(second)
        a, b = starts[first.pk], starts[second.pk]
        return reach(a) <= reach(b) if abs(a[1] - b[1]) < row_height[first.block] else a[1] <= b[1]

    return all(in_order(*pair) for pair in pairwise(snapshot.lines))


def _spacing(starts: Points) -> float:
    """The least height per line among a block's columns. The starts in no column count as one more."""
    x, y = np.array(starts, dtype=float).T
    x = (x - x.min()) / (np.ptp(x) or 1)
    column = _columns(x)
    return min(float(np.ptp(y[column == label])) / int((column == label).sum()) for label in np.unique(column))


def _columns(x: np.ndarray) -> np.ndarray:
    """DBSCAN on a line: a label for each value, or -1. A value between two columns goes to the one seen first."""
    ascending = np.sort(x)
    neighbours = np.searchsorted(ascending, x + COLUMN_REACH, "right") - np.searchsorted(ascending, x - COLUMN_REACH)
    cores = np.flatnonzero(neighbours >= COLUMN_NEIGHBOURS)
    labels = np.full(len(x), -1)
    if len(cores):
        cores = cores[np.argsort(x[cores])]
        columns = np.split(cores, np.flatnonzero(np.diff(x[cores]) > COLUMN_REACH) + 1)
        for label, column in enumerate(sorted(columns, key=np.min, reverse=True)):
            labels[(x >= x[column[0]] - COLUMN_REACH) & (x <= x[column[-1]] + COLUMN_REACH)] = label
    return labels
