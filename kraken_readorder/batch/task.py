"""One file of a run, and where it goes."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple


class Task(NamedTuple):
    """Its paths are kept in parts, since the tasks of a tree share their folders. Either folder may be a zip."""

    source_folder: Path
    name: str
    target_folder: Path
    target_name: str

    @property
    def source(self) -> Path:
        return self.source_folder / self.name

    @property
    def target(self) -> Path:
        return self.target_folder / self.target_name


def staging_folder(archive: Path) -> Path:
    """Where the members of a zip wait until it is written."""
    return archive.with_name(f".{archive.name}.parts")
