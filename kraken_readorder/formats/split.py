"""Plan the regions that an order needs, so that each holds consecutive lines of one stream. Knows no XML."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from kraken_readorder.page import Line, Order, Step, Stream

_MOST_RETURNS = 3
"""Regions that a stream enters more often than this are read across, and share new regions instead of shattering."""

_MOST_TRACED = 200
"""The outline of more lines than this is their convex hull: tracing it could take quadratic time."""


@dataclass(frozen=True)
class Piece:
    """Consecutive lines of one stream. They stay in the region `source`, or go to a new sibling of it."""

    lines: tuple[str, ...]
    source: str | None
    stays: bool


def plan(
    order: Order,
    region_of: Mapping[str, str | None],
    parent_of: Mapping[str, Hashable] | None = None,
    cells: Container[str | None] = (),
) -> list[list[Piece]]:
    """The pieces of each stream, in order. Every region keeps its largest piece.

    Outside the main text each passage gets pieces of its own, though `cells` are not cut for that.

    `region_of` gives each line's region, or None. Regions with different values in `parent_of` share no new region.
    """

    def stretches(stream: Stream) -> list[list[str]]:
        result: list[list[str]] = []
        for lines in [stream.lines] if stream.role == "main" else (passage.lines for passage in stream.passages):
            region = region_of[lines[0]] if lines else None
            if not (result and region in cells and region == region_of[result[-1][-1]]):
                result.append([])
            result[-1] += lines
        return result

    runs = [
        [[(region, tuple(run)) for region, run in groupby(lines, region_of.__getitem__)] for lines in stretches(stream)]
        for stream in order.streams
    ]
    largest: dict[str | None, tuple[str, ...]] = {}
    for region, lines in (run for stream in runs for stretch in stream for run in stretch):
        if region is not None and len(lines) > len(largest.get(region, ())):
            largest[region] = lines

    def pieces(stretch: list[tuple[str | None, tuple[str, ...]]]) -> list[Piece]:
        visits = Counter(region for region, _ in stretch)

        def company(run: tuple[str | None, tuple[str, ...]]) -> Hashable:
            region, lines = run
            shares = region is not None and visits[region] > _MOST_RETURNS and lines is not largest[region]
            return (shares, (parent_of or {}).get(region or "") if shares else lines[0])

        result = []
        for _, together in groupby(stretch, company):
            lines = tuple(line for _, run in together for line in run)
            source = Counter(region_of[line] for line in lines).most_common(1)[0][0]
            result.append(Piece(lines, source, stays=lines == largest.get(source)))
        return result

    return [[piece for stretch in stream for piece in pieces(stretch)] for stream in runs]


def outline(lines: Sequence[Line]) -> list[tuple[int, int]]:
    """A polygon around consecutive lines, in whole non-negative numbers. Empty if no line has coordinates."""
    import numpy as np
    import shapely

    clouds = [
        np.array([*line.polygon, *line.baseline], float) for line in lines if len(line.polygon) or len(line.baseline)
    ]
    if not clouds:
        return []
    clouds = [cloud.round().clip(min=0) for cloud in clouds]
    everything = np.concatenate(clouds)

    def hull(*parts: np.ndarray) -> shapely.Geometry:
        return shapely.linestrings(np.concatenate([*parts, parts[0][:1]])).convex_hull

    shape = hull(everything)
    if 2 < len(clouds) <= _MOST_TRACED:
        # Bridging each line to the next follows an L-shaped text around an inset.
        bridges = [hull(*pair) for pair in pairwise(clouds)]
        if all(bridge.area for bridge in bridges):
            traced = shapely.union_all(bridges, grid_size=1)
            shape = traced if traced.geom_type == "Polygon" else shape
    if not shape.area:
        (left, top), (right, bottom) = everything.min(axis=0), everything.max(axis=0)
        shape = shapely.box(left, top, max(right, left + 1), max(bottom, top + 1))
    ring = shapely.Polygon(shape.exterior).simplify(0).normalize().exterior
    return [(int(x), int(y)) for x, y in ring.coords[:-1]]


def gather_tables(order: Order, tables: Sequence[Sequence[Sequence[str]]]) -> Order:
    """Make each table, a list of cells with their lines, one stretch of the stream that has most of it.

    Cells keep the given order and the lines of a cell that of `order`. Links that a table dictates are certain.
    """
    if not tables:
        return order
    position = {line: n for n, line in enumerate(order.lines)}
    stream_of = {line: n for n, stream in enumerate(order.streams) for line in stream.lines}
    stretch: dict[str, list[str]] = {}
    for table in tables:
        lines = [line for cell in table for line in sorted(cell, key=position.__getitem__)]
        found = sorted(lines, key=position.__getitem__)
        home = Counter(stream_of[line] for line in found).most_common(1)[0][0]
        stretch.update({line: [] for line in lines})
        stretch[next(line for line in found if stream_of[line] == home)] = lines

    dictated = {line for lines in stretch.values() for line in lines[:-1]}
    known = links(order)

    def step(line: str, successor: str | None) -> Step:
        old, old_successor = known[line]
        if successor == old_successor:
            return old
        return Step(line, 1.0 if line in dictated else old.confidence)

    gathered = order.resequenced(
        (stream.role, [line for place in stream.lines for line in stretch.get(place, [place])])
        for stream in order.streams
    )
    streams = (replace(s, steps=tuple(map(step, s.lines, [*s.lines[1:], None]))) for s in gathered.streams)
    return replace(order, streams=tuple(streams))


def links(order: Order) -> dict[str, tuple[Step, str | None]]:
    """Each line's step and its successor."""
    return {
        step.line: (step, successor)
        for stream in order.streams
        for step, successor in zip(stream.steps, [*stream.lines[1:], None], strict=True)
    }
