"""A page and its order as the plain data that the scripts draw, in the desk and in the report."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import shapely

from kraken_readorder.decisions import Review, entries
from kraken_readorder.formats import display_order
from kraken_readorder.page import Direction, Line, Order, Page, Passage, Points
from kraken_readorder.review.doubts import Doubt
from kraken_readorder.review.scans import TILE_PIXELS, Scan

Data = dict[str, Any]
CLEARANCE = 0.07
"""Between a line and the marks around it, in thicknesses of a typical line."""


@dataclass(frozen=True)
class _Box:
    """A rectangle around a line. Points are complex numbers, and `axis` points the way that the line is read."""

    centre: complex
    axis: complex
    length: float
    thickness: float


def sheet(page: Page, direction: Direction, scan: Data | None) -> Data:
    """What no decision changes: the lines, where they stand, and the scan, as `shown_scan` describes it."""
    points = {line.id: [complex(x, y) for x, y in line.polygon or line.baseline] for line in page.lines}
    boxes = {line.id: _box(line, points[line.id], direction) for line in page.lines if points[line.id]}
    corners = [point for outline in points.values() for point in outline]
    left, right = _span([point.real for point in corners])
    top, bottom = _span([point.imag for point in corners])
    extent = max(right - left, bottom - top) or 100
    thicknesses = [box.thickness for box in boxes.values() if box.thickness]
    unit = min(max(median(thicknesses or [extent / 80]), extent / 500), extent / 15)
    margin = 1.5 * unit
    if scan and not corners:
        right, bottom = scan["width"] * scan["scale"], scan["height"] * scan["scale"]
    return {
        "box": [left - margin, top - margin, right + margin, bottom + margin],
        "unit": unit,
        "scan": scan,
        "direction": direction,
        "backwards": display_order.warning(line.text for line in page.lines),
        "lines": [
            {"id": line.id, "text": line.text, **(_figure(line, boxes[line.id], unit) if line.id in boxes else {})}
            for line in page.lines
        ],
    }


def shown_scan(scan: Scan, page: Page, url: str, tiles: str | None = None) -> Data:
    """`url` gives the whole scan, and `tiles` its finer parts, with {level}, {x} and {y} in it."""
    finer = {"url": tiles, "levels": scan.levels, "pixels": TILE_PIXELS} if tiles and scan.levels else None
    return {"url": url, "tiles": finer, "width": scan.width, "height": scan.height, **scan.placement(page)._asdict()}


def reading(order: Order, review: Review, doubts: Sequence[Doubt]) -> Data:
    """What decisions change. Each step is its line, confidence, runner-up and the runner-up's confidence."""
    streams = [
        {
            "role": stream.role,
            "steps": [[step.line, step.confidence, step.runner_up, step.runner_up_confidence] for step in stream.steps],
            "passages": list(map(_passage, stream.passages)),
        }
        for stream in order.streams
    ]
    return {
        "streams": streams,
        "method": order.method,
        "doubts": [doubt._asdict() for doubt in doubts],
        "decided": [[topic, line] for topic, line, _ in entries(review.decisions)],
        "continues": review.decisions.continues,
        "checked": review.checked,
    }


def _passage(passage: Passage) -> Data:
    return {"kind": passage.kind, "count": len(passage.lines), "anchor": passage.anchor and vars(passage.anchor)}


def _span(values: list[float]) -> tuple[float, float]:
    return min(values, default=0), max(values, default=0)


def _box(line: Line, outline: list[complex], direction: Direction) -> _Box:
    vertical = direction.startswith("ttb")
    stroke = complex(*line.baseline[-1]) - complex(*line.baseline[0]) if line.baseline else 0j
    axis = stroke / abs(stroke) if stroke else 1j if vertical else 1 + 0j
    if (vertical and axis.imag < -0.5) or (direction == "rtl" and axis.real > -0.5):
        axis = -axis
    turned = [point / axis for point in outline]
    (start, end), (top, bottom) = _span([point.real for point in turned]), _span([point.imag for point in turned])
    centre = complex(start + end, top + bottom) / 2 * axis
    return _Box(centre, axis, end - start, bottom - top if len(line.polygon) > 2 else 0)


def _loosely_around(polygon: Points, unit: float) -> list[complex]:
    """Some tools' outlines hug every letter, so that a stroke along them would blur the writing."""
    hull = shapely.linestrings(polygon).convex_hull.simplify(unit / 50)
    around = hull.buffer(CLEARANCE * unit, cap_style="square", join_style="mitre", mitre_limit=2)
    return [complex(x, y) for x, y in shapely.get_coordinates(around).tolist()[:-1]]


def _figure(line: Line, box: _Box, unit: float) -> Data:
    """A line without a polygon is drawn as a band, so that it can be pointed at.

    `boxes` has the start and end of each word or glyph in the text, and then along the line, as shares of its length.
    """
    length, thickness = box.length or unit, box.thickness or 0.8 * unit
    above = 0.3 * thickness * (-1j if abs(box.axis.real) > 0.5 else 0)  # writing stands on its baseline
    centre = box.centre if box.thickness else box.centre + above
    corners = (complex(x * length, y * thickness) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    band = [centre + corner * box.axis for corner in corners]
    outline = _loosely_around(line.polygon, unit) if box.thickness else band
    digits = max(0, 1 - math.floor(math.log10(unit)))

    def pair(point: complex) -> list[float]:
        return [round(point.real, digits or None), round(point.imag, digits or None)]

    def along(x: float, y: float) -> float:
        return round(((complex(x, y) - centre) / box.axis).real / length + 0.5, 3)

    return {
        "outline": list(map(pair, outline)),
        "centre": pair(centre),
        "length": round(length, digits + 1),
        "thickness": round(thickness, digits + 1),
        "angle": round(math.degrees(cmath.phase(box.axis)), 1),
        "boxes": [[b.start, b.end, *_span([along(*point) for point in b.polygon])] for b in line.boxes if b.polygon],
    }
