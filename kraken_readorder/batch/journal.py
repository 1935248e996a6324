"""What lets a run resume: a receipt for each finished page, in a hidden file of the output folder.

The file holds one JSON value per line: a header with the version, then a name followed by the fields of its `Receipt`.
A receipt is appended after its page is in place, and is believed only while its digests match the files. So a line
that is lost, cut off or stale costs a page's work and never a result.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from kraken_readorder.atomic import token_of, writing_atomic
from kraken_readorder.decisions import Review
from kraken_readorder.errors import OutputError
from kraken_readorder.page import Order

NAME = ".kraken-readorder.jsonl"
VERSION = 2
HEADER = b'{"format": "kraken-readorder journal", "version": %d}\n'


class Summary(NamedTuple):
    """What an index shows of a file, which had `size` bytes then."""

    size: int
    lines: int
    doubtful: int
    doubt: float
    """The number of wrong links to expect among the doubtful ones."""
    decisions: int
    checked: bool

    @classmethod
    def of(cls, data: bytes, orders: Sequence[Order], reviews: Sequence[Review]) -> Self:
        doubts = [1 - (step.confidence or 0) for order in orders for step in order.doubtful]
        lines, checked = sum(len(order.lines) for order in orders), all(review.checked for review in reviews)
        return cls(len(data), lines, len(doubts), round(sum(doubts, 0.0), 3), sum(map(len, reviews)), checked)


class Receipt(NamedTuple):
    """One of version 1 has only the first two fields."""

    request: str
    """Digest of the input, its context, the settings and the page's corrections."""
    output: str
    summary: Summary | None = None
    input: str = ""
    origin: str = ""
    """The way from the output folder to the input's."""


class Journal:
    """Use as a context manager, which writes the file anew at both ends: sorted, and with one line per page."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self._lines: dict[str, bytes] = {}

    def __enter__(self) -> Self:
        self._rewrite()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OutputError, OSError):  # the appended lines serve as well
            self._rewrite()
            if list(self.path.parent.iterdir()) == [self.path]:
                self.path.unlink()

    def get(self, name: str) -> Receipt | None:
        return _entry(self._lines[name])[1] if name in self._lines else None

    def add(self, name: str, receipt: Receipt) -> None:
        """To the file alone, so that a run's memory does not grow with its pages."""
        with self._reporting(), self.path.open("ab") as file:
            file.write((b"" if file.tell() else HEADER % VERSION) + _line(name, receipt))

    def move(self, old: str, new: str) -> None:
        if receipt := self.get(old):
            self.add(new, receipt._replace(request=""))
            self._lines[new] = _line(new, receipt._replace(request=""))

    def read(self) -> Self:
        """Load the receipts without changing the file."""
        self._lines.clear()
        self._lines.update((name, line) for line, name, _ in self.entries())
        return self

    def entries(self) -> Iterator[tuple[bytes, str, Receipt]]:
        """Each sound line of the file, with what it says."""
        with self._reporting(), suppress(FileNotFoundError, NotADirectoryError), self.path.open("rb") as file:
            if file.readline() in (HEADER % version for version in range(1, VERSION + 1)):
                for line in file:
                    with suppress(ValueError, TypeError, RecursionError, msgspec.ValidationError):
                        if line.endswith(b"\n"):
                            yield line, *_entry(line)

    def _rewrite(self) -> None:
        """Read the file first, since another run may be filling the same folder."""
        lines = sorted(self.read()._lines.values())
        with writing_atomic(self.path) as file:
            file.writelines([HEADER % VERSION, *lines])

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(f"{self.path}: cannot keep the record of finished pages: {error.strerror}") from error


def _line(name: str, receipt: Receipt) -> bytes:
    return json.dumps([name, *receipt]).encode() + b"\n"


def _entry(line: bytes) -> tuple[str, Receipt]:
    """The standard parser, since a file's name need not be Unicode."""
    match json.loads(line):
        case [str(name), str(request), str(output), bool()]:
            return name, Receipt(request, output)
        case [str(name), *fields]:
            return name, msgspec.convert(fields, Receipt)
    raise ValueError(line)


def summaries(folder: Path) -> dict[str, Summary]:
    """By name, what the receipts say of the files that still have their size. A hint for an index: no page is read."""
    found = {}
    for _, name, receipt in Journal(folder).entries():
        with suppress(OSError):
            if receipt.summary and receipt.summary.size == os.stat(f"{folder}/{name}").st_size:
                found[name] = receipt.summary
    return found


def note_saved(journal: Journal, name: str, data: bytes, summary: Summary) -> None:
    """Keep `summaries` up to date after a page was saved outside a run. The next run orders that page again."""
    earlier = journal.get(name) or Receipt("", "")
    journal.add(name, earlier._replace(request="", output=token_of(data), summary=summary))
