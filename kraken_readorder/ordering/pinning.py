"""Hold a person's pins so that each changes only what it must.

Pins are taken in the sequence in which they were made. One that the order already has changes nothing. One that ties
the text to a note, a number or a drop capital inserts that into the text. Any other is also heard by the network.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from kraken_readorder.decisions import successors
from kraken_readorder.errors import InputError
from kraken_readorder.page import Decisions, Order, Pins, Stream
from kraken_readorder.pins import check_pins

MOST_SINGLE_STEPS = 12
"""After solving a page so many times, the pins that still do not hold are taken together."""
Solve = Callable[[Pins, Pins], list[Stream]]
"""From the pins that must hold, and those that the network hears, to the page's streams."""


def _insertion(streams: Sequence[Stream], line: str, pinned: str | None, initials: set[str]) -> Pins:
    """The links that close the text again where a pin leads out of it or into it; none for any other pin."""
    asides = {line: p.lines for s in streams if s.role != "main" for p in s.passages for line in p.lines}
    asides |= {initial: (initial,) for initial in initials}
    following = successors(Order(tuple(streams)))
    before = {after: line for line, after in following.items()}
    if pinned is None or (line in asides) == (pinned in asides):
        return {}
    if pinned in asides:
        resumes = following[line]
        return {asides[pinned][-1]: resumes} if resumes else {}
    return {before[pinned]: asides[line][0]} if pinned in before else {}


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


def hold_pins(pins: Pins, solve: Solve, initials: set[str]) -> list[Stream]:
    """Streams that have every pin. `initials` are the lines taken for drop capitals."""
    sequence, streams = list(pins.items()), solve({}, {})
    heard: dict[str, str | None] = {}
    implied: dict[str, str | None] = {}
    reached = 0
    for step in range(len(pins)):
        following = successors(Order(tuple(streams)))
        broken = [n for n, (line, after) in enumerate(sequence) if n >= reached and following[line] != after]
        if not broken:
            break
        for n in broken[: 1 if step < MOST_SINGLE_STEPS else None]:
            insertion, reached = _insertion(streams, *sequence[n], initials), n + 1
            implied |= insertion
            heard |= {} if insertion else dict([sequence[n]])
        streams = solve(_with_fitting(dict(sequence[:reached]), implied), heard)
    return streams
