"""The one rule for replacing a page file: only where nothing of a person's would be lost."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from kraken_readorder import formats
from kraken_readorder.atomic import ABSENT, token_of, write_atomic
from kraken_readorder.errors import InputError, OutputError
from kraken_readorder.formats import archives, source


@dataclass
class Target:
    """A place to write a page, with what it held when we looked. `data` is None where there was no file."""

    path: str | os.PathLike[str]
    data: bytes | None

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Self:
        with formats.naming(os.fspath(path)):
            return cls(path, source.read_bytes(path) if archives.is_file(path) else None)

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

    def objection(self, new: formats.Document, vouched: bool = False) -> str | None:
        """Why the file must stay, rather than make way for `new` in any order. Decisions are the caller's to hold.

        `vouched`: a receipt shows it to be just what a release that wrote no proof made of another file.
        """
        old = self.document
        if self.data is None or self.is_damaged:
            return None
        if old is None:
            return "is no page that can be read, as if it was edited since it was written"
        if not old.has_record():
            return "is not an output of ours, and may be someone's own page"
        if vouched or not (old.may_hold_edits() or old.is_original()):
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
