"""Turn any page into one kind of page: upright, read left to right, measured in line spacings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from kraken_readorder.errors import InputError
from kraken_readorder.ordering.strips import strip_pairs
from kraken_readorder.page import Direction, Line, Page, Points

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
EAST_ASIAN = re.compile(
    "[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\U00017000-\U00018aff\U00020000-\U0003ffff]"
)
MONGOLIAN = re.compile("[\u1800-\u18af\ua840-\ua87f]")
NOT_LETTERS = re.compile(r"[\W\d_]+")
FARTHEST = 1e5
"""In line spacings. A stray coordinate beyond this is drawn in, so that the rest keep their precision."""


@dataclass(frozen=True)
class Frame:
    """The lines that have a position, in an order that depends only on what they look like.

    A line runs from (x0, y0) to (x1, y1). `above` and `below` are how far its outline reaches from there.
    `origin` and `stroke` are its baseline as it is written, whichever way it is turned, as complex numbers. `stands`
    is 1 where the letters are on the usual side of that stroke, -1 on the other, and 0 where nothing shows it.
    """

    lines: list[Line]
    direction: Direction
    x0: np.ndarray
    x1: np.ndarray
    y0: np.ndarray
    y1: np.ndarray
    above: np.ndarray
    below: np.ndarray
    height: np.ndarray
    stands: np.ndarray
    origin: np.ndarray
    stroke: np.ndarray

    @property
    def y(self) -> np.ndarray:
        return (self.y0 + self.y1) / 2

    @property
    def slope(self) -> np.ndarray:
        """Drawn towards level for short lines, whose own slope is mostly noise."""
        return np.clip((self.y1 - self.y0) / (self.x1 - self.x0 + 1.5), -0.3, 0.3)

    @property
    def heading(self) -> np.ndarray:
        """The unit vector along which each line is written."""
        return np.exp(1j * np.angle(self.stroke)).astype(np.complex64)


class _Shapes:
    """One point list per line, as complex numbers end to end. A line without one borrows its other shape."""

    def __init__(self, shapes: Sequence[Points]) -> None:
        sizes = np.array([len(shape) for shape in shapes])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(shapes)), float)
        if len(flat) != 2 * sizes.sum() or not (np.abs(flat) < 1e15).all():
            raise InputError("coordinates must be pairs of finite numbers")
        self.points = flat.view(complex)
        self.last = np.cumsum(sizes) - 1
        self.first = self.last - sizes + 1
        self.owner = np.repeat(np.arange(len(sizes)), sizes)
        self.following = np.arange(1, len(self.points) + 1)
        self.following[self.last] = self.first

    def span(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.minimum.reduceat(values, self.first), np.maximum.reduceat(values, self.first)

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.first)

    def moment(self, origins: np.ndarray) -> np.ndarray:
        """Each shape's area times the way from its origin to its centre of gravity, up to a positive factor."""
        here, there = self.points - origins[self.owner], self.points[self.following] - origins[self.owner]
        cross = (here.conj() * there).imag
        area = self.total(cross)
        return self.total((here + there) * cross) * np.sign(area) * (np.abs(area) > 1e-9 * self.total(np.abs(cross)))

    def middle(self) -> np.ndarray:
        """The centre of each list as a stroke."""
        lengths = np.abs(self.points[self.following] - self.points) * (self.following > np.arange(len(self.points)))
        centres = self.total((self.points + self.points[self.following]) / 2 * lengths)
        return centres / np.maximum(self.total(lengths), 1e-300)


def has_position(line: Line) -> bool:
    return len(line.baseline) > 0 or len(line.polygon) > 0


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values, kind="stable")
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] * 0.5000137)]])


def _axis(strokes: np.ndarray) -> complex:
    """The unit vector, pointing right or down, along which most of the strokes' length lies."""
    length = np.abs(strokes)
    if not length.any():
        return 1
    doubled = (strokes / np.maximum(length, 1e-300)) ** 2
    rough = np.angle((doubled * length).sum())
    angle = (rough + weighted_median(np.angle(doubled * np.exp(-1j * rough)), length)) / 2
    axis = complex(np.exp(1j * angle))
    return -axis if axis.real + axis.imag < 0 else axis


def detect_direction(page: Page, upended: bool) -> Direction:
    """From the script where there is text, else from what the file declares. `upended`: lines run up or down."""
    letters = NOT_LETTERS.sub("", "".join(line.text[:40] for line in page.lines))
    declared = page.direction

    def mostly(script: re.Pattern[str]) -> bool:
        return not letters.isascii() and 2 * len(script.findall(letters)) > len(letters)

    if declared and len(letters) < 12:
        return declared
    if mostly(RIGHT_TO_LEFT):
        return "rtl"
    if mostly(MONGOLIAN):
        return "ttb-ltr"
    if mostly(EAST_ASIAN):
        if upended:
            return "ttb-ltr" if declared == "ttb-ltr" else "ttb-rtl"
        return declared or "ltr"
    return "ltr"


def _is_turned_over(baselines: _Shapes, outlines: _Shapes, axis: complex, direction: Direction) -> bool:
    """Whether the page's lines run against the axis, and were not merely drawn from their other end."""
    along = ((baselines.points[baselines.last] - baselines.points[baselines.first]) / axis).real
    backwards = -along[along < 0].sum() / max(np.abs(along).sum(), 1e-300)
    if direction.startswith("ttb"):  # Baselines of vertical text are drawn both ways, also all upwards.
        return bool(backwards > 0.9 and abs(axis.imag) < abs(axis.real))
    if backwards <= 0.5 or abs(axis.imag) >= abs(axis.real):
        return bool(backwards > 0.5)
    hanging = np.average(np.sign((outlines.moment(baselines.middle()) / axis).imag), weights=np.abs(along))
    # Letters stand on their baselines. Where the outlines hardly show it, the lines were drawn as they are read.
    return bool(hanging > (0.3 if direction == "rtl" else -0.3))


def _spacing(x0: np.ndarray, x1: np.ndarray, y: np.ndarray, height: np.ndarray) -> float:
    """The usual distance from a line to the one below it, counting long lines most."""
    length = x1 - x0
    if not length.any():
        return float(np.ptp(y) / len(y) or np.ptp(x0) or 1)
    usual_height = weighted_median(height, length)
    upper, lower, _ = strip_pairs(x0, x1, y, length.mean() / 6.1, 1)
    drop = y[lower] - y[upper]
    apart = drop > max(0.3 * usual_height, 1e-4 * length.mean())
    if not apart.any():
        return usual_height or float(length.mean()) / 15
    spacing = weighted_median(drop[apart], np.minimum(length[upper], length[lower])[apart] + 1e-9 * length.mean())
    return min(spacing, 4 * usual_height) if usual_height > 0.02 * spacing else spacing


def make_frame(page: Page, direction: Direction | None = None) -> Frame:
    """The page must have a line with a position."""
    lines = [line for line in page.lines if has_position(line)]
    baselines = _Shapes([line.baseline if len(line.baseline) else line.polygon[:1] for line in lines])
    outlines = _Shapes([line.polygon if len(line.polygon) else line.baseline for line in lines])
    strokes = baselines.points[baselines.last] - baselines.points[baselines.first]
    drawn = strokes != 0
    if drawn.mean() > 0.3:
        axis = _axis(strokes)
    else:
        sides = outlines.points[outlines.following] - outlines.points
        axis = _axis(sides)
        along, across = np.abs((sides / axis).real).sum(), np.abs((sides / axis).imag).sum()
        if abs(axis.imag) > abs(axis.real) and along < 1.5 * across:  # Squat boxes do not make a page vertical.
            axis *= -1j
    direction = direction or detect_direction(page, abs(axis.imag) > abs(axis.real))
    vertical = direction.startswith("ttb")
    if _is_turned_over(baselines, outlines, axis, direction):
        axis = -axis

    def upright(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        turned = points / axis
        return turned.real * (-1 if direction == "rtl" else 1), turned.imag * (-1 if direction == "ttb-ltr" else 1)

    (bx, by), (px, py) = upright(baselines.points), upright(outlines.points)
    (x0, x1), (left, right), (top, bottom) = baselines.span(bx), outlines.span(px), outlines.span(py)
    forwards = bx[baselines.first] <= bx[baselines.last]
    start, end = (
        np.where(forwards, baselines.first, baselines.last),
        np.where(forwards, baselines.last, baselines.first),
    )
    guess = top + (0.5 if vertical else 0.78) * (bottom - top)
    y0, y1 = np.where(drawn, by[start], guess), np.where(drawn, by[end], guess)
    stub = x1 - x0 < 0.61 * (right - left)
    x0, x1 = np.where(stub, left, x0), np.where(stub, right, x1)
    area = np.abs(
        outlines.total((px[outlines.following] - px) * (py[outlines.following] + py - 2 * top[outlines.owner]))
    )
    height = np.minimum(area / 2 / np.maximum(right - left, 1e-300), bottom - top)
    above, below = np.minimum(y0, y1) - top, bottom - np.maximum(y0, y1)

    origin, stroke = bx[baselines.first] + 1j * by[baselines.first], np.zeros(len(lines), complex)
    stroke.real, stroke.imag = upright(strokes)
    # A line runs with most of the page's lines, whichever way these were drawn.
    redrawn = stroke.real < 0 if vertical else np.full(len(lines), stroke.real.sum() < 0)
    origin, stroke = np.where(redrawn, origin + stroke, origin), np.where(redrawn, -stroke, stroke)
    origin, stroke = np.where(drawn, origin, x0 + 1j * y0), np.where(drawn, stroke, x1 - x0)
    towards_x, towards_y = upright(outlines.moment(baselines.middle()))
    stands = np.sign(towards_x * stroke.imag - towards_y * stroke.real) * drawn * (not vertical)

    unit = _spacing(x0 - x0.min(), x1 - x0.min(), (y0 + y1) / 2, height)
    ox, oy = np.median(x0), np.median(y0)
    # Rounding, off the grid of whole pixels, makes the same page at another scale or position the same numbers.
    measures = np.stack([x0 - ox, x1 - ox, y0 - oy, y1 - oy, above, below, height, stands * unit])
    measures = np.vstack([measures, origin.real - ox, origin.imag - oy, stroke.real, stroke.imag]) / unit
    measures = np.round(np.clip(measures, -FARTHEST, FARTHEST) * 256 + 0.0137) / 256
    region_types = {region.id: region.type for region in page.regions}
    keys = [
        (row[2] + row[3], *row, line.text, line.type, region_types.get(line.region or "", ""))
        for row, line in zip(measures.T.tolist(), lines, strict=True)
    ]
    order = sorted(range(len(lines)), key=keys.__getitem__)
    *level, origin_x, origin_y, stroke_x, stroke_y = measures[:, order].astype(np.float32)
    return Frame([lines[i] for i in order], direction, *level, origin_x + 1j * origin_y, stroke_x + 1j * stroke_y)  # type: ignore[call-arg]
