"""The administrator's settings and the scholar's tags."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from django.conf import settings

from kraken_readorder.errors import SettingsError
from kraken_readorder.orderer import Orderer
from kraken_readorder.settings import Settings


@dataclass(frozen=True)
class Wishes:
    overwrite: bool
    split_blocks: bool


def wishes(document: Any) -> Wishes | None:
    """What the tags of a document and its project ask for; None unless they opt in."""
    tag = getattr(settings, "READORDER_TAG", "reading-order").casefold()
    names = {item.name.strip().casefold() for item in (*document.tags.all(), *document.project.tags.all())}
    overwrite, split_blocks = f"{tag}-overwrite" in names, f"{tag}-split" in names
    return Wishes(overwrite, split_blocks) if tag in names or overwrite or split_blocks else None


def queue() -> str:
    return getattr(settings, "READORDER_QUEUE", "readorder")


def pause() -> float:
    """Seconds without an edit to a page's lines, after which it is ordered again."""
    return getattr(settings, "READORDER_PAUSE", 20)


def orderer(**overrides: Any) -> Orderer:
    """The process's one Orderer for READORDER_SETTINGS, so that a worker loads its model once."""
    chosen = {**getattr(settings, "READORDER_SETTINGS", {}), **overrides}
    known = [field.name for field in fields(Settings)]
    for name in chosen.keys() - known:
        raise SettingsError(f"READORDER_SETTINGS has no {name!r}: choose from {', '.join(known)}")
    return _orderer(Settings(**chosen))


_orderer = lru_cache(maxsize=1)(Orderer)
