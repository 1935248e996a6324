"""Measure a found order against a corrected one."""

from __future__ import annotations

import os
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import mean

from kraken_readorder.page import Line, Order, Page, Role, Step, Stream

_TYPE_ROLES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("furniture", re.compile("number|running|^header$|^footer$|catch|quire|signature.?mark|drop.?cap|stamp|artefact")),
    ("gloss", re.compile("interlin")),
    ("note", re.compile("margin|note")),
)
"""Words of PAGE's region types and of SegmOnto's zones and lines. The first match decides."""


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
    from kraken_readorder import formats

    document = formats.load(path)
    return [(page, true_streams(page, order)) for page, order in zip(document.pages(), document.orders())]


def true_streams(page: Page, order: Order) -> Order:
    """What an order says for certain, as streams.

    Most tools save one flat order, in which a note or a page number had to be put somewhere. That place is a
    convention and not a link. So where types tell them, the main text runs on past them, a note is a stream of its
    own, and an interlinear gloss is linked to nothing. An order of ours has its roles already, and stands.
    """
    if order.method:
        return order
    region_types = {region.id: region.type for region in page.regions}
    lines = {line.id: line for line in page.lines}

    def kind(line: Line) -> tuple[Role, str | None]:
        types = (line.type.lower(), region_types.get(line.region or "", "").lower())
        role: Role = next((role for role, words in _TYPE_ROLES if any(map(words.search, types))), "main")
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
            lines=[replace(line, id=new, region=region_ids.get(line.region)) for new, line in zip(line_ids, lines)],
            regions=[replace(region, id=region_ids[region.id]) for region in regions],
        )
    )

    def named(step: Step) -> Step:
        return replace(step, line=line_ids[step.line], runner_up=step.runner_up and line_ids[step.runner_up])

    return replace(found, streams=tuple(Stream(s.role, tuple(map(named, s.steps))) for s in found.streams))
