"""Lines in the plain form that augmentation works on: upright, with two baseline points and four corners."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.page import Line
from kraken_readorder.training.corpus import Labelled


class Shape(NamedTuple):
    """A baseline, how far the outline reaches above and below it, and the share of that band which it fills."""

    start: complex
    end: complex
    above: float
    below: float
    fill: float = 1.0

    @classmethod
    def of(cls, line: Line) -> Shape:
        start, end, top_start, top_end, foot_end, foot_start = (complex(*p) for p in (*line.baseline, *line.polygon))
        back = (end - start).conjugate() / (abs(end - start) or 1)
        above, below = -((top_start - start) * back).imag, ((foot_start - start) * back).imag
        fill = (1 + abs(foot_end - foot_start) / (abs(top_end - top_start) or 1)) / 2
        return cls(start, end, above, below, min(fill, 1))

    def part(self, first: float, last: float) -> Shape:
        """The stretch between these shares of its length."""
        stroke = self.end - self.start
        return self._replace(start=self.start + first * stroke, end=self.start + last * stroke)

    def moved(self, by: complex) -> Shape:
        return self._replace(start=self.start + by, end=self.end + by)

    def on(self, line: Line, **changes: str | None) -> Line:
        """The line with this shape."""
        stroke = self.end - self.start
        down, taper = 1j * stroke / (abs(stroke) or 1), stroke * (1 - self.fill)
        up, foot = -self.above * down, self.below * down
        points = (
            self.start,
            self.end,
            self.start + up,
            self.end + up,
            self.end + foot - taper,
            self.start + foot + taper,
        )
        pairs = [(point.real, point.imag) for point in points]
        return replace(line, baseline=pairs[:2], polygon=pairs[2:], **changes)  # type: ignore[arg-type]


def plain_form(labelled: Labelled) -> Labelled:
    """A real page as the generator would have set it, in line spacings, and looking the same to the network."""
    frame, lines = make_frame(labelled.page, labelled.direction), []
    for n, line in enumerate(frame.lines):
        start, end = complex(frame.x0[n], frame.y0[n]), complex(frame.x1[n], frame.y1[n])
        above, below, height = float(frame.above[n]), float(frame.below[n]), float(frame.height[n])
        if abs(frame.stroke[n].imag) > 0.5 * frame.stroke[n].real:
            start, end, above, below = complex(frame.origin[n]), complex(frame.origin[n] + frame.stroke[n]), 0.55, 0.2
        elif above + below < height:  # The outline of a sloping line hardly passes its ends.
            above, below = 0.75 * height, 0.25 * height
        lines.append(Shape(start, end, above, below, min(max(height / (above + below or 1), 0.55), 1)).on(line))
    return replace(labelled.with_lines(lines), direction="ttb-rtl" if frame.direction.startswith("ttb") else "ltr")
