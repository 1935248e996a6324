"""Kraken's own reading order of one of our pages: the baseline that ours is compared with."""

from __future__ import annotations

from kraken_readorder.errors import InputError
from kraken_readorder.page import Direction, Line, Order, Page, Points, Step, Stream


def kraken_order(page: Page, direction: Direction | None = None) -> Order:
    """One stream, in the order of `polygonal_reading_order`. Lines without any geometry come last.

    Kraken detects no direction, so without one given or declared by the page it reads left to right.
    """
    from kraken.containers import BaselineLine, Region
    from kraken.lib.segmentation import polygonal_reading_order

    direction = direction or page.direction or "ltr"
    placed = [line for line in page.lines if line.baseline or line.polygon]
    lines = [BaselineLine(id=line.id, baseline=_baseline(line, direction)) for line in placed]
    regions = [Region(region.id, _upright(region.polygon, direction)) for region in page.regions if region.polygon[2:]]
    try:
        indices = polygonal_reading_order(lines, "rl" if direction == "rtl" else "lr", regions)
    except RecursionError as error:
        raise InputError(f"kraken's own order cannot handle these {len(lines)} lines") from error
    ids = [placed[index].id for index in indices]
    ids += [line.id for line in page.lines if not (line.baseline or line.polygon)]
    streams = (Stream("main", tuple(map(Step, ids))),) if ids else ()
    return Order(streams, direction, "kraken")


def _upright(points: Points, direction: Direction) -> list[tuple[float, float]]:
    """Kraken orders horizontal lines only: turn vertical ones so that the first is at the top."""
    if direction == "ttb-rtl":
        return [(y, -x) for x, y in points]
    if direction == "ttb-ltr":
        return [(y, x) for x, y in points]
    return [(x, y) for x, y in points]


def _baseline(line: Line, direction: Direction) -> list[tuple[float, float]]:
    """The upright baseline, or for want of one the line through the middle of the polygon."""
    if len(line.baseline) > 1:
        return _upright(line.baseline, direction)
    xs, ys = zip(*_upright(line.polygon or line.baseline, direction), strict=True)
    middle = (min(ys) + max(ys)) / 2
    return [(min(xs), middle), (max(xs), middle)]
