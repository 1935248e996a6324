"""Pages whose passages and anchors are known."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kraken_readorder.page import Anchor, Direction, Line, Order, Page, Passage, Role, Step, Stream

SOURCE = "eutyches-lat7499"
"""The one source of the corpus that has anchors."""


class Glossed(NamedTuple):
    """A page and its true order. The anchors of the `unknown` passages, named by their first lines, are not known."""

    page: Page
    order: Order
    unknown: frozenset[str] = frozenset()

    def known(self, passages: Sequence[Passage]) -> np.ndarray:
        return np.array([passage.lines[0] not in self.unknown for passage in passages])


def padded(tables: Sequence[np.ndarray]) -> np.ndarray:
    """Tables of passages by candidates, one under the other, with zeros to fill their rows."""
    widest = max(table.shape[1] for table in tables)
    return np.concatenate([np.pad(t, [(0, 0), (0, widest - t.shape[1]), (0, 0)][: t.ndim]) for t in tables])


def order_of(main: Sequence[str], asides: Sequence[Passage], direction: Direction = "ltr") -> Order:
    """The main text, the notes and the glosses as three streams."""

    def stream(role: Role, passages: Sequence[Passage]) -> Stream:
        return Stream(role, tuple(Step(line) for passage in passages for line in passage.lines), tuple(passages))

    streams = (
        stream("main", [Passage("paragraph", tuple(main))]),
        stream("note", [passage for passage in asides if passage.kind != "gloss"]),
        stream("gloss", [passage for passage in asides if passage.kind == "gloss"]),
    )
    return Order(tuple(stream for stream in streams if stream.steps), direction, "layout")


def is_held_out(index: int) -> bool:
    """Every third page of the source is never trained or tuned on."""
    return index % 3 == 2


def read_glossed(corpus: Path) -> Iterator[Glossed]:
    """The source's pages, in the order of its file."""
    with gzip.open(corpus / f"{SOURCE}.jsonl.gz", "rt", encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            lines = [Line(str(n), it["text"], it["baseline"], it["polygon"]) for n, it in enumerate(row["lines"])]
            main = [str(n) for n, line in enumerate(row["lines"]) if line["role"] == "main"]
            asides = [
                Passage(
                    note["role"],
                    tuple(map(str, note["lines"])),
                    None if note["anchor"] is None else Anchor(str(note["anchor"]), *(note["word"] or ())),
                )
                for note in row["notes"]
            ]
            unknown = frozenset(passage.lines[0] for passage in asides if passage.anchor is None)
            yield Glossed(Page(lines, width=row["width"], height=row["height"]), order_of(main, asides), unknown)
