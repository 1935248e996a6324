"""Find the page files that paths on a command line stand for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from kraken_readorder import formats
from kraken_readorder.errors import InputError
from kraken_readorder.formats import archives


def iter_pages(
    paths: Iterable[str | os.PathLike[str]], *, leave_out: Path | None = None, others: list[Path] | None = None
) -> Iterator[tuple[Path, str]]:
    """(file, relative POSIX name) of each page: files as they are given, and a folder tree's pages in natural order.

    A zip counts as a folder. One without pages is an error. `others` collects their XML files that are not pages.
    """
    for path in map(Path, paths):
        if not archives.is_folder(path):
            yield path, path.name
            continue
        empty = True
        for name in xml_names(path, leave_out):
            if formats.is_page_file(path / name):
                empty = False
                yield path / name, name
            elif others is not None:
                others.append(path / name)
        if empty:
            raise InputError(f"{path}: no PAGE or ALTO files in this {'folder' if path.is_dir() else 'zip'}")


def member_names(archive: Path) -> list[str]:
    """The files of a zip as a folder's would be listed, without hidden ones and those that macOS adds."""
    with formats.naming(str(archive)):
        names = archives.open_archive(archive).members
    shown = (name for name in names if not any(part[0] == "." or part == "__MACOSX" for part in name.split("/")))
    return sorted(shown, key=lambda name: list(map(natural_key, name.split("/"))))


def xml_names(folder: Path, leave_out: Path | None = None) -> Iterator[str]:
    """POSIX names of the XML files below `folder`, in natural order, without hidden ones and those in `leave_out`."""
    if archives.names_zip(folder):
        return (name for name in member_names(folder) if name.lower().endswith(".xml"))

    def walk(here: str, prefix: str, closed: frozenset[str]) -> Iterator[str]:
        try:
            names = sorted(os.listdir(here), key=natural_key)
        except OSError as error:
            raise InputError(f"{folder / prefix}: cannot read this folder: {error.strerror}") from error
        for name in names:
            if name.startswith("."):
                continue
            path = os.path.join(here, name)
            if os.path.isdir(path):
                real = os.path.realpath(path)
                if real not in closed:  # a link may lead back up the tree
                    yield from walk(real, f"{prefix}{name}/", closed | {real})
            elif name.lower().endswith(".xml"):
                yield prefix + name

    root = os.path.realpath(folder)
    return walk(root, "", frozenset({root, os.path.realpath(leave_out or root)}))


def natural_key(name: str) -> str:
    """Sorts f2 before f10, and f2.xml before f2-bis.xml, whatever the case."""
    stem = name.casefold().removesuffix(".xml")
    return re.sub(r"\d+", lambda digits: f"{int(digits[0]):020}", stem) + "\0" + name
