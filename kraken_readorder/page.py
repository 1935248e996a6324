"""Plain frozen data: a page going in, its order coming out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

Points = Sequence[Sequence[float]]
"""(x, y) pairs in any one unit, with y growing downwards."""

Direction = Literal["ltr", "rtl", "ttb-rtl", "ttb-ltr"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

Role = Literal["main", "note", "gloss", "furniture"]
"""Main text; commentary or note; interlinear gloss; page numbers, running titles and the like."""
ROLES: tuple[Role, ...] = get_args(Role)

Pins = Mapping[str, str | None]
"""Hard constraints: a line's id to the id of the line that must follow it, or to None where its stream must end."""

DOUBTFUL_BELOW = 0.8
"""A link with less confidence than this is worth a person's look."""


@dataclass(frozen=True)
class Line:
    """A text line. Only the id is required, and it must be unique on the page."""

    id: str
    text: str = ""
    baseline: Points = ()
    polygon: Points = ()
    region: str | None = None
    type: str = ""


@dataclass(frozen=True)
class Region:
    id: str
    type: str = ""
    polygon: Points = ()


@dataclass(frozen=True)
class Page:
    """`direction` is what the source declares. It counts where the text and the baselines do not tell."""

    lines: Sequence[Line]
    regions: Sequence[Region] = ()
    direction: Direction | None = None
    width: float | None = None
    height: float | None = None
    image: str | None = None


@dataclass(frozen=True)
class Step:
    """A line in its stream, with the confidence in what follows it: the next line, or the stream's end.

    The runner-up is the next best choice: a line's id, or None for ending the stream here. There is none when
    `runner_up_confidence` is 0. `confidence` is None in an order that a person or another tool made.
    """

    line: str
    confidence: float | None = None
    runner_up: str | None = None
    runner_up_confidence: float = 0.0

    @property
    def doubtful(self) -> bool:
        return self.confidence is not None and self.confidence < DOUBTFUL_BELOW


@dataclass(frozen=True)
class Stream:
    role: Role
    steps: tuple[Step, ...]

    @property
    def lines(self) -> list[str]:
        return [step.line for step in self.steps]


@dataclass(frozen=True)
class Order:
    """Every line of a page exactly once, main text first. `model` and `revision` name the language model, if used."""

    streams: tuple[Stream, ...]
    direction: Direction = "ltr"
    method: str = ""
    model: str | None = None
    revision: str | None = None

    @property
    def lines(self) -> list[str]:
        """Line ids, stream after stream."""
        return [step.line for stream in self.streams for step in stream.steps]

    @property
    def doubtful(self) -> list[Step]:
        return [step for stream in self.streams for step in stream.steps if step.doubtful]
