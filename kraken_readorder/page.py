"""Plain frozen data: a page going in, its order coming out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Literal, Self, TypeVar, get_args

T = TypeVar("T")
Points = Sequence[Sequence[float]]
"""(x, y) pairs in any one unit, with y growing downwards."""

Direction = Literal["ltr", "rtl", "ttb-rtl", "ttb-ltr"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

Role = Literal["main", "note", "gloss", "furniture"]
"""Main text; commentary or note; interlinear gloss; page numbers, running titles and the like."""
ROLES: tuple[Role, ...] = get_args(Role)

Kind = Literal[
    "paragraph",
    "heading",
    "gloss",
    "note",
    "footnote",
    "commentary",
    "caption",
    "table",
    "page-number",
    "running-title",
    "catchword",
    "signature",
    "other",
]
"""What a passage is."""
KINDS: tuple[Kind, ...] = get_args(Kind)
PLAIN_KIND: Mapping[Role, Kind] = {"main": "paragraph", "note": "note", "gloss": "gloss", "furniture": "other"}
"""The kind of a passage of which only the role is known."""

Pins = Mapping[str, str | None]
"""Hard constraints: a line's id to the id of the line that must follow it, or to None where its stream must end."""

DOUBTFUL_BELOW = 0.8
"""A link with less confidence than this is worth a person's look."""


@dataclass(frozen=True)
class Box:
    """Where a word or a glyph stands: the outline of `text[start:end]` of its line."""

    start: int
    end: int
    polygon: Points


@dataclass(frozen=True)
class Line:
    """A text line. Only the id is required, and it must be unique on the page."""

    id: str
    text: str = ""
    baseline: Points = ()
    polygon: Points = ()
    region: str | None = None
    type: str = ""
    boxes: Sequence[Box] = ()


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


Context = Iterable[Page | Sequence[str]]
"""Other pages of the same book, or just their lines' texts. Their order, and that of their lines, does not matter."""

CONTEXT_PAGES = 4
"""How many pages before a page, and how many after it, the commands and hosts give it as context."""


def pages_around(pages: Sequence[T], place: int) -> list[T]:
    """The pages that are the context of the one at this place."""
    return [*pages[max(0, place - CONTEXT_PAGES) : place], *pages[place + 1 : place + 1 + CONTEXT_PAGES]]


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
class Anchor:
    """What a note or gloss explains: a line, and `text[start:end]` of it where that can be told.

    `confidence` is None where a person decided.
    """

    line: str
    start: int | None = None
    end: int | None = None
    confidence: float | None = None


@dataclass(frozen=True)
class Passage:
    """Consecutive lines of a stream that make one gloss, note, stretch of commentary, paragraph or heading."""

    kind: Kind
    lines: tuple[str, ...]
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Stream:
    """The passages hold the stream's lines, in order. Given none, a stream is one passage."""

    role: Role
    steps: tuple[Step, ...]
    passages: tuple[Passage, ...] = ()

    def __post_init__(self) -> None:
        if self.steps and not self.passages:
            object.__setattr__(self, "passages", (Passage(PLAIN_KIND[self.role], tuple(self.lines)),))

    @property
    def lines(self) -> list[str]:
        return [step.line for step in self.steps]


@dataclass(frozen=True)
class Decisions:
    """What a person decided about a page, by line id. Ordering holds all of it.

    Pins count in the sequence in which they were made. `roles` holds for the lines that it names. `breaks` says
    whether a passage starts at a line. `anchors` holds for the passage that has the line; None ties it to nothing.
    `continues` says whether the page's text goes on from the page before; it has no bearing on the page's own order.
    """

    pins: Pins = field(default_factory=dict)
    roles: Mapping[str, Role] = field(default_factory=dict)
    breaks: Mapping[str, bool] = field(default_factory=dict)
    anchors: Mapping[str, Anchor | None] = field(default_factory=dict)
    continues: bool | None = None

    def __len__(self) -> int:
        return len(self.pins) + len(self.roles) + len(self.breaks) + len(self.anchors) + (self.continues is not None)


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
    def passages(self) -> list[Passage]:
        return [passage for stream in self.streams for passage in stream.passages]

    @property
    def doubtful(self) -> list[Step]:
        return [step for stream in self.streams for step in stream.steps if step.doubtful]

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same order with other line ids. Ids that `names` lacks stay."""

        def new(line: str) -> str:
            return names.get(line, line)

        def step(old: Step) -> Step:
            return replace(old, line=new(old.line), runner_up=old.runner_up and new(old.runner_up))

        def passage(old: Passage) -> Passage:
            anchor = old.anchor and replace(old.anchor, line=new(old.anchor.line))
            return replace(old, lines=tuple(map(new, old.lines)), anchor=anchor)

        streams = (
            replace(stream, steps=tuple(map(step, stream.steps)), passages=tuple(map(passage, stream.passages)))
            for stream in self.streams
        )
        return replace(self, streams=tuple(streams))

    def resequenced(self, streams: Iterable[tuple[Role, Sequence[str]]]) -> Self:
        """These streams of line ids, with all that still holds of this order. Lines may be new or left out.

        A step keeps its confidence while the same thing follows it. A passage is cut where its lines are parted. It
        keeps its kind while it keeps its role, and its anchor while it also keeps its first line and the anchor's.
        """
        wanted = [(role, lines) for role, lines in streams if lines]
        present = {line for _, lines in wanted for line in lines}
        steps = {
            (step.line, following): step
            for stream in self.streams
            for step, following in zip(stream.steps, [*stream.lines[1:], None], strict=False)
        }
        homes = {
            (line, stream.role): passage
            for stream in self.streams
            for passage in stream.passages
            for line in passage.lines
        }

        def step(line: str, following: str | None) -> Step:
            old = steps.get((line, following), Step(line))
            return old if old.runner_up is None or old.runner_up in present else Step(line, old.confidence)

        def passage(role: Role, old: Passage | None, lines: tuple[str, ...]) -> Passage:
            if old is None:
                return Passage(PLAIN_KIND[role], lines)
            anchored = old.anchor and old.anchor.line in present and old.lines[0] in lines
            return replace(old, lines=lines, anchor=old.anchor if anchored else None)

        def stream(role: Role, lines: Sequence[str]) -> Stream:
            runs = groupby(lines, lambda line: homes.get((line, role)))
            return Stream(
                role,
                (*(step(*link) for link in pairwise(lines)), step(lines[-1], None)),
                tuple(passage(role, old, tuple(run)) for old, run in runs),
            )

        return replace(self, streams=tuple(stream(role, lines) for role, lines in wanted))
