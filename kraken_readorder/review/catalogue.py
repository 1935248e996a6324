"""The files of a book, each with its row in the index.

The receipts of `reorder` give a first ranking at once. A survey in the background then reads every file, which adds
anchors and seams, and corrects what has changed since.
"""

from __future__ import annotations

import hashlib
import os
import posixpath
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kraken_readorder import formats
from kraken_readorder.batch.context import Neighbours, neighbours_among
from kraken_readorder.batch.inputs import xml_names
from kraken_readorder.batch.journal import Journal, Summary, note_saved, summaries
from kraken_readorder.batch.mets import in_book_order
from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.texts import follow_texts
from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError, OutputError, SettingsError, confined_to
from kraken_readorder.files import PageFile
from kraken_readorder.formats import archives
from kraken_readorder.page import Order, Page
from kraken_readorder.review.doubts import Seam, Tally, doubts_of

SORTED_AT_ONCE = 1000
"""Up to so many files are put in the book's order before the desk opens, and more in the background."""
HEAD_START_SECONDS = 5
"""How long the survey of a large book leaves the processor to the browser that is starting."""


def key_of(name: str) -> str:
    """What stands for a file in addresses, whatever its name holds."""
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:16]


@dataclass(slots=True)
class Entry:
    """`tally` is None until something is known. `revision` is the catalogue's when the row last changed."""

    key: str
    name: str
    place: int
    tally: Tally | None = None
    seams: dict[int, Seam] = field(default_factory=dict)
    revision: int = 1


class _Surveyed(NamedTuple):
    """A file that the survey has read, with its row's revision at that time."""

    entry: Entry
    revision: int
    pages: list[BookPage]
    reviews: list[Review]


class Catalogue:
    """`path` is a folder of ordered pages, or one such file."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        if archives.names_zip(path):
            raise SettingsError(f"{path}: decisions cannot be saved into a zip; give 'reorder' a folder as its output")
        self.path, self.folder, self._tell = path, path if path.is_dir() else path.parent, tell
        names = list(xml_names(path)) if path.is_dir() else [path.name]
        known = summaries(self.folder)
        self.entries = [Entry(key_of(name), name, n, _first_tally(known.get(name))) for n, name in enumerate(names)]
        self.by_key = {entry.key: entry for entry in self.entries}
        self.revision, self.surveyed = 1, 0
        self._busy, self._turn = 0, threading.Condition()
        self._sorted, self._listed = False, threading.Event()
        self._neighbours: dict[str, Neighbours] = {}
        if len(names) <= SORTED_AT_ONCE:
            self._sort()

    @cached_property
    def _journal(self) -> Journal:
        return Journal(self.folder).read()

    def file(self, entry: Entry) -> Path:
        return self.folder / entry.name

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for entry in self.entries:
            folders.setdefault(posixpath.dirname(entry.name), []).append(entry.name)
        return folders

    def neighbours(self, entry: Entry) -> tuple[Path, ...]:
        """The files around this one in its folder."""
        folder = posixpath.dirname(entry.name)
        if folder not in self._neighbours:
            self._neighbours[folder] = neighbours_among(self.folder / name for name in self._folders[folder])
        return self._neighbours[folder](self.file(entry))

    def note(self, entry: Entry, pages: Sequence[Page], orders: Sequence[Order], reviews: Sequence[Review]) -> None:
        """Bring a file's row up to date."""
        contents = enumerate(zip(pages, orders, reviews, strict=True))
        doubts = [doubts_of(*content, entry.seams.get(n)) for n, content in contents]
        self._set(entry, Tally.of(pages, orders, reviews, doubts))

    def note_saved(self, entry: Entry, file: PageFile) -> None:
        """Also in its receipt."""
        self.note(entry, file.pages, file.orders, file.reviews)
        with suppress(OutputError):  # the page is saved, which is what counts
            note_saved(self._journal, entry.name, file.data, Summary.of(file.data, file.orders, file.reviews))

    def _set(self, entry: Entry, tally: Tally) -> None:
        with self._turn:
            if tally != entry.tally:
                self.revision += 1
                entry.tally, entry.revision = tally, self.revision

    def rows(self, since: int = 0) -> dict[str, object]:
        """The rows that have changed since a revision. One without a place is not a page after all."""
        with self._turn:
            rows = [[e.key, e.name, e.place, e.tally] for e in self.by_key.values() if e.revision > since]
            self._listed.set()
            return {"revision": self.revision, "rows": rows, "unread": len(self.entries) - self.surveyed}

    @contextmanager
    def pausing(self) -> Iterator[None]:
        """Make background work wait meanwhile, since a person does."""
        with self._turn:
            self._busy += 1
        try:
            yield
        finally:
            with self._turn:
                self._busy -= 1
                self._turn.notify_all()

    def wait_for_turn(self) -> None:
        with self._turn:
            self._turn.wait_for(lambda: not self._busy)

    def _sort(self) -> None:
        places = {name: n for n, (_, name) in enumerate(in_book_order(self.path, self._tell))}
        with self._turn:
            self.revision += 1
            for entry in self.entries:
                if entry.place != (place := places.get(entry.name, -1)):
                    entry.place, entry.revision = place, self.revision
            self.entries = sorted((entry for entry in self.entries if entry.place >= 0), key=lambda e: e.place)
            for place, entry in enumerate(self.entries):
                entry.place = place
            self._sorted = True

    def survey(self) -> None:
        """Read every file. Run it on a thread."""
        if not self._sorted:
            self._listed.wait(HEAD_START_SECONDS)
            self.wait_for_turn()
            _ = self._journal, self._folders  # or the first decision would wait for them
            try:
                self._sort()
            except InputError as error:
                self._tell(str(error))
        waiting: dict[BookPage, _Surveyed] = {}

        def pages() -> Iterator[BookPage | None]:
            for entry in self.entries:
                self.wait_for_turn()
                revision = entry.revision
                try:
                    own, reviews = self._read(entry)
                    waiting.update(dict.fromkeys(own, _Surveyed(entry, revision, own, reviews)))
                    yield from own
                except InputError as error:
                    self._set(entry, Tally(error=str(error)))
                    yield None
                self.surveyed = entry.place

        for page in follow_texts(pages()):
            entry, revision, own, reviews = waiting.pop(page)
            entry.seams.setdefault(own.index(page), Seam.before(page))
            if page is own[-1]:
                with self._turn:
                    if entry.revision == revision:  # else the desk has opened it meanwhile
                        self.note(entry, [each.page for each in own], [each.order for each in own], reviews)
        self.surveyed = len(self.entries)

    def _read(self, entry: Entry) -> tuple[list[BookPage], list[Review]]:
        with confined_to(self.file(entry)):
            document = formats.load(self.file(entry))
            return book_pages(entry, document.pages_as_written(), document.orders()), document.reviews()

    def pages_of(self, entry: Entry) -> list[BookPage]:
        """Empty where the file cannot be read."""
        with suppress(InputError):
            return self._read(entry)[0]
        return []


def book_pages(entry: Entry, pages: Sequence[Page], orders: Sequence[Order]) -> list[BookPage]:
    """Without what people decided about their seams, which is laid over the seams that are found."""
    contents = enumerate(zip(pages, orders, strict=True))
    return [BookPage(entry.name, *content, opens_file=not n) for n, content in contents]


def _first_tally(summary: Summary | None) -> Tally | None:
    if summary is None:
        return None
    decisions = max(0, summary.decisions - summary.checked)
    return Tally(summary.lines, summary.doubtful, summary.doubt, decisions, summary.checked)
