"""Write a report: index.html with the ranking, and report-files/ with its scripts and the data of each page."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TextIO
from urllib.parse import quote

from kraken_readorder import formats
from kraken_readorder.corrections import Corrections
from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError, OutputError, confined_to
from kraken_readorder.page import Decisions, Order, Page, Pins
from kraken_readorder.review.assets import REPORT, assets, index_page, script_data
from kraken_readorder.review.catalogue import key_of
from kraken_readorder.review.doubts import Tally, doubts_of
from kraken_readorder.review.scans import Scan, ScanPlaces
from kraken_readorder.review.sheets import Data, reading, sheet, shown_scan
from kraken_readorder.review.solving import Orderers, PageSolver
from kraken_readorder.settings import Settings

INDEX = "index.html"
FILES = "report-files"
MARK = b'<meta name="generator" content="kraken-readorder report">'


class Contents(NamedTuple):
    """What a report shows besides its pages."""

    corrections: Corrections
    places: ScanPlaces
    copy_scans: bool
    font: Path | None


@contextmanager
def write_report(folder: Path, contents: Contents, warn: Callable[[object], None]) -> Iterator[Report]:
    """Yield a report to add pages to. An earlier one in `folder` stays until the new one is complete.

    `warn` is told of unreadable scans, and of corrections that do not fit.
    """
    head, tail = index_page(REPORT, FILES).split("@DATA@")
    font = contents.font and f"{FILES}/font"
    with _writing(folder):
        _refuse_foreign_files(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".report-", dir=folder) as scratch:
            draft = Path(scratch)
            (draft / FILES).mkdir()
            for name, asset in assets(REPORT).items():
                (draft / FILES / name).write_bytes(asset.read_bytes())
            if contents.font:
                shutil.copyfile(contents.font, draft / FILES / "font")
            with (draft / INDEX).open("w", encoding="utf-8") as index:
                index.write(f'{head}{{"book":"Reading order","font":{script_data(font)},"rows":[')
                yield Report(folder, draft, index, contents, warn)
                index.write("]}" + tail)
            if (folder / FILES).exists():
                os.replace(folder / FILES, draft / "earlier")
            os.replace(draft / INDEX, folder / INDEX)
            os.replace(draft / FILES, folder / FILES)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror or error
        raise OutputError(f"{folder}: cannot write the report: {cause}") from error


def _refuse_foreign_files(folder: Path) -> None:
    if (folder / INDEX).is_file():
        with (folder / INDEX).open("rb") as file:
            if MARK in file.read(200):
                return
    for path in (folder / INDEX, folder / FILES):
        if os.path.lexists(path):
            raise OutputError(f"{path}: not part of a report, so it is left alone; choose another folder")


@dataclass
class Report:
    """A report being written into `draft`. It keeps nothing of a page but the counts."""

    folder: Path
    draft: Path
    index: TextIO
    contents: Contents
    warn: Callable[[object], None]
    orderers: Orderers = field(default_factory=lambda: Orderers(Settings()))
    rows: int = 0
    doubtful: int = 0
    scans: int = 0

    def add(self, file: Path, name: str) -> None:
        """A file that raises InputError is listed as unreadable."""
        try:
            with confined_to(file), _writing(self.folder):
                self._add(file, name)
        except InputError as error:
            with _writing(self.folder):
                self._row(name, Tally(error=str(error)))
            raise

    def _add(self, file: Path, name: str) -> None:
        pins, document = self.contents.corrections.pins_for(name), formats.load(file)
        pages, orders, reviews = document.pages(), document.orders(), document.reviews()
        if pins:
            orders, reviews = self._corrected(name, pages, orders, reviews, pins)
        key = key_of(name)
        place = f"{FILES}/pages/{key[:2]}/{key}"
        (self.draft / place).parent.mkdir(parents=True, exist_ok=True)
        # A file names one image, which cannot be that of each of its pages.
        scan = self._scan(file, name, pages[0], f"{place}.jpg") if len(pages) == 1 else None
        doubts = list(map(doubts_of, pages, orders, reviews))
        sheets = [
            {"sheet": sheet(page, order.direction, scan), "reading": reading(order, review, own)}
            for page, order, review, own in zip(pages, orders, reviews, doubts, strict=True)
        ]
        (self.draft / f"{place}.js").write_text(f"showPage({script_data({'key': key, 'sheets': sheets})});\n", "utf-8")
        self.doubtful += any(doubts)
        self._row(name, Tally.of(pages, orders, reviews, doubts))

    def _corrected(
        self, name: str, pages: list[Page], orders: list[Order], reviews: list[Review], pins: Pins
    ) -> tuple[list[Order], list[Review]]:
        """The pages as the pins would make them. Their file is not changed."""
        orders, reviews, unused = list(orders), list(reviews), len(pins)
        for n, page in enumerate(pages):
            placed = {line.id for line in page.lines if line.baseline or line.polygon}
            own = Review(Decisions(pins)).within(placed).decisions
            before, reviews[n] = reviews[n], reviews[n].adding(own, "corrections")
            solver = PageSolver(self.orderers.of(orders[n]), page)
            orders[n] = reviews[n].marking(solver.revised(orders[n], before, reviews[n], own))
            unused -= len(own)
        if unused:
            self.warn(f"{name}: {unused:,} of its corrections name lines that it does not have, and are left out")
        return orders, reviews

    def _row(self, name: str, tally: Tally) -> None:
        self.index.write((",\n" if self.rows else "\n") + script_data([key_of(name), name, self.rows, tally]))
        self.rows += 1

    def _scan(self, file: Path, name: str, page: Page, copy: str) -> Data | None:
        """`copy` is the URL for a copy of the page's scan, should one be needed."""
        path = self.contents.places.find(file, name, page)
        if path is None:
            return None
        try:
            scan = Scan.at(path)
            if scan.linkable and not self.contents.copy_scans:
                url = quote(os.fsencode(Path(os.path.relpath(path.resolve(), self.folder.resolve())).as_posix()))
            else:
                url = copy
                (self.draft / copy).write_bytes(scan.overview())
        except InputError as error:
            self.warn(error)
            return None
        self.scans += 1
        return shown_scan(scan, page, url)
