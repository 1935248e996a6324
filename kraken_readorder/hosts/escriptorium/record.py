"""What one run did to one page. The server keeps it in a table and the client in its journal, as the same JSON."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any, Literal

from kraken_readorder.errors import InputError
from kraken_readorder.formats.split import links
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot
from kraken_readorder.page import Order, Step, Stream

VERSION = 1

State = Literal["done", "pending", "undone"]
"""A record is pending while the client writes, which the server does not do atomically."""


@dataclass(frozen=True)
class Piece:
    """A block that we made. `id` is its external id, and `origins` gives the block that each of its lines came from."""

    id: str
    box: list[list[int]]
    typology: int | None
    origins: dict[int, int | None]


@dataclass(frozen=True)
class Arrangement:
    """All that we ever change on a page: `Line.order` by line, listed in reading order, and our own blocks."""

    numbers: dict[int, int]
    pieces: list[Piece]


@dataclass(frozen=True)
class Record:
    run: str
    before: Arrangement
    after: Arrangement
    order: Order
    state: State = "done"

    def stands_in(self, snapshot: Snapshot) -> bool:
        """Whether the page is in this run's order, less any deleted lines, or where an interrupted write left it."""
        if self.state == "pending":
            before, after = self.before.numbers, self.after.numbers
            return all(line.order in (before.get(line.pk), after.get(line.pk)) for line in snapshot.lines)
        present = set(snapshot.sequence)
        return [pk for pk in self.after.numbers if pk in present] == snapshot.sequence

    def streams_in(self, snapshot: Snapshot) -> Order:
        """The page's present order, cut into this run's streams. A line that a person moved joins its predecessor."""
        lines = [str(pk) for pk in snapshot.sequence]
        place = {line: index for index, line in enumerate(lines)}
        found = [(stream, sorted(place[x] for x in stream.lines if x in place)) for stream in self.order.streams]
        found = sorted((item for item in found if item[1]), key=lambda item: item[1][len(item[1]) // 2])
        if not found:
            return replace(self.order, streams=(Stream("main", tuple(map(Step, lines))),) if lines else ())
        ranks = _rising({index: rank for rank, (_, places) in enumerate(found) for index in places}, len(lines))
        ours = {(line, following): step for line, (step, following) in links(self.order).items()}
        streams = []
        for rank, group in groupby(lines, key=lambda line: ranks[place[line]]):
            members = list(group)
            steps = (ours.get(link) or Step(link[0]) for link in zip(members, [*members[1:], None]))
            streams.append(Stream(found[rank][0].role, tuple(steps)))
        return replace(self.order, streams=tuple(streams))

    def to_json(self) -> dict[str, Any]:
        """Tables are lists of pairs, since JSON keeps neither whole-number keys nor their order."""

        def arrangement(item: Arrangement) -> dict[str, Any]:
            pieces = [{**vars(piece), "origins": list(piece.origins.items())} for piece in item.pieces]
            return {"numbers": list(item.numbers.items()), "pieces": pieces}

        before, after = arrangement(self.before), arrangement(self.after)
        return {"version": VERSION, "before": before, "after": after, "order": asdict(self.order)}

    @classmethod
    def from_json(cls, run: str, state: State, data: dict[str, Any]) -> Record:
        if data["version"] != VERSION:
            raise InputError(f"run {run} was recorded in format {data['version']}: upgrade kraken_readorder")

        def arrangement(item: dict[str, Any]) -> Arrangement:
            pieces = [Piece(**{**piece, "origins": dict(piece["origins"])}) for piece in item["pieces"]]
            return Arrangement(dict(item["numbers"]), pieces)

        before, after = arrangement(data["before"]), arrangement(data["after"])
        streams = tuple(
            Stream(stream["role"], tuple(Step(**step) for step in stream["steps"]))
            for stream in data["order"]["streams"]
        )
        return cls(run, before, after, Order(**{**data["order"], "streams": streams}), state)


def _rising(known: dict[int, int], length: int) -> list[int]:
    """A rank for each place that never falls, and keeps as many of the known ranks as it can."""
    tails: list[int] = []
    depth = {}
    for place in sorted(known):
        depth[place] = bisect_right(tails, known[place])
        tails[depth[place] : depth[place] + 1] = [known[place]]
    kept: dict[int, int] = {}
    for place in reversed(depth):
        if depth[place] == len(tails) - 1 - len(kept):
            kept[place] = known[place]
    ranks = [min(kept.values())]
    for place in range(length):
        ranks.append(kept.get(place, ranks[-1]))
    return ranks[1:]
