"""Open pages, save decisions into them, and take decisions back. The files are the only store."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from kraken_readorder import files
from kraken_readorder.atomic import file_token, write_atomic
from kraken_readorder.batch.context import texts_of, uses_context
from kraken_readorder.book.texts import follow_texts
from kraken_readorder.decisions import Review
from kraken_readorder.errors import ConflictError, InputError, OutputError, confined_to
from kraken_readorder.page import Order, Page, pages_around
from kraken_readorder.review.actions import Action
from kraken_readorder.review.catalogue import Catalogue, Entry, book_pages
from kraken_readorder.review.doubts import Seam
from kraken_readorder.review.scans import Scan, ScanPlaces
from kraken_readorder.review.solving import Orderers, PageSolver

OPEN_FILES = 8
SEAM_FILES = 2
UNDO_STEPS = 500


@dataclass
class OpenFile:
    """A file, with a solver for each of its pages that needed one."""

    entry: Entry
    file: files.PageFile
    solvers: dict[int, PageSolver] = field(default_factory=dict)


class Change(NamedTuple):
    """How to take a decision back, or make it again: the page gets `order` and `review` if it still has `expected`."""

    key: str
    sheet: int
    order: Order
    review: Review
    expected: tuple[Order, Review]


class Desk:
    """Safe to call from several threads."""

    def __init__(self, catalogue: Catalogue, places: ScanPlaces, orderers: Orderers) -> None:
        self.catalogue, self.places, self.orderers = catalogue, places, orderers
        self.undos: deque[Change] = deque(maxlen=UNDO_STEPS)
        self.redos: deque[Change] = deque(maxlen=UNDO_STEPS)
        self._open: dict[str, OpenFile] = {}
        self._lock = threading.RLock()

    def use(self, orderers: Orderers) -> None:
        """Solve with these from now on."""
        with self._lock:
            self.orderers, self._open = orderers, {}

    def entry(self, key: str) -> Entry:
        entry = self.catalogue.by_key.get(key)
        if entry is None or entry.place < 0:
            raise InputError("this book has no such page")
        return entry

    def read(self, entry: Entry) -> OpenFile:
        """The file as it is on disk now."""
        return OpenFile(entry, files.open_file(self.catalogue.file(entry)))

    def context(self, held: OpenFile, sheet: int) -> list[Page | Sequence[str]]:
        """What `reorder` gives a page to learn its book's language from."""
        if not uses_context(self.orderers.of(held.file.orders[sheet]).settings):
            return []
        pages, texts = held.file.pages, texts_of(self.catalogue.neighbours(held.entry))
        own = pages_around(pages, sheet)
        return [*(text.lines for text in texts), *own]

    @contextmanager
    def opened(self, key: str, sheet: int) -> Iterator[OpenFile]:
        """The file as it is on disk now, for one thread at a time."""
        entry = self.entry(key)
        path = self.catalogue.file(entry)
        with self.catalogue.pausing(), self._lock, confined_to(path):
            held = self._open.pop(key, None)
            if held is None or held.file.token != file_token(path):
                held = self.read(entry)
                self._find_seams(held)
                self.catalogue.note(entry, held.file.pages, held.file.orders, held.file.reviews)
            self._open = dict([*self._open.items()][1 - OPEN_FILES :]) | {key: held}
            if sheet >= len(held.file.pages):
                raise InputError(f"{path}: has no page {sheet + 1}")
            yield held

    def _find_seams(self, held: OpenFile) -> None:
        """From the pages just before, where the survey has not come this far."""
        if len(held.entry.seams) < len(held.file.pages):
            catalogue, place = self.catalogue, held.entry.place
            entries = catalogue.entries[max(0, place - SEAM_FILES) : place]
            earlier = [page for entry in entries for page in catalogue.pages_of(entry)]
            own = book_pages(held.entry, held.file.pages, held.file.orders)
            followed = list(follow_texts([*earlier, *own]))[len(earlier) :]
            held.entry.seams.update(enumerate(map(Seam.before, followed)))

    def solver(self, held: OpenFile, sheet: int) -> PageSolver:
        if sheet not in held.solvers:
            orderer = self.orderers.of(held.file.orders[sheet])
            held.solvers[sheet] = PageSolver(orderer, held.file.pages[sheet], self.context(held, sheet))
        return held.solvers[sheet]

    def prepare(self, key: str, sheet: int) -> None:
        """Do now the half of the next decision's work that does not depend on it."""
        with self.opened(key, sheet) as held:
            held.file.prepare()
            solver, order, review = self.solver(held, sheet), held.file.orders[sheet], held.file.reviews[sheet]
        with self.catalogue.pausing():
            solver.solve(order, review.decisions)

    def scan(self, key: str) -> Scan | None:
        """A file names one image, which cannot be that of each of several pages."""
        entry = self.entry(key)
        held = self._open.get(key)
        pages = held.file.pages if held else self.read(entry).file.pages
        path = self.places.find(self.catalogue.file(entry), entry.name, pages[0]) if len(pages) == 1 else None
        return Scan.at(path) if path else None

    def decide(self, key: str, sheet: int, token: str, action: Action) -> OpenFile:
        """Save what the action means. `token` is that of the file which the person saw."""
        with self.opened(key, sheet) as held:
            if held.file.token != token:
                raise ConflictError(f"{held.entry.name} was changed in another tab or program")
            order, review = held.file.orders[sheet], held.file.reviews[sheet]
            result = self.solver(held, sheet).act(action, order, review)
            if result != (order, review):
                self.undos.append(self._change(held, sheet, *result))
                self.redos.clear()
            return held

    def step(self, forward: bool) -> Change:
        """Undo the last decision, or redo the last one undone, on whichever page it was."""
        source, target = (self.redos, self.undos) if forward else (self.undos, self.redos)
        with self._lock:
            if not source:
                raise InputError(f"there is nothing to {'redo' if forward else 'undo'}")
            change = source.pop()
            with self.opened(change.key, change.sheet) as held:
                order, review = held.file.orders[change.sheet], held.file.reviews[change.sheet]
                if review != change.expected[1] or set(order.lines) != set(change.order.lines):
                    raise ConflictError(f"{held.entry.name} was changed in another program since that decision")
                if order == change.expected[0]:
                    order = change.order
                else:
                    order = self.solver(held, change.sheet).revised(order, review, change.review)
                try:
                    target.append(self._change(held, change.sheet, order, change.review))
                except OutputError:
                    source.append(change)
                    raise
            return change

    def _change(self, held: OpenFile, sheet: int, order: Order, review: Review) -> Change:
        """Save one page of the file, and return the way back."""
        old, orders, reviews = held.file, list(held.file.orders), list(held.file.reviews)
        orders[sheet], reviews[sheet] = order, review
        self.save(held, orders, reviews)
        now = held.file.orders[sheet], held.file.reviews[sheet]
        return Change(held.entry.key, sheet, old.orders[sheet], old.reviews[sheet], now)

    def put_back(self, entry: Entry, data: bytes, token: str) -> None:
        """Give a file its earlier bytes. ConflictError unless it still has those of this token."""
        path = self.catalogue.file(entry)
        with self._lock:
            write_atomic(path, data, token)
            self.catalogue.note_saved(entry, files.PageFile.of(path, data))

    def save(self, held: OpenFile, orders: Sequence[Order], reviews: Sequence[Review]) -> None:
        """ConflictError if the file has changed since it was read."""
        with self._lock:
            held.file = held.file.save(self.orderers.of(orders[0]), reviews, orders=orders)
            self.catalogue.note_saved(held.entry, held.file)
