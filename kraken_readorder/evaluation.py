"""Measure a found order against a corrected one."""

from __future__ import annotations

import os
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path
from statistics import mean

from kraken_readorder import formats
from kraken_readorder.decisions import Review, successors
from kraken_readorder.labels import role_of
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Direction, Line, Order, Page, Pins, Role, Step, Stream
from kraken_readorder.settings import Settings


@dataclass(frozen=True)
class Score:
    """One page: its number of true links, the ones missed, and the overlap of its main texts (None without any)."""

    links: int
    missed: tuple[tuple[str, str], ...]
    overlap: float | None

    @property
    def found(self) -> int:
        return self.links - len(self.missed)


@dataclass(frozen=True)
class Summary:
    """Percentages over some pages: links recovered, pages fully right, stream overlap. None where nothing counts."""

    links: float | None
    pages: float | None
    streams: float | None


class DecidedLinks(Order):
    """The truth of a page of which a person decided only some links: runs of lines, none of them a whole stream."""


def score(truth: Order, found: Order) -> Score:
    """Compare two orders of the same lines.

    A true link is recovered if `found` has it, read stream after stream. The truth's furniture may stand anywhere.
    Overlap is the Jaccard index of each true main stream with the found stream most like it.
    """
    scored = [stream for stream in truth.streams if stream.role != "furniture"]
    in_part = isinstance(truth, DecidedLinks)
    counted = set(found.lines) if in_part else {line for stream in scored for line in stream.lines}
    streams = [[line for line in stream.lines if line in counted] for stream in found.streams]
    found_links = set(pairwise(line for stream in streams for line in stream))
    links = [link for stream in scored for link in pairwise(stream.lines)]
    found_sets = [set(stream) for stream in streams]
    overlaps = [
        max((len(main & other) / len(main | other) for other in found_sets), default=0.0)
        for main in (set(stream.lines) for stream in scored if stream.role == "main" and stream.steps and not in_part)
    ]
    return Score(len(links), tuple(link for link in links if link not in found_links), _mean(overlaps))


def summarise(scores: Sequence[Score]) -> Summary:
    links = sum(page.links for page in scores)
    return Summary(
        100 * sum(page.found for page in scores) / links if links else None,
        _mean(100 * (not page.missed) for page in scores),
        _mean(100 * page.overlap for page in scores if page.overlap is not None),
    )


def _mean(values: Iterable[float]) -> float | None:
    known = list(values)
    return mean(known) if known else None


def load_truth(path: str | os.PathLike[str], corrected: bool = False) -> list[tuple[Page, Order]]:
    """Each page of a PAGE or ALTO file, with what is known of its true order. Its lines are not shuffled."""
    return truths(formats.load(path), corrected)


def truths(document: formats.Document, corrected: bool = False) -> list[tuple[Page, Order]]:
    """Our own order is the truth only where a person decided or checked it, unless it is said to be `corrected`."""
    ours = document.is_ordered_by_us()

    def truth(page: Page, order: Order, review: Review) -> Order:
        if not ours:
            return true_streams(page, order)
        return order if corrected or review.checked else _decided_links(order, review.decisions.pins)

    pages = zip(document.pages(), document.orders(), document.reviews(), strict=True)
    return [(page, truth(page, order, review)) for page, order, review in pages]


def _decided_links(order: Order, pins: Pins) -> DecidedLinks:
    decided = {line: after for line, after in successors(order).items() if after and pins.get(line) == after}
    runs = []
    for stream in order.streams:
        for is_decided, run in groupby(stream.lines, decided.__contains__):
            if is_decided:
                lines = list(run)
                role: Role = "main" if stream.role == "main" else "note"
                runs.append(Stream(role, tuple(map(Step, [*lines, decided[lines[-1]]]))))
    return DecidedLinks(tuple(runs), order.direction)


def true_streams(page: Page, order: Order) -> Order:
    """What an order says for certain, as streams.

    Most tools save one flat order, in which a note or a page number had to be put somewhere. That place is a
    convention and not a link. So where types tell them, the main text runs on past them, a note or table cell is a
    stream of its own, and an interlinear gloss is linked to nothing.
    """
    region_types = {region.id: region.type for region in page.regions}
    lines = {line.id: line for line in page.lines}

    def kind(line: Line) -> tuple[Role, str | None]:
        role = role_of(line.type, region_types.get(line.region or "", ""))
        return role, line.id if role == "gloss" else line.region

    def split(stream: Stream) -> Iterator[Stream]:
        kinds = {line: kind(lines[line]) for line in stream.lines}
        for end in (stream.lines[0], stream.lines[-1]):
            if re.fullmatch(r"\W*\d{1,4}[rv]?\W*", lines[end].text):
                kinds[end] = ("furniture", None)
        if main := [line for line in kinds if kinds[line][0] == "main"]:
            yield Stream(stream.role, tuple(map(Step, main)))
        for (role, _), aside in groupby((line for line in kinds if kinds[line][0] != "main"), kinds.__getitem__):
            yield Stream(role, tuple(map(Step, aside)))

    streams = [part for stream in order.streams if stream.steps for part in split(stream)]
    return replace(order, streams=tuple(sorted(streams, key=lambda stream: stream.role != "main")))


def order_blind(method: Callable[[Page], Order], page: Page) -> Order:
    """Run a method on a copy of the page whose lines and regions are shuffled, under ids that say nothing."""
    rng = random.Random(0)
    lines, regions = (rng.sample(page.lines, len(page.lines)), rng.sample(page.regions, len(page.regions)))
    region_ids: dict[str | None, str] = {region.id: f"r{n}" for n, region in enumerate(regions)}
    line_ids = {f"l{n}": line.id for n, line in enumerate(lines)}
    found = method(
        replace(
            page,
            lines=[
                replace(line, id=new, region=region_ids.get(line.region))
                for new, line in zip(line_ids, lines, strict=True)
            ],
            regions=[replace(region, id=region_ids[region.id]) for region in regions],
        )
    )
    return found.renamed(line_ids)


def lines_sorted_at_once(page: Page) -> int:
    """Kraken sorts the lines of each region, and then the regions together with the lines outside them."""
    sizes = Counter(line.region for line in page.lines)
    return max([sizes.pop(None, 0) + len(sizes), *sizes.values()])


@dataclass
class Evaluation:
    """The scores of several methods on the same corrected pages, by method and file.

    Kraken's own order is the method "kraken". It is told the writing direction, which it cannot detect, and is not
    run on pages where it would sort more than `kraken_max_lines` lines at once. At 0 it is left out.
    """

    settings: Sequence[Settings]
    kraken_max_lines: int = 0
    corrected: bool = False
    scores: dict[str, dict[str, Score]] = field(init=False)
    undecided: int = field(default=0, init=False)
    """Pages in our own order, of which nobody has decided a link."""
    without_links: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._orderers = {settings.method: Orderer(settings) for settings in self.settings}
        for orderer in self._orderers.values():
            orderer.check()
        self.scores = {method: {} for method in [*self._orderers, *["kraken"] * bool(self.kraken_max_lines)]}

    def add(self, file: Path, context: Sequence[Sequence[str]] = ()) -> None:
        """Score a file's pages. On InputError the page counts for no method."""
        pages = load_truth(file, self.corrected)
        for number, (page, truth) in enumerate(pages, 1):
            if not score(truth, truth).links:
                self.undecided += isinstance(truth, DecidedLinks)
                self.without_links += not isinstance(truth, DecidedLinks)
                continue
            with formats.naming(str(file)):
                found = dict(self._orders(page, context))
            for method, order in found.items():
                self.scores[method][str(file) if len(pages) == 1 else f"{file}#{number}"] = score(truth, order)

    def _orders(self, page: Page, context: Sequence[Sequence[str]]) -> Iterator[tuple[str, Order]]:
        direction: Direction | None = None
        for method, orderer in self._orderers.items():
            order = order_blind(partial(orderer.order, context=context), page)
            direction = order.direction
            yield method, order
        if lines_sorted_at_once(page) <= self.kraken_max_lines:
            from kraken_readorder.kraken_baseline import kraken_order

            yield "kraken", order_blind(partial(kraken_order, direction=direction), page)

    def worst(self, method: str, count: int) -> list[tuple[str, Score]]:
        """The pages with most links missed."""
        wrong = [(name, page) for name, page in self.scores[method].items() if page.missed]
        return sorted(wrong, key=lambda pair: (-len(pair[1].missed), pair[1].links))[:count]
