"""Pages with a known order, and the corpus folders that hold them."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from kraken_readorder.ordering.cues import DROP_CAPITAL, INTERLINEAR, TABLE, type_cues
from kraken_readorder.page import Direction, Line, Page, Region


class Chain(NamedTuple):
    """Line ids in reading order. `whole`: nothing precedes or follows them; otherwise that is unknown."""

    lines: Sequence[str]
    whole: bool


@dataclass(frozen=True)
class Labelled:
    """`kinds` maps line ids to network.KINDS where known. The links out of `unsure` lines are not trusted."""

    page: Page
    chains: Sequence[Chain]
    kinds: Mapping[str, str]
    direction: Direction | None = None
    unsure: frozenset[str] = frozenset()
    source: str = ""
    position: float = 0.0
    """How far into its source the page stands, from 0 to 1."""
    row: dict[str, Any] = field(default_factory=dict)

    @property
    def generated(self) -> bool:
        return self.source.startswith("made-")

    def bare(self) -> Labelled:
        """The same page without regions or types."""
        lines = [replace(line, region=None, type="") for line in self.page.lines]
        return replace(self, page=replace(self.page, lines=lines, regions=()))


def _kind(role: str, line_type: str, region_type: str) -> str:
    cues = [a or b for a, b in zip(type_cues(line_type), type_cues(region_type))]
    if role == "aside":
        return "gloss" if cues[INTERLINEAR] else "note"
    if role == "free":
        return "initial" if cues[DROP_CAPITAL] else "note" if cues[TABLE] else "furniture"
    return "main"


def _labelled(row: dict[str, Any], source: str, position: float) -> Labelled:
    regions = [Region(f"r{n}", region["type"], region["polygon"]) for n, region in enumerate(row["regions"])]
    lines, kinds = [], {}
    for n, line in enumerate(row["lines"]):
        region = None if line["region"] is None else regions[line["region"]]
        lines.append(Line(str(n), line["text"], line["baseline"], line["polygon"], region and region.id, line["type"]))
        kinds[str(n)] = _kind(line["role"], line["type"], region.type if region else "")
    chains = [Chain([str(n) for n in stream["lines"]], stream["whole"]) for stream in row["streams"]]
    page = Page(lines, regions, width=row["width"], height=row["height"])
    return Labelled(page, chains, kinds, row["direction"], frozenset(map(str, row["unsure"])), source, position, row)


def read_corpus(folder: Path) -> Iterator[Labelled]:
    """One gzipped JSON Lines file a source, one page a row. A line's id is its index in the row."""
    for path in sorted(Path(folder).glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows = [json.loads(row) for row in file]
        for n, row in enumerate(rows):
            yield _labelled(row, path.name.removesuffix(".jsonl.gz"), n / len(rows))
