"""The way back from a round of learning."""

from __future__ import annotations

import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from kraken_readorder.atomic import write_atomic
from kraken_readorder.errors import ConflictError
from kraken_readorder.review.catalogue import Entry
from kraken_readorder.review.desk import Desk


class Round:
    """Made before the profile is replaced. The pages' earlier bytes wait in a temporary file, as they can be many."""

    def __init__(self, desk: Desk, profile: Path) -> None:
        self._desk, self._orderers = desk, desk.orderers
        self._profile, self._earlier_profile = profile, profile.read_bytes() if profile.is_file() else None
        self._earlier_pages = tempfile.TemporaryFile()  # noqa: SIM115  (until `close`)
        self._changed: list[tuple[Entry, int, str]] = []

    def __len__(self) -> int:
        return len(self._changed)

    def note(self, entry: Entry, earlier: bytes, token: str) -> None:
        """The round has replaced these bytes with those of the token."""
        self._changed.append((entry, self._earlier_pages.write(zlib.compress(earlier, 1)), token))

    def undo(self) -> Iterator[bool]:
        """Put the profile back, and then each page. Yields False for one that stays because it has changed since."""
        if self._earlier_profile is None:
            self._profile.unlink(missing_ok=True)
        else:
            write_atomic(self._profile, self._earlier_profile)
        self._desk.use(self._orderers)
        self._earlier_pages.seek(0)
        for entry, size, token in self._changed:
            self._desk.catalogue.wait_for_turn()
            try:
                self._desk.put_back(entry, zlib.decompress(self._earlier_pages.read(size)), token)
            except ConflictError:
                yield False
            else:
                yield True

    def close(self) -> None:
        self._earlier_pages.close()
