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
from kraken_readorder.orderer import Orderer
from kraken_readorder.ordering.cues import type_cues
from kraken_readorder.page import Direction, Line, Order, Page, Role, Step, Stream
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


def score(truth: Order, found: Order) -> Score:
    """Compare two orders of the same lines.

    A true link is recovered if `found` has it, read stream after stream. The truth's furniture may stand anywhere.
    Overlap is the Jaccard index of each true main stream with the found stream most like it.
    """
    scored = [stream for stream in truth.streams if stream.role != "furniture"]
    counted = {line for stream in scored for line in stream.lines}
    streams = [[line for line in stream.lines if line in counted] for stream in found.streams]
    found_links = set(pairwise(line for stream in streams for line in stream))
    links = [link for stream in scored for link in pairwise(stream.lines)]
    found_sets = [set(stream) for stream in streams]
    overlaps = [
        max((len(main & other) / len(main | other) for other in found_sets), default=0.0)
        for main in (set(stream.lines) for stream in scored if stream.role == "main" and stream.steps)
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


def load_truth(path: str | os.PathLike[str]) -> list[tuple[Page, Order]]:
    """Each page of a corrected PAGE or ALTO file, with its true order. Its lines are not shuffled."""
    document = formats.load(path)
    return [(page, true_streams(page, order)) for page, order in zip(document.pages(), document.orders())]


def true_streams(page: Page, order: Order) -> Order:
    """What an order says for certain, as streams.

    Most tools save one flat order, in which a note or a page number had to be put somewhere. That place is a
    convention and not a link. So where types tell them, the main text runs on past them, a note or table cell is a
    stream of its own, and an interlinear gloss is linked to nothing. An unchanged stream of ours stands as it is.
    """
    region_types = {region.id: region.type for region in page.regions}
    lines = {line.id: line for line in page.lines}

    def kind(line: Line) -> tuple[Role, str | None]:
        role = _role(line.type, region_types.get(line.region or "", ""))
        return role, line.id if role == "gloss" else line.region

    def split(stream: Stream) -> Iterator[Stream]:
        if all(step.confidence is not None for step in stream.steps):
            yield stream
            return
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


def _role(line_type: str, region_type: str) -> Role:
    """A region of main text overrules a line's type of note: an inline commentary is read where it stands."""
    of_line, of_region = type_cues(line_type), type_cues(region_type)
    _, margin, footnote, _, furniture, drop_capital, table, interlinear = map(any, zip(of_line, of_region))
    region_is_main, region_is_margin, *_ = of_region
    if furniture or drop_capital:
        return "furniture"
    if interlinear:
        return "gloss"
    return "note" if footnote or table or region_is_margin or (margin and not region_is_main) else "main"


def order_blind(method: Callable[[Page], Order], page: Page) -> Order:
    """Run a method on a copy of the page whose lines and regions are shuffled, under ids that say nothing."""
    rng = random.Random(0)
    lines, regions = (rng.sample(page.lines, len(page.lines)), rng.sample(page.regions, len(page.regions)))
    region_ids: dict[str | None, str] = {region.id: f"r{n}" for n, region in enumerate(regions)}
    line_ids = {f"l{n}": line.id for n, line in enumerate(lines)}
    found = method(
        replace(
            page,
            lines=[replace(line, id=new, region=region_ids.get(line.region)) for new, line in zip(line_ids, lines)],
            regions=[replace(region, id=region_ids[region.id]) for region in regions],
        )
    )

    def named(step: Step) -> Step:
        return replace(step, line=line_ids[step.line], runner_up=step.runner_up and line_ids[step.runner_up])

    return replace(found, streams=tuple(Stream(s.role, tuple(map(named, s.steps))) for s in found.streams))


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
    scores: dict[str, dict[str, Score]] = field(init=False)
    without_links: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._orderers = {settings.method: Orderer(settings) for settings in self.settings}
        for orderer in self._orderers.values():
            orderer.check()
        self.scores = {method: {} for method in [*self._orderers, *["kraken"] * bool(self.kraken_max_lines)]}

    def add(self, file: Path) -> None:
        """Score a file's pages. On InputError the page counts for no method."""
        pages = load_truth(file)
        for number, (page, truth) in enumerate(pages, 1):
            if not score(truth, truth).links:
                self.without_links += 1
                continue
            with formats.naming(str(file)):
                found = dict(self._orders(page))
            for method, order in found.items():
                self.scores[method][str(file) if len(pages) == 1 else f"{file}#{number}"] = score(truth, order)

    def _orders(self, page: Page) -> Iterator[tuple[str, Order]]:
        direction: Direction | None = None
        for method, orderer in self._orderers.items():
            order = order_blind(orderer.order, page)
            direction = order.direction
            yield method, order
        if lines_sorted_at_once(page) <= self.kraken_max_lines:
            from kraken_readorder.hosts.kraken.native import kraken_order

            yield "kraken", order_blind(partial(kraken_order, direction=direction), page)

    def worst(self, method: str, count: int) -> list[tuple[str, Score]]:
        """The pages with most links missed."""
        wrong = [(name, page) for name, page in self.scores[method].items() if page.missed]
        return sorted(wrong, key=lambda pair: (-len(pair[1].missed), pair[1].links))[:count]
