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
from kraken_readorder.language.text import joined, repair
from kraken_readorder.orderer import Orderer
from kraken_readorder.ordering.cues import DROP_CAPITAL, type_cues
from kraken_readorder.ordering.frame import has_position
from kraken_readorder.page import Order, Page, Step, Stream
from kraken_readorder.training.corpus import Chain, Labelled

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
    placed = {line.id: line for line in page.lines if has_position(line)}
    region_types = {region.id: region.type for region in page.regions}
    kinds: dict[str, str] = {line: stream.role for stream in order.streams for line in stream.lines}
    for line in placed.values():
        if type_cues(line.type + " " + region_types.get(line.region or "", ""))[DROP_CAPITAL]:
            kinds[line.id] = "initial"

    def is_whole(stream: Stream) -> bool:
        return stream.role == "main" and not isinstance(order, DecidedLinks)

    chains = [
        Chain([line for line in stream.lines if line in placed and kinds[line] != "initial"], is_whole(stream))
        for stream in order.streams
        if stream.role in ("main", "note")
    ]
    return Labelled(page, chains, kinds)


def sure_runs(order: Order) -> Order:
    """The order cut at its doubtful links."""
    runs = []
    for stream in order.streams:
        cuts = [0]
        for step in stream.steps:
            cuts.append(cuts[-1] + step.doubtful)
        for _, run in groupby(zip(cuts, stream.steps), key=lambda pair: pair[0]):
            runs.append(Stream(stream.role, tuple(Step(step.line) for _, step in run)))
    return replace(order, streams=tuple(runs))


def running_text(labelled: Labelled) -> str:
    texts = {line.id: repair(line.text) for line in labelled.page.lines}
    return "\n".join(joined(texts[line] for line in chain.lines) for chain in labelled.chains)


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
