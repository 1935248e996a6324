"""What one run did to one page. The server keeps it in a table and the client in its journal, as the same JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, Self

import msgspec

from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError
from kraken_readorder.formats.stored import Positions, StoredPage
from kraken_readorder.page import Order, Step, Stream

VERSION = 2
_ID = attrgetter("id")

State = Literal["done", "pending", "undone"]
"""A record is pending while the client writes, which the server does not do atomically."""

Homes = Mapping[int, int | str | None]
"""Each line's block: one of ours by its external id, any other by its key."""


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

    @classmethod
    def of(cls, order: Order, pieces: list[Piece]) -> Self:
        return cls({int(line): number for number, line in enumerate(order.lines)}, pieces)


@dataclass(frozen=True)
class Record:
    """`order` and `review` name lines by their keys. Version 1 has nothing from `review` on."""

    run: str
    before: Arrangement
    after: Arrangement
    order: Order
    state: State = "done"
    review: Review = field(default_factory=Review)
    """What a person decided by dragging lines."""
    homes: Homes | None = None
    layer: int | None = None
    anchored_texts: Mapping[str, str] = field(default_factory=dict)
    """The text that each anchor's offsets count in, by line."""
    provisional: Sequence[str] = ()
    """Lines that were just drawn, and placed by layout until the edits pause."""

    @property
    def changed_page(self) -> bool:
        """Whether there is anything to undo."""
        before, after = self.before, self.after
        common = before.numbers.keys() & after.numbers.keys()
        moved = [pk for pk in before.numbers if pk in common] != [pk for pk in after.numbers if pk in common]
        return moved or sorted(before.pieces, key=_ID) != sorted(after.pieces, key=_ID)

    def to_json(self) -> dict[str, Any]:
        """Tables are lists of pairs, since JSON keeps neither whole-number keys nor their order."""

        def arrangement(item: Arrangement) -> dict[str, Any]:
            pieces = [{**vars(piece), "origins": list(piece.origins.items())} for piece in item.pieces]
            return {"numbers": list(item.numbers.items()), "pieces": pieces}

        return {
            "version": VERSION,
            "before": arrangement(self.before),
            "after": arrangement(self.after),
            "page": msgspec.to_builtins(_positions(self.after).store(self.order, self.review)),
            "homes": None if self.homes is None else list(self.homes.items()),
            "layer": self.layer,
            "anchored_texts": dict(self.anchored_texts),
            "provisional": list(self.provisional),
        }

    @classmethod
    def from_json(cls, run: str, state: State, data: dict[str, Any]) -> Self:
        if data["version"] not in (1, VERSION):
            raise InputError(f"run {run} was recorded in format {data['version']}: upgrade kraken_readorder")

        def arrangement(item: dict[str, Any]) -> Arrangement:
            pieces = [Piece(**{**piece, "origins": dict(piece["origins"])}) for piece in item["pieces"]]
            return Arrangement(dict(item["numbers"]), pieces)

        before, after = arrangement(data["before"]), arrangement(data["after"])
        if data["version"] == 1:
            return cls(run, before, after, _order_of_version_1(data["order"]), state)
        order, review = _positions(after).load(msgspec.convert(data["page"], StoredPage))
        homes = None if data["homes"] is None else dict(data["homes"])
        rest = data["layer"], data["anchored_texts"], tuple(data["provisional"])
        return cls(run, before, after, order, state, review, homes, *rest)


def _positions(arrangement: Arrangement) -> Positions:
    return Positions(list(map(str, arrangement.numbers)))


def _order_of_version_1(data: dict[str, Any]) -> Order:
    streams = (Stream(stream["role"], tuple(Step(**step) for step in stream["steps"])) for stream in data["streams"])
    return Order(**{**data, "streams": tuple(streams)})
