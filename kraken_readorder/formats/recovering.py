"""Find our streams again in lines that a person has added, deleted or moved, and tell what they decided. No XML."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby

from kraken_readorder.decisions import successors
from kraken_readorder.page import Decisions, Order, Role

Streams = list[tuple[Role, list[str]]]


def recut(ours: Order, lines: Sequence[str]) -> Streams:
    """One flat sequence, cut into our streams. A line that was moved or added joins the stream of its predecessor."""
    place = {line: index for index, line in enumerate(lines)}
    found = [(stream, sorted(place[line] for line in stream.lines if line in place)) for stream in ours.streams]
    found = sorted((item for item in found if item[1]), key=lambda item: item[1][len(item[1]) // 2])
    if not found:
        return [("main", list(lines))]
    ranks = _rising({index: rank for rank, (_, places) in enumerate(found) for index in places}, len(lines))
    return [(found[rank][0].role, list(run)) for rank, run in groupby(lines, lambda line: ranks[place[line]])]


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


def with_additions(ours: Order, lines: Sequence[str]) -> Streams:
    """Our streams without the deleted lines, and with each added line after the one that precedes it in `lines`."""
    recorded = set(ours.lines)
    first = next((line for line in lines if line in recorded), None)
    if first is None:
        return [("main", list(lines))]
    stretch: dict[str, list[str]] = {}
    for line in lines:
        first = line if line in recorded else first
        stretch.setdefault(first, []).append(line)
    return [(s.role, [line for place in s.lines for line in stretch.pop(place, ())]) for s in ours.streams]


def changes(ours: Order, theirs: Order) -> Decisions | None:
    """What a person decided by turning our order into theirs, or None if they only added or deleted lines.

    Moving whole streams changes the order and decides no link.
    """
    common = set(ours.lines) & set(theirs.lines)
    then, now = (
        order.resequenced((stream.role, [x for x in stream.lines if x in common]) for stream in order.streams)
        for order in (ours, theirs)
    )
    before, after, standing = successors(then), successors(now), successors(theirs)
    pins = {line: standing[line] for line in now.lines if before[line] != after[line]}
    role_before = {line: stream.role for stream in then.streams for line in stream.lines}
    roles = {line: stream.role for stream in now.streams for line in stream.lines if role_before[line] != stream.role}
    return Decisions(pins, roles) if pins or roles or then.lines != now.lines else None
