"""Hold a person's pins so that each changes only what it must.

Pins are taken in the sequence in which they were made. One that the order already has changes nothing. One that ties
the text to a note, a number or a drop capital inserts that into the text. Any other is also heard by the network.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from kraken_readorder.decisions import successors
from kraken_readorder.errors import InputError
from kraken_readorder.ordering.streams import Reading
from kraken_readorder.page import Decisions, Order, Pins, Stream
from kraken_readorder.pins import check_pins

MOST_SINGLE_STEPS = 12
"""After solving a page so many times, the pins that still do not hold are taken together."""
Pin = tuple[str, str | None]
Solve = Callable[[Pins, Pins], Reading]
"""From the pins that must hold, and those that the network hears, to the page's streams."""


def _insertions(streams: Sequence[Stream], pins: Iterable[Pin], initials: set[str]) -> Iterator[Pins]:
    """For each pin, the links that close the text again where it leads out of the text or into it; else none."""
    asides = {line: p.lines for s in streams if s.role != "main" for p in s.passages for line in p.lines}
    asides |= {initial: (initial,) for initial in initials}
    following = successors(Order(tuple(streams)))
    before = {after: line for line, after in following.items()}
    for line, pinned in pins:
        if pinned is None or (line in asides) == (pinned in asides):
            yield {}
        elif pinned in asides:
            yield {asides[pinned][-1]: following[line]} if following[line] else {}
        else:
            yield {before[pinned]: asides[line][0]} if pinned in before else {}


def _with_fitting(pins: Pins, implied: Pins) -> Pins:
    """The pins, and those of the implied links that do not contradict them."""
    held = dict(pins)
    for line, after in implied.items():
        try:
            check_pins(wider := {line: after, **held})
        except InputError:
            continue
        held = wider
    return held


def with_roles_along_pins(decisions: Decisions) -> Decisions:
    """Lines that are pinned together have one role: the last that a person gave to any of them."""
    roles = dict(decisions.roles)
    for line in decisions.pins.keys() - set(decisions.pins.values()) if roles else ():
        chain = [line]
        while (after := decisions.pins.get(chain[-1])) is not None:
            chain.append(after)
        if given := [role for named, role in decisions.roles.items() if named in chain]:
            roles |= dict.fromkeys(chain, given[-1])
    return replace(decisions, roles=roles)


def hold_pins(pins: Pins, solve: Solve, initials: set[str]) -> Reading:
    """Streams that have every pin. `initials` are the lines taken for drop capitals."""
    sequence, reading = list(pins.items()), solve({}, {})
    heard: dict[str, str | None] = {}
    implied: dict[str, str | None] = {}
    reached = 0
    for step in range(len(pins)):
        following = successors(Order(tuple(reading.streams)))
        broken = [n for n, (line, after) in enumerate(sequence) if n >= reached and following[line] != after]
        if not broken:
            break
        broken = broken[: 1 if step < MOST_SINGLE_STEPS else None]
        taken, reached = [sequence[n] for n in broken], broken[-1] + 1
        for pin, insertion in zip(taken, _insertions(reading.streams, taken, initials), strict=True):
            implied |= insertion
            heard |= {} if insertion else dict([pin])
        reading = solve(_with_fitting(dict(sequence[:reached]), implied), heard)
    return reading
