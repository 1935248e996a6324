"""What ordering needs from eScriptorium, whether through its database or its API."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from kraken_readorder.hosts.escriptorium.annotations import Ends
from kraken_readorder.hosts.escriptorium.edit import Edit
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot


class Store(Protocol):
    """One document and our records of it. Pages ("parts") and layers go by primary key."""

    book: Book

    def parts(self) -> list[int]:
        """The pages, first to last."""

    def layers(self) -> dict[str, int]:
        """The transcription layers by name."""

    def read(self, part: int) -> Snapshot: ...

    def texts(self, part: int, layer: int) -> dict[int, str]: ...

    def annotations(self, part: int) -> list[Ends]:
        """The page's text annotations, in every layer."""

    def is_geometric(self, snapshot: Snapshot) -> bool:
        """Whether eScriptorium's own sort would leave the page as it is."""

    def runs(self) -> list[tuple[str, int]]:
        """The run and page of each record that is not undone, oldest first."""

    def records(self, part: int) -> Iterator[Record]:
        """The page's records that are not undone, newest first."""

    def write(self, snapshot: Snapshot, edit: Edit, record: Record, undone: Sequence[str] = ()) -> bool:
        """Apply the edit, keep the record, and mark the runs `undone`. False, and nothing, if the page has changed."""
