"""Pages with a known order, and the corpus folders that hold them."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from kraken_readorder.labels import joint_meanings, kind_of, meanings, role_of
from kraken_readorder.page import Direction, Line, Page, Region

Row = dict[str, Any]


class Chain(NamedTuple):
    """Line ids in reading order. `whole`: nothing precedes or follows them; otherwise that is unknown."""

    lines: Sequence[str]
    whole: bool


class Label(NamedTuple):
    """What is known of a line: the network's CLASSES and the passage's KINDS that it may have (none: any), and
    whether it opens a passage."""

    classes: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    opens: bool | None = None


@dataclass(frozen=True)
class Labelled:
    """The links out of `unsure` lines are not trusted. A line without a label may stand anywhere."""

    page: Page
    chains: Sequence[Chain]
    labels: Mapping[str, Label]
    direction: Direction | None = None
    unsure: frozenset[str] = frozenset()
    source: str = ""
    row: Row = field(default_factory=dict)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.page.lines]

    def is_main(self, line: str) -> bool:
        return self.labels.get(line, Label()).classes == ("main",)

    def with_lines(self, lines: Sequence[Line]) -> Labelled:
        return replace(self, page=replace(self.page, lines=lines))

    def bare(self) -> Labelled:
        """The same page without regions or types."""
        lines = [replace(line, region=None, type="") for line in self.page.lines]
        return replace(self, page=replace(self.page, lines=lines, regions=()))


def _label(role: str, line_type: str, region_type: str, marks_headings: bool) -> Label:
    """The corpus says only whether a line is main text, an aside, or free to stand anywhere. Types tell more."""
    typed_role, said = role_of(line_type, region_type), joint_meanings(line_type, region_type)
    if role == "main":
        return Label(("main",), (kind_of(line_type, region_type, "main"),) if marks_headings else ())
    if role == "aside" and typed_role == "gloss":
        return Label(("gloss",), ("gloss",))
    if role == "aside" and typed_role == "note":
        # SegmOnto's margins hold footnotes and commentaries too.
        vague = "zone" in region_type.lower()
        return Label(("note",), ("note", "footnote", "commentary") if vague else (kind_of(line_type, region_type),))
    if role == "aside":
        return Label(("note", "gloss"))
    if said.drop_capital:
        return Label(("initial",))
    if typed_role == "furniture":
        kind = kind_of(line_type, region_type)
        return Label(("furniture",), {"other": (), "signature": ("signature", "catchword")}.get(kind, (kind,)))
    return Label(("note",), ("table",)) if said.table else Label()


def _openings(row: Row) -> dict[int, bool]:
    """Whether lines open a passage: from an editor's notes, or where each paragraph or note is a region."""
    lines, opens = row["lines"], {}

    def is_passage(line: int) -> bool:
        label = "" if lines[line]["region"] is None else row["regions"][lines[line]["region"]]["type"]
        return label.startswith(("paragraph", "MainZone-", "footnote", "marginalia")) or meanings(label).heading

    for chain in row["streams"]:
        for before, line in pairwise(chain["lines"]):
            if not (is_passage(before) and is_passage(line)):
                continue
            if lines[before]["region"] == lines[line]["region"]:
                opens[line] = False
                continue
            # A region also ends at a column's foot, where its paragraph may go on.
            heights = [y for n in (before, line) for _, y in lines[n]["polygon"][:1]]
            if len(heights) == 2 and heights[1] > heights[0]:
                opens[line] = True
    for note in row.get("notes", []):
        opens |= {line: line == note["lines"][0] for line in note["lines"]}
    return opens


def _labelled(row: Row, source: str, marks_headings: bool) -> Labelled:
    regions = [Region(f"r{n}", region["type"], region["polygon"]) for n, region in enumerate(row["regions"])]
    lines, labels, opens = [], {}, _openings(row)
    for n, line in enumerate(row["lines"]):
        region = None if line["region"] is None else regions[line["region"]]
        lines.append(Line(str(n), line["text"], line["baseline"], line["polygon"], region and region.id, line["type"]))
        label = _label(line["role"], line["type"], region.type if region else "", marks_headings)
        labels[str(n)] = label._replace(opens=opens.get(n))
    chains = [Chain([str(n) for n in stream["lines"]], stream["whole"]) for stream in row["streams"]]
    # A note that its editor made of several lines is a true chain, also where the corpus lists none.
    chained = {line for chain in chains for line in chain.lines}
    notes = ([str(n) for n in note["lines"]] for note in row.get("notes", []))
    chains += [Chain(note, False) for note in notes if len(note) > 1 and chained.isdisjoint(note)]
    page = Page(lines, regions, width=row["width"], height=row["height"])
    return Labelled(page, chains, labels, row["direction"], frozenset(map(str, row["unsure"])), source, row)


def read_corpus(folder: Path) -> Iterator[Labelled]:
    """One gzipped JSON Lines file a source, one page a row. A line's id is its index in the row."""
    for path in sorted(Path(folder).glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows = [json.loads(row) for row in file]
        types = {part["type"] for row in rows for part in (*row["lines"], *row["regions"])}
        marks_headings = any(meanings(label).heading for label in types)
        for row in rows:
            yield _labelled(row, path.name.removesuffix(".jsonl.gz"), marks_headings)
