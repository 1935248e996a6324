"""The text around a page: that of the files before and after it in its folder."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kraken_readorder import formats
from kraken_readorder.atomic import token_of
from kraken_readorder.batch.inputs import natural_key
from kraken_readorder.errors import InputError, confined_to
from kraken_readorder.formats import archives
from kraken_readorder.page import CONTEXT_PAGES, pages_around
from kraken_readorder.settings import Settings

Neighbours = Callable[[Path], tuple[Path, ...]]


class PageText(NamedTuple):
    """The lines are sorted, so that a page is the same context before and after it is ordered."""

    lines: tuple[str, ...]
    digest: str


def uses_context(settings: Settings) -> bool:
    return settings.method == "semantic"


def neighbours_among(files: Iterable[Path]) -> Neighbours:
    """A function that gives the neighbours of any of these files, by the natural order of their names."""
    folders: dict[Path, list[str]] = defaultdict(list)
    for file in files:
        folders[file.parent].append(file.name)
    for names in folders.values():
        names.sort(key=natural_key)
    places = {folder: {name: n for n, name in enumerate(names)} for folder, names in folders.items()}

    def neighbours(file: Path) -> tuple[Path, ...]:
        names, place = folders[file.parent], places[file.parent][file.name]
        near = pages_around(names, place)
        return tuple(file.parent / name for name in near)

    return neighbours


def texts_of(files: Iterable[Path]) -> list[PageText]:
    """A file that cannot be read is left out. One that was read a moment ago, and is unchanged, is not read again."""
    return [text for file in files if (text := _text(os.path.abspath(file), _state(file)))]


def _state(file: Path) -> object:
    place = archives.zip_above(file) or file
    try:
        status = place.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(4 * CONTEXT_PAGES)
def _text(file: str, _state: object) -> PageText | None:
    try:
        with confined_to(file):
            lines = tuple(sorted(filter(None, formats.load(file).line_texts()))) if archives.is_file(file) else ()
    except InputError:
        return None
    return PageText(lines, token_of(json.dumps(lines).encode())) if lines else None
