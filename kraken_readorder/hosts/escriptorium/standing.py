"""Tell who made the order that a page has now, and learn what a person decided.

eScriptorium keeps no history of the order. But its editor sorts by itself only after a line is drawn, deleted, merged
or moved to another block, so any other change of order is a person's, even one that ends in the geometric order.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from enum import Enum, auto

from kraken_readorder.formats import recovering
from kraken_readorder.hosts.escriptorium.edit import homes_of
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot
from kraken_readorder.page import Decisions, Order


class Standing(Enum):
    UNORDERED = auto()
    """In eScriptorium's own order, or where an interrupted write left it, with no order of ours to go by."""
    FOREIGN = auto()
    """In an order that a person or an imported file gave it, with no order of ours to go by."""
    KEPT = auto()
    """As recorded, but for lines that were deleted, drawn or merged."""
    SORTED = auto()
    """Sorted by the editor after its lines were edited."""
    REARRANGED = auto()
    """Changed by a person since it was recorded."""


def standing_of(snapshot: Snapshot, last: Record | None, is_geometric: Callable[[Snapshot], bool]) -> Standing:
    if last and last.state == "pending":
        before, after = last.before.numbers, last.after.numbers
        if all(line.order in (before.get(line.pk), after.get(line.pk)) for line in snapshot.lines):
            return Standing.UNORDERED
    elif last and describes(last, snapshot):
        if is_kept(last, snapshot):
            return Standing.KEPT
        return Standing.SORTED if lines_edited(last, snapshot) and is_geometric(snapshot) else Standing.REARRANGED
    return Standing.UNORDERED if is_geometric(snapshot) else Standing.FOREIGN


def describes(record: Record, snapshot: Snapshot) -> bool:
    """Whether the record knows at least half the lines. It does not once the page has been segmented anew."""
    known = sum(pk in record.after.numbers for pk in snapshot.sequence)
    return 2 * known >= len(snapshot.lines) > 0


def unplaced(record: Record, snapshot: Snapshot) -> list[int]:
    """The new lines that eScriptorium has placed: a drawn one at the end, a merged one near the lines it replaces."""
    sequence, known = snapshot.sequence, record.after.numbers
    if known.keys() - sequence:
        return [pk for pk in sequence if pk not in known]
    return sequence[max(place for place, pk in enumerate(sequence) if pk in known) + 1 :]


def is_kept(record: Record, snapshot: Snapshot) -> bool:
    placed = set(snapshot.sequence).difference(unplaced(record, snapshot))
    return [pk for pk in record.after.numbers if pk in placed] == [pk for pk in snapshot.sequence if pk in placed]


def lines_edited(record: Record, snapshot: Snapshot) -> bool:
    """Whether a line has come, gone or changed its block since the record."""
    if record.homes is None:
        return record.after.numbers.keys() != set(snapshot.sequence)
    return record.homes != homes_of(snapshot)


def as_it_stands(record: Record, snapshot: Snapshot, without: Collection[int] = ()) -> Record:
    """The record with the page's present order, cut into its streams, and what a person decided by changing it."""
    lines = [str(pk) for pk in snapshot.sequence if pk not in without]
    order = record.order.resequenced(recovering.recut(record.order, lines))
    review = record.review.within(set(lines))
    if is_kept(record, snapshot):
        return replace(record, order=order, review=review)
    review = review.adding(recovering.changes(record.order, order) or Decisions(), "editor")
    return replace(record, order=order, review=replace(review, arranged=True), provisional=())


def with_new_lines(held: Order, solved: Order, new: Collection[str]) -> recovering.Streams:
    """The streams of `held` for the lines of `solved`. A `new` line joins the line that it follows in `solved`.

    At the head of a stream it goes before its successor, and a stream of new lines alone comes last.
    """
    stretches: dict[str, list[str]] = {}
    added: recovering.Streams = []
    for stream in solved.streams:
        host = next((line for line in stream.lines if line not in new), None)
        if host is None:
            added.append((stream.role, stream.lines))
            continue
        for line in stream.lines:
            host = host if line in new else line
            stretches.setdefault(host, []).append(line)
    return [(s.role, [line for host in s.lines for line in stretches.get(host, ())]) for s in held.streams] + added
