"""Gather what a collection can teach: corrected pages, and running text."""

from __future__ import annotations

import gzip
import zlib
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from kraken_readorder import formats
from kraken_readorder.errors import InputError
from kraken_readorder.evaluation import DecidedLinks, truths
from kraken_readorder.formats.document import naming
from kraken_readorder.labels import joint_meanings
from kraken_readorder.language.text import joined, repair
from kraken_readorder.orderer import Orderer
from kraken_readorder.ordering.cues import in_usual_case
from kraken_readorder.ordering.frame import has_position
from kraken_readorder.page import Order, Page, Step, Stream
from kraken_readorder.training.corpus import Chain, Label, Labelled

T = TypeVar("T")
TEXT_FILES = (".txt", ".txt.gz")
MOST_CORRECTED, MOST_TRANSCRIBED, PASSAGE, MOST_PASSAGES = 300, 2500, 4000, 2000


@dataclass
class Sample(Generic[T]):
    """A fair sample of at most so many items, so that memory stays flat on a collection of any size."""

    most: int
    items: list[T] = field(default_factory=list)
    offered: int = 0
    rng: Random = field(default_factory=lambda: Random(0))

    def offer(self, item: T) -> None:
        self.offered += 1
        if len(self.items) < self.most:
            self.items.append(item)
        elif (place := self.rng.randrange(self.offered)) < self.most:
            self.items[place] = item


def labelled_from(page: Page, order: Order) -> Labelled:
    """Main text is a chain, and so is each note. That one note stands after another in a stream is no link."""
    page = replace(page, lines=in_usual_case(page.lines))
    placed = {line.id: line for line in page.lines if has_position(line)}
    region_types = {region.id: region.type for region in page.regions}
    labels = {line: Label((stream.role,)) for stream in order.streams for line in stream.lines}
    for stream in order.streams:
        # One passage is what any stream has by default, so it says nothing.
        for passage in stream.passages if len(stream.passages) > 1 else ():
            labels |= {line: Label((stream.role,), (passage.kind,), line == passage.lines[0]) for line in passage.lines}
    initials = {
        a.id for a in placed.values() if joint_meanings(a.type, region_types.get(a.region or "", "")).drop_capital
    }
    runs = [(stream.lines, not isinstance(order, DecidedLinks)) for stream in order.streams if stream.role == "main"]
    runs += [(list(p.lines), False) for stream in order.streams if stream.role == "note" for p in stream.passages]
    chains = [Chain([line for line in run if line in placed and line not in initials], whole) for run, whole in runs]
    return Labelled(
        page, [chain for chain in chains if chain.lines], labels | dict.fromkeys(initials, Label(("initial",)))
    )


def sure_runs(order: Order) -> Order:
    """The order cut at its doubtful links."""
    runs = []
    for stream in order.streams:
        cuts = [0]
        for step in stream.steps:
            cuts.append(cuts[-1] + step.doubtful)
        for _, run in groupby(zip(cuts, stream.steps, strict=False), key=lambda pair: pair[0]):
            runs.append(Stream(stream.role, tuple(Step(step.line) for _, step in run)))
    return replace(order, streams=tuple(runs))


class Collection:
    """`corrected`: whether a page's order is a person's. None means that another tool's ReadingOrder is, and of
    our own order what a person decided.
    """

    def __init__(self, layout: Orderer, corrected: bool | None) -> None:
        self.layout, self.trust = layout, corrected
        self.corrected: Sample[tuple[Page, Order]] = Sample(MOST_CORRECTED)
        self.transcribed: Sample[Labelled] = Sample(MOST_TRANSCRIBED)
        self.passages: Sample[str] = Sample(MOST_PASSAGES)

    def add_page_file(self, path: Path) -> None:
        document = formats.load(path)
        trusted = document.has_reading_order() if self.trust is None else self.trust
        for page, order in truths(document, bool(self.trust)):
            if sum(map(has_position, page.lines)) < 2:
                continue
            if trusted and order.streams:
                self.corrected.offer((page, order))
            if not trusted or isinstance(order, DecidedLinks):
                with naming(str(path)):
                    order = sure_runs(self.layout.order(page))
            # Only the text is needed from here on, and a rough idea of which lines are near each other.
            slim = [replace(line, baseline=line.baseline[:1], polygon=line.polygon[:1]) for line in page.lines]
            self.transcribed.offer(labelled_from(Page(slim), order))

    def add_text_file(self, path: Path) -> None:
        opener = gzip.open if path.name.lower().endswith(".gz") else open
        try:
            with opener(path, "rt", encoding="utf-8-sig") as file:
                while passage := file.read(PASSAGE):
                    self.passages.offer(joined(repair(line, PASSAGE) for line in passage.splitlines()))
        except UnicodeDecodeError as error:
            raise InputError(f"{path}: not UTF-8 text; save it again as UTF-8") from error
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path}: cannot be read: {error}") from error
