"""The corrections file: links that a reviewer pinned, page by page.

    {"format": "kraken-readorder corrections", "version": 1,
     "pages": {"book/0001.xml": {"line_7": "line_31", "line_40": null}}}

A line maps to the line that must follow it, or to null where its stream must end.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from kraken_readorder.errors import InputError, SettingsError
from kraken_readorder.page import Pins
from kraken_readorder.pins import check_pins

FORMAT = "kraken-readorder corrections"
VERSION = 1
MAX_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Corrections:
    """Pins by page name: the POSIX path of a file relative to the folder that was given, or its bare name."""

    pages: Mapping[str, Pins] = field(default_factory=dict)
    conflicts: Mapping[str, str] = field(default_factory=dict)
    """What to say of each page on which two files contradict each other."""

    def pins_for(self, name: str) -> Pins:
        """InputError where two files contradict each other."""
        if name in self.conflicts:
            raise InputError(self.conflicts[name])
        return self.pages.get(name, {})

    def unmatched(self, names: Iterable[str]) -> list[str]:
        """The corrected pages that are not among `names`, whose pins would have no effect."""
        return sorted(self.pages.keys() - set(names))


def load(*paths: str | os.PathLike[str]) -> Corrections:
    """Read corrections files as one. SettingsError names a file that is broken or contradicts itself."""
    pages: dict[str, dict[str, str | None]] = {}
    files: dict[str, list[str]] = {}
    conflicts: dict[str, str] = {}
    for path in paths:
        try:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
            for name, pins in _parse(data).items():
                _add({}, pins, name)
                files.setdefault(name, []).append(os.fspath(path))
                try:
                    _add(pages.setdefault(name, {}), pins, name)
                except ValueError as error:
                    conflicts.setdefault(name, f"{' and '.join(files[name])} contradict each other on {error}")
        except OSError as error:
            raise SettingsError(f"{path}: cannot read the corrections: {error.strerror}") from error
        except ValueError as error:
            raise SettingsError(f"{path}: {error}") from error
    return Corrections(pages, conflicts)


def _parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise ValueError(f"a corrections file may hold at most {MAX_BYTES // 2**20} MiB")
    try:
        content = json.loads(data, object_pairs_hook=_without_contradictions, parse_int=float)
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"not a corrections file: broken JSON ({error})") from error
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'not a corrections file: "format" is not "{FORMAT}"')
    if content.get("version") != VERSION:
        raise ValueError(f'"version" is not {VERSION}, the only version of corrections that this release reads')
    if not isinstance(content.get("pages"), dict):
        raise ValueError('"pages" must map page names to their pins')
    return content["pages"]


def _without_contradictions(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers let the last of two equal keys win, which would drop a correction in silence."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            raise ValueError(f"{key!r:.200} is given twice, with different values")
    return members


def _add(held: dict[str, str | None], pins: Any, name: str) -> None:
    """Add a page's pins to those already held for it. Together they must form chains."""
    where = f"page {name!r:.200}"
    if not isinstance(pins, dict) or not all(isinstance(after, str | None) for after in pins.values()):
        raise ValueError(f"{where}: each line id must map to the id of the next line, or to null")
    for line, after in pins.items():
        if held.setdefault(line, after) != after:
            raise ValueError(f"{where}: line {line!r:.200} is pinned differently")
    try:
        check_pins(held)
    except InputError as error:
        raise ValueError(f"{where}: {error}") from error
