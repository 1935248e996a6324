"""A page being set. Lengths are in line spacings of the main text, and y is a baseline's."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from kraken_readorder.labels import kind_of
from kraken_readorder.page import ROLES, Direction, Line, Page, Region
from kraken_readorder.training.books import Book
from kraken_readorder.training.corpus import Chain, Label, Labelled
from kraken_readorder.training.synthetic.prose import Manner, Prose


@dataclass
class Flow:
    """One text. `size` scales its letters, `step` is its line spacing, and `mark` opens its paragraphs.

    `role` is one of the network's classes, and `kind` that of its passages. `opens`: the next line opens a passage.
    """

    prose: Prose
    role: str
    size: float
    step: float
    region_type: str
    kind: str = ""
    whole: bool = True
    opens: bool = True
    region: str | None = None
    mark: str = ""
    lines: list[str] = field(default_factory=list)


REGION_TYPES = {"main": "MainZone", "note": "MarginTextZone", "gloss": "MainZone", "furniture": "NumberingZone"}


class Sheet:
    def __init__(self, library: Sequence[Book], book: Book, manner: Manner, rng: Random) -> None:
        self.library, self.book, self.manner, self.rng = library, book, manner, rng
        self.letter = rng.uniform(0.25, 0.6)
        self.height = rng.uniform(0.55, 1.2)
        self.rise = rng.uniform(0.65, 0.88)
        self.region_per_paragraph = rng.random() < 0.45
        self.lines: list[Line] = []
        self.regions: list[Region] = []
        self.flows: list[Flow] = []
        self.labels: dict[str, Label] = {}

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def flow(
        self,
        role: str = "main",
        size: float = 1,
        step: float | None = None,
        region_type: str = "",
        kind: str = "",
        book: Book | None = None,
    ) -> Flow:
        """Begin a text, by default from the page's own book."""
        prose = Prose(book or self.book, self.manner, self.rng, [flow.prose for flow in self.flows[:4]])
        region_type = region_type or REGION_TYPES[role]
        kind = kind or next((kind_of("", region_type, known) for known in ROLES if known == role), "")
        self.flows.append(Flow(prose, role, size, step or size, region_type, kind))
        return self.flows[-1]

    def sibling(self, flow: Flow) -> Flow:
        """Begin another text that looks like this one."""
        self.flows.append(replace(flow, prose=Prose(self.book, self.manner, self.rng), region=None, lines=[]))
        return self.flows[-1]

    def open_region(self, flow: Flow, region_type: str = "") -> None:
        flow.region = f"r{len(self.regions)}"
        self.regions.append(Region(flow.region, region_type or flow.region_type))

    def paragraph(self, flow: Flow, region_type: str = "") -> None:
        flow.opens = True
        if self.region_per_paragraph:
            self.open_region(flow, region_type)

    def put(
        self,
        flow: Flow,
        x0: float,
        x1: float,
        y: float,
        text: str | None = None,
        *,
        size: float = 1,
        closing: bool = False,
        capital: bool = False,
        line_type: str = "",
        kind: str = "",
        angle: float = 0,
    ) -> None:
        """Add the flow's next line. `angle` turns it about its start."""
        size *= flow.size
        if text is None:
            text = flow.prose.line(round((x1 - x0) / (self.letter * size)), closing)
        if capital:
            text = flow.mark + text[:1].upper() + text[1:]
        if flow.region is None:
            self.open_region(flow)
        length, high = max(x1 - x0, 0.2), self.height * size
        top, bottom, cos, sin = -self.rise * high, (1 - self.rise) * high, math.cos(angle), math.sin(angle)
        corners = ((0, 0), (length, 0), (0, top), (length, top), (length, bottom), (0, bottom))
        points = [(x0 + a * cos - b * sin, y + a * sin + b * cos) for a, b in corners]
        line = Line(str(len(self.lines)), text, points[:2], points[2:], flow.region, line_type)
        self.lines.append(line)
        kind = "heading" if line_type == "HeadingLine" else kind or flow.kind
        kinds = (kind,) if kind else ()
        opens = flow.opens or bool(flow.lines and self.labels[flow.lines[-1]].kinds != kinds)
        # A page's first line of text opens a passage whether or not a paragraph begins there.
        self.labels[line.id] = Label((flow.role,), kinds, opens if flow.lines or flow.role != "main" else None)
        flow.lines.append(line.id)
        flow.opens = False

    def gloss(self, text: Flow, x0: float, x1: float, y: float, size: float) -> None:
        """One interlinear gloss, in the region of its text."""
        gloss = self.flow("gloss", size * text.size)
        gloss.region, gloss.whole = text.region, False
        self.put(gloss, x0, x1, y, line_type="InterlinearLine")

    def single(
        self, role: str, region_type: str, x0: float, x1: float, y: float, text: str | None, size: float = 1
    ) -> None:
        """A line that belongs to no running text."""
        self.put(self.flow(role, size, region_type=region_type), x0, x1, y, text, capital=True)

    def number(self, most: int = 999) -> str:
        return str(self.rng.randint(1, self.rng.choice((9, 99, most))))

    def mark(self) -> str:
        """A number, letter or sign, as it stands in a margin or heads a page."""
        rng = self.rng
        roman = rng.choice(("", "", "x", "xx", "xl", "lx", "c", "cl")) + rng.choice(
            ("i", "ii", "iii", "iiii", "v", "vi")
        )
        core = rng.choice((self.number(), self.number(), roman, roman.upper(), rng.choice("abABCD*†¶")))
        return rng.choice(("{}", "{}", "{}", "{}.", "{}.", ".{}.", "({})", "[{}]", "p. {}", "- {} -")).format(core)

    def finish(self, source: str) -> Labelled:
        chains = [Chain(flow.lines, flow.whole) for flow in self.flows if flow.lines]
        direction: Direction = "ttb-rtl" if self.manner.script == "ideographs" else "ltr"
        return Labelled(Page(self.lines, self.regions), chains, self.labels, direction, source=source)
