"""One page as eScriptorium holds it, and its conversion to our Page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kraken_readorder.page import Direction, Line, Page, Points, Region

MARKUP = re.compile(r"</?(?:em|strong|s|u)>")
"""The tags that eScriptorium's editor writes. Other angle brackets are part of the transcription."""

SCRIPT_DIRECTIONS: dict[str, Direction] = {
    "horizontal-rl": "rtl",
    "vertical-lr": "ttb-ltr",
    "vertical-rl": "ttb-rtl",
    "ttb": "ttb-rtl",
}
COLUMNS_FROM_THE_LEFT = ("Mong", "Phag", "Sgnw")
"""Scripts that eScriptorium files under "ttb", with Chinese, although their columns run the other way."""


@dataclass(frozen=True)
class Book:
    """What a document says about all its pages. The two type tables go from primary key to name."""

    read_direction: str
    script_code: str
    script_direction: str
    block_types: Mapping[int, str]
    line_types: Mapping[int, str]

    @property
    def direction(self) -> Direction:
        if self.script_direction == "ttb" and self.script_code in COLUMNS_FROM_THE_LEFT:
            return "ttb-ltr"
        return SCRIPT_DIRECTIONS.get(self.script_direction, "rtl" if self.read_direction == "rtl" else "ltr")


@dataclass(frozen=True)
class StoredLine:
    pk: int
    order: int
    block: int | None
    baseline: Points | None
    mask: Points | None
    typology: int | None
    external_id: str | None


@dataclass(frozen=True)
class StoredBlock:
    pk: int
    box: Points
    typology: int | None
    external_id: str | None


@dataclass(frozen=True)
class Snapshot:
    """A page without its text."""

    part: int
    image: str
    size: tuple[int, int] | None
    lines: tuple[StoredLine, ...]
    blocks: tuple[StoredBlock, ...]

    @classmethod
    def of(
        cls,
        part: int,
        image: str,
        size: Sequence[int] | None,
        lines: Iterable[StoredLine],
        blocks: Iterable[StoredBlock],
    ) -> Snapshot:
        """Order numbers may repeat or have gaps, so ties go by key, as in eScriptorium."""
        return cls(
            part,
            image,
            (size[0], size[1]) if size else None,
            tuple(sorted(lines, key=lambda line: (line.order, line.pk))),
            tuple(sorted(blocks, key=lambda block: block.pk)),
        )

    @property
    def sequence(self) -> list[int]:
        return [line.pk for line in self.lines]


def to_page(book: Book, snapshot: Snapshot, texts: Mapping[int, str]) -> Page:
    """Lines and regions are named by their primary keys, since external ids may be missing or repeated."""
    lines = tuple(
        Line(
            id=str(line.pk),
            text=MARKUP.sub("", texts.get(line.pk, "")),
            baseline=line.baseline or (),
            polygon=line.mask or (),
            region=None if line.block is None else str(line.block),
            type=book.line_types.get(line.typology or 0, ""),
        )
        for line in snapshot.lines
    )
    regions = tuple(
        Region(str(block.pk), book.block_types.get(block.typology or 0, ""), block.box) for block in snapshot.blocks
    )
    width, height = snapshot.size or (None, None)
    return Page(lines, regions, book.direction, width, height, snapshot.image)
