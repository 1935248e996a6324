"""How alike two streams of different pages are, as log odds that they are one text."""

from __future__ import annotations

import math
import posixpath

import numpy as np

from kraken_readorder.book.habits import ending, start
from kraken_readorder.book.strands import Looks, Strand


def language_odds(these: np.ndarray, those: np.ndarray) -> float:
    """Two samples of one language have a cosine near 1, whatever their size, once chance is taken out of it."""
    sizes = [counts @ (counts - 1) for counts in (these, those)]
    if min(sizes) <= 0:
        return 0.0
    cosine = these @ those / math.sqrt(sizes[0] * sizes[1])
    return min(max(30 * (cosine - 0.72), -12), 2) * min(min(sizes) / 600, 1) ** 0.5


def layout_odds(these: Looks | None, those: Looks | None, mirrored: float) -> float:
    """`mirrored` is the probability that the layout is mirrored from one of these pages to the other.

    The weights were chosen on real pairs of pages, from one source and from two. A scan's size tells them apart best.
    """
    if not these or not those:
        return 0.0

    def near(difference: float, usual: float, most: float) -> float:
        return -min((difference / usual) ** 2 / 2, most)

    def far(difference: float) -> float:
        return -math.log1p((difference / 0.03) ** 2)

    same, opposite = (math.exp(near(these.x - x, 0.12, 4)) for x in (those.x, 1 - those.x))
    return (
        math.log(2 * (mirrored * opposite + (1 - mirrored) * same) + 0.2)
        + near(these.y - those.y, 0.25, 0.7)
        + near(these.characters - those.characters, 0.15, 1)
        + near(these.leading - those.leading, 0.08, 1)
        + near(these.spacing - those.spacing, 0.07, 2)
        + 0.7 * far(these.scan_height - those.scan_height)
        + 0.4 * far(these.scan_shape - those.scan_shape)
    )


def in_one_folder(before: Strand, after: Strand) -> bool:
    return posixpath.dirname(before.page_name) == posixpath.dirname(after.page_name)


def runs_on(before: Strand, after: Strand) -> bool:
    """Whether the later stream starts inside the earlier one's last passage."""
    kinds = {before.last.kind, after.first.kind}
    if after.opens_a_note or "caption" in kinds or (before.role == "main" and len(kinds) > 1):
        return False
    end, small = ending(before.tail), start(after.head) == "small"
    if after.first.kind in ("paragraph", "commentary"):
        return end == "broken" or small or not before.ends_short
    if "footnote" in kinds:
        return end != "closed" or small or after.first.anchor is None
    return end == "broken" or (end == "open" and small and after.first.anchor is None)
