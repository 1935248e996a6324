"""What lets a run resume: a receipt for each finished page, in a hidden file of the output folder.

The file holds one JSON value per line: a header with the version, then `[name, request, output, doubtful]`. A receipt
is appended after its page is in place, and is believed only while its digests match the files. So a line that is lost,
cut off or stale costs a page's work and never a result.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kraken_readorder.errors import OutputError
from kraken_readorder.files import write_atomic

NAME = ".kraken-readorder.jsonl"
HEADER = b'{"format": "kraken-readorder journal", "version": 1}\n'


class Receipt(NamedTuple):
    request: str
    """Digest of the input, the settings and the page's corrections."""
    output: str
    doubtful: bool


class Journal:
    """Use as a context manager, which writes the file anew at both ends: sorted, and with one line per page."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self._lines: dict[str, bytes] = {}

    def __enter__(self) -> Journal:
        self._rewrite()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OutputError, OSError):  # the appended lines serve as well
            self._rewrite()
            if list(self.path.parent.iterdir()) == [self.path]:
                self.path.unlink()

    def get(self, name: str) -> Receipt | None:
        return Receipt(*json.loads(self._lines[name])[1:]) if name in self._lines else None

    def add(self, name: str, receipt: Receipt) -> None:
        with self._reporting(), self.path.open("ab") as file:
            file.write(json.dumps([name, *receipt]).encode() + b"\n")

    def _rewrite(self) -> None:
        """Read the file first, since another run may be filling the same folder."""
        self._lines = {}
        with self._reporting(), suppress(FileNotFoundError), self.path.open("rb") as file:
            if file.readline() == HEADER:
                for line in file:
                    with suppress(ValueError):
                        match json.loads(line):
                            case [str(name), str(), str(), bool()] if line.endswith(b"\n"):
                                self._lines[name] = line
        write_atomic(self.path, b"".join([HEADER, *sorted(self._lines.values())]))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(f"{self.path}: cannot keep the record of finished pages: {error.strerror}") from error
