"""The check that a person's pins can all hold at once."""

from __future__ import annotations

from kraken_readorder.errors import InputError
from kraken_readorder.page import Pins


def check_pins(pins: Pins) -> None:
    """Raise InputError unless the pins form chains: no two lead to one line, and none loops back."""
    before: dict[str, str] = {}
    for line, after in pins.items():
        if after is not None and before.setdefault(after, line) != line:
            raise InputError(f"two lines lead to {after!r:.200}: {before[after]!r:.200} and {line!r:.200}")
    unreached = dict(pins)
    for line in pins.keys() - before.keys():
        while (after := unreached.pop(line, None)) is not None:
            line = after
    if unreached:
        raise InputError(f"the pins loop back to the line {min(unreached)!r:.200}")
