"""The order of a book's pages, from the METS file of an export or a workspace."""

from __future__ import annotations

import math
import os
import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import unquote

from kraken_readorder.batch.inputs import iter_pages
from kraken_readorder.errors import InputError
from kraken_readorder.formats import naming
from kraken_readorder.formats.archives import is_folder
from kraken_readorder.formats.source import parse_xml, read_bytes
from kraken_readorder.formats.tree import Element, name_of

HREF = "{http://www.w3.org/1999/xlink}href"
Named = tuple[Path, str]


def is_mets(file: Path) -> bool:
    """A file too broken to tell is judged by its name."""
    try:
        return name_of(_read(file)) == "mets"
    except InputError:
        return "mets" in file.name.lower()


def in_book_order(path: Path, tell: Callable[[str], None]) -> list[Named]:
    """(file, name) of the pages of `path`. Each page follows the nearest METS file above it, if there is one."""
    others: list[Path] = []
    pages = list(iter_pages([path], others=others))
    if not is_folder(path):
        return pages
    mets_of = {_absolute(file).parent: file for file in reversed(others) if is_mets(file)}
    above = _absolute(path).parent  # exports often keep their pages in a folder beside the METS file
    for file in (above / "mets.xml", above / "METS.xml"):
        if path.is_dir() and os.path.isfile(file):
            mets_of.setdefault(above, file)
    if not mets_of:
        return pages

    books: dict[Path | None, list[Named]] = {}
    for page in pages:
        folders = _absolute(page[0]).parents
        books.setdefault(next((mets_of[folder] for folder in folders if folder in mets_of), None), []).append(page)
    return [page for mets, book in books.items() for page in (_sorted(book, mets, tell) if mets else book)]


def _sorted(pages: list[Named], mets: Path, tell: Callable[[str], None]) -> list[Named]:
    folder = _absolute(mets).parent
    by_path = {_absolute(page[0]).relative_to(folder).as_posix(): page for page in pages}
    by_name = {page[0].name: page for page in pages}

    def find(href: str) -> Named | None:
        """Some tools write names as they are and some as URLs. Of a place elsewhere, only the file name can help."""
        for name in (href, unquote(href)):
            name = posixpath.normpath(name.replace("\\", "/"))
            elsewhere = name.startswith("/") or ":/" in name
            if page := by_name.get(posixpath.basename(name)) if elsewhere else by_path.get(name):
                return page
        return None

    listed: dict[Named, None] = {}
    versions: set[Named] = set()
    for hrefs in _files_by_page(_read(mets)):
        found = list(filter(None, map(find, hrefs)))
        for page in found:
            if page[0].parent == found[-1][0].parent:
                listed[page] = None
            else:
                versions.add(page)
    if versions:
        tell(f"{mets}: pages exist in several folders, so only the last listed is read; name a folder to choose it")
    unlisted = [page for page in pages if page not in listed and page not in versions]
    if unlisted:
        tell(f"{mets}: does not list {len(unlisted):,} of the pages, which come last (first: {unlisted[0][1]})")
    return [*listed, *unlisted]


def _files_by_page(root: Element) -> Iterator[list[str]]:
    """The addresses of the files of each division of the physical structure, in order."""
    hrefs = {file.get("ID"): [at.get(HREF, "") for at in file.iterfind("{*}FLocat")] for file in root.iter("{*}file")}
    maps = root.findall("{*}structMap")
    physical = [found for found in maps if found.get("TYPE", "").lower() == "physical"]
    waiting = (physical or maps)[:1]
    while waiting:
        division = waiting.pop()
        ids = [part.get("FILEID") for pointer in division.iterfind("{*}fptr") for part in pointer.iter("{*}*")]
        yield [href for name in ids if name for href in hrefs.get(name, ())]
        waiting += sorted(division.iterfind("{*}div"), key=_stated_place)[::-1]


def _stated_place(division: Element) -> float:
    order = division.get("ORDER", "").strip()
    return float(order) if order.isdecimal() else math.inf


def _read(file: Path) -> Element:
    with naming(str(file)):
        return parse_xml(read_bytes(file))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))
