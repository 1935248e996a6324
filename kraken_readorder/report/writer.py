"""Write a report: index.html with the ranking, and report-files/ with its scripts and the data of each page."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any, TextIO

from kraken_readorder import corrections, formats
from kraken_readorder.corrections import Corrections
from kraken_readorder.errors import InputError, OutputError, confined_to
from kraken_readorder.page import Page
from kraken_readorder.report.scans import find_scan, show_scan
from kraken_readorder.report.sheets import sheet

INDEX = "index.html"
FILES = "report-files"
MARK = b'<meta name="generator" content="kraken-readorder report">'
ASSETS = resources.files(__package__) / "assets"


@contextmanager
def write_report(
    folder: Path, given: Corrections, images: Path | None, copy_scans: bool, warn: Callable[[InputError], None]
) -> Iterator[Report]:
    """Yield a report to add pages to. An earlier one in `folder` stays until the new one is complete.

    `images` is a tree that holds scans where the ordered folder holds their pages. `warn` is told of unreadable scans.
    """
    head, tail = (ASSETS / INDEX).read_text("utf-8").split("@DATA@")
    header = {"format": corrections.FORMAT, "version": corrections.VERSION}
    pins = [[name, sorted(pins.items())] for name, pins in given.pages.items()]
    with _writing(folder):
        _refuse_foreign_files(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".report-", dir=folder) as scratch:
            draft = Path(scratch)
            (draft / FILES).mkdir()
            for asset in ASSETS.iterdir():
                if asset.name != INDEX:
                    (draft / FILES / asset.name).write_bytes(asset.read_bytes())
            with (draft / INDEX).open("w", encoding="utf-8") as index:
                index.write(f'{head}{{"header":{_json(header)},"given":{_json(pins)},"rows":[')
                yield Report(folder, draft, index, images, copy_scans, warn)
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
    images: Path | None
    copy_scans: bool
    warn: Callable[[InputError], None]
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
                self._row(name, error=str(error))
            raise

    def _add(self, file: Path, name: str) -> None:
        document = formats.load(file)
        pages, orders = document.pages(), document.orders()
        key = _key(name, pages)
        place = f"{FILES}/pages/{key[:2]}/{key}"
        (self.draft / place).parent.mkdir(parents=True, exist_ok=True)
        # A file names one image, which cannot be that of each of its pages.
        scan, pixels = self._scan(file, name, pages[0], f"{place}.jpg") if len(pages) == 1 else (None, None)
        sheets = [
            sheet(page, order, scan, (page.width, page.height) if page.width and page.height else pixels)
            for page, order in zip(pages, orders)
        ]
        (self.draft / f"{place}.js").write_text(f"showPage({_json({'key': key, 'sheets': sheets})});\n", "utf-8")
        steps = [step for order in orders for stream in order.streams for step in stream.steps]
        doubts = [1 - (step.confidence or 0) for step in steps if step.doubtful]
        least = min((step.confidence for step in steps if step.confidence is not None), default=None)
        self.doubtful += bool(doubts)
        self._row(name, key, len(steps), len(doubts), round(sum(doubts), 3), least)

    def _row(
        self,
        name: str,
        key: str | None = None,
        lines: int = 0,
        doubtful: int = 0,
        doubt: float = 0,
        least: float | None = None,
        error: str = "",
    ) -> None:
        self.index.write((",\n" if self.rows else "\n") + _json([name, key, lines, doubtful, doubt, least, error]))
        self.rows += 1

    def _scan(self, file: Path, name: str, page: Page, copy: str) -> tuple[str, tuple[int, int]] | tuple[None, None]:
        """The URL and size of the page's scan. `copy` is the URL for a copy of it, should one be needed."""
        folders = [(self.images / name).parent, self.images] if self.images else []
        scan = find_scan(page.image, file.stem, [*folders, file.parent])
        if scan is None:
            return None, None
        try:
            link, size = show_scan(scan, self.folder, self.draft / copy, self.copy_scans)
        except InputError as error:
            self.warn(error)
            return None, None
        self.scans += 1
        return link or copy, size


def _key(name: str, pages: list[Page]) -> str:
    """The same for a page in any order, and different for another book's page of the same name."""
    lines = sorted((line.id, line.baseline or line.polygon) for page in pages for line in page.lines)
    return hashlib.sha256(json.dumps([name, lines]).encode()).hexdigest()[:16]


def _json(value: Any) -> str:
    """ASCII, and without a character that could end the script element it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
