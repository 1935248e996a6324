"""A page and its order as the plain data that the report's scripts draw."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from statistics import median
from typing import Any

from kraken_readorder.page import Line, Order, Page, Step


@dataclass(frozen=True)
class _Box:
    """A rectangle around a line, turned as the line is. Points are complex numbers."""

    centre: complex
    axis: complex
    length: float
    thickness: float


def sheet(page: Page, order: Order, scan: str | None, size: tuple[float, float] | None) -> dict[str, Any]:
    """`scan` is the URL of the page's image, and `size` its extent in the page's coordinates."""
    lines = {line.id: line for line in page.lines}
    points = {line.id: [complex(x, y) for x, y in line.polygon or line.baseline] for line in page.lines}
    vertical = order.direction.startswith("ttb")
    boxes = {key: _box(lines[key], outline, vertical) for key, outline in points.items() if outline}
    corners = [point for outline in points.values() for point in outline] + (
        [0j, complex(*size)] if scan and size else []
    )
    left, right = _span([point.real for point in corners])
    top, bottom = _span([point.imag for point in corners])
    extent = max(right - left, bottom - top) or 100
    thicknesses = [box.thickness for box in boxes.values() if box.thickness]
    unit = min(max(median(thicknesses or [extent / 80]), extent / 250), extent / 40)
    margin = 1.5 * unit

    def entry(step: Step) -> dict[str, Any]:
        line = lines[step.line]
        return {
            "id": line.id,
            "text": line.text,
            "confidence": step.confidence,
            "doubtful": step.doubtful,
            "rival": step.runner_up,
            "rivalConfidence": step.runner_up_confidence,
            **(_figure(line, boxes[line.id], unit) if line.id in boxes else {}),
        }

    return {
        "box": [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin],
        "unit": unit,
        "scan": scan,
        "size": size,
        "direction": order.direction,
        "method": order.method,
        "streams": [{"role": stream.role, "lines": list(map(entry, stream.steps))} for stream in order.streams],
    }


def _span(values: list[float]) -> tuple[float, float]:
    return min(values, default=0), max(values, default=0)


def _box(line: Line, outline: list[complex], vertical: bool) -> _Box:
    stroke = complex(*line.baseline[-1]) - complex(*line.baseline[0]) if line.baseline else 0j
    axis = stroke / abs(stroke) if stroke else 1j if vertical else 1 + 0j
    turned = [point / axis for point in outline]
    (start, end), (top, bottom) = _span([point.real for point in turned]), _span([point.imag for point in turned])
    centre = complex(start + end, top + bottom) / 2 * axis
    return _Box(centre, axis, end - start, bottom - top if len(line.polygon) > 2 else 0)


def _figure(line: Line, box: _Box, unit: float) -> dict[str, Any]:
    """A line without a polygon is drawn as a band, so that it can be pointed at."""
    length, thickness = box.length or unit, box.thickness or 0.8 * unit
    corners = (complex(x * length, y * thickness) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    band = [box.centre + corner * box.axis for corner in corners]
    outline = [complex(x, y) for x, y in line.polygon] if box.thickness else band
    digits = max(0, 1 - math.floor(math.log10(unit)))

    def pair(point: complex) -> list[float]:
        return [round(point.real, digits or None), round(point.imag, digits or None)]

    return {
        "outline": list(map(pair, outline)),
        "centre": pair(box.centre),
        "length": round(length, digits + 1),
        "thickness": round(thickness, digits + 1),
        "angle": round(math.degrees(cmath.phase(box.axis)), 1),
    }
