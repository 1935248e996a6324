"""The one rule for replacing a page file: only where nothing of a person's would be lost."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from kraken_readorder import formats
from kraken_readorder.atomic import ABSENT, token_of, write_atomic
from kraken_readorder.errors import InputError, OutputError
from kraken_readorder.formats import archives, source

SPARES = ".replaced"
"""The folder, beside a page, for the bytes that it had if they were replaced although they might hold an edit."""


@dataclass
class Target:
    """A place to write a page, with what it held when we looked. `data` is None where there was no file."""

    path: str | os.PathLike[str]
    data: bytes | None
    vouched: bool = False
    """Whether a receipt shows it to be what a release that wrote no proof made of another file."""

    @classmethod
    def at(cls, path: str | os.PathLike[str], vouched: bool = False) -> Self:
        with formats.naming(os.fspath(path)):
            return cls(path, source.read_bytes(path) if archives.is_file(path) else None, vouched)

    @property
    def token(self) -> str:
        return ABSENT if self.data is None else token_of(self.data)

    @cached_property
    def document(self) -> formats.Document | None:
        try:
            return formats.parse(self.data, os.fspath(self.path)) if self.data else None
        except InputError:
            return None

    @property
    def is_damaged(self) -> bool:
        return self.data is not None and source.is_cut_off(self.data) and self.document is None

    @property
    def decision_count(self) -> int:
        return sum(map(len, self.document.reviews())) if self.document else 0

    def objection(self, new: formats.Document) -> str | None:
        """Why the file must stay, rather than make way for `new` in any order. Decisions are the caller's to hold."""
        return None if self.vouched or self.is_damaged else self._doubt(new)

    def spare(self, new: formats.Document) -> Path | None:
        """Where to keep a copy of a file that makes way for `new` although it may hold an edit.

        What is left of a cut-off file cannot be checked, and a receipt that vouches may be that of a run in place.
        """
        if not (self.data and (self.vouched or self.is_damaged) and self._doubt(new)):
            return None
        path = Path(self.path)
        return (archives.zip_above(path) or path).with_name(SPARES) / f"{path.stem}.{self.token[:8]}{path.suffix}"

    def _doubt(self, new: formats.Document) -> str | None:
        old = self.document
        if self.data is None:
            return None
        if old is None:
            return "is no page that can be read, as if it was edited since it was written"
        if not old.has_record():
            return "is not an output of ours, and may be someone's own page"
        if not (old.may_hold_edits() or old.is_original()):
            return None
        if old.unordered_digest() == new.unordered_digest():
            return None
        if old.is_original():
            return "is someone's own page that was ordered in place"
        return "was edited since it was written" if old.has_proof() else "differs from its input, perhaps by an edit"

    def refuse(self, objection: str, way_out: str = "--force replaces it") -> OutputError:
        return OutputError(f"{self.path}: {objection}, and is kept; {way_out}")

    def write(self, data: bytes) -> None:
        """ConflictError if the file has changed since we looked."""
        write_atomic(self.path, data, self.token)
