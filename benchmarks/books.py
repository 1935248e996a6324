"""The files that the timing scripts work on."""

from __future__ import annotations

import argparse
import os
import shutil
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from pages import import_bench

PAGES_PER_FOLDER = 500


def corpus_pages(options: argparse.Namespace, folder: Path) -> list[Path]:
    """The chosen pages of the corpus as shuffled PAGE files. Without a view, every second one has its regions."""
    bench, files = import_bench(options.data), []
    folder.mkdir(parents=True)
    for n, (_, row) in enumerate(bench.load(options.data / "corpus", options.sources, options.pages, options.split)):
        files.append(folder / f"{n}.xml")
        bench.write_input(row, options.view or ("regions", "bare")[n % 2], files[-1])
    return files


def book_sizes(pages: Sequence[Path]) -> tuple[int, int, int]:
    return 1, len(pages), 10 * len(pages)


def repeated(pages: Sequence[Path], size: int, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Fill folders below `folder` with these pages, over and over, and yield each file with its original.

    Repeats within a folder are hard links, to spare the disk.
    """
    for number, page in enumerate(islice(cycle(pages), size)):
        book, leaf = divmod(number, PAGES_PER_FOLDER)
        file = folder / f"book{book}" / f"{leaf}.xml"
        file.parent.mkdir(parents=True, exist_ok=True)
        if leaf < len(pages):
            shutil.copyfile(page, file)
        else:
            os.link(file.with_name(f"{leaf % len(pages)}.xml"), file)
        yield file, page


def collection(pages: Sequence[Path], size: int, folder: Path) -> list[Path]:
    return [file for file, _ in repeated(pages, size, folder)]


def newspaper(data: Path, count: int, file: Path) -> Path:
    """A bare page of so many lines, from copies of a newspaper laid side by side."""
    bench = import_bench(data)
    row = next(bench.load(data / "corpus", "reichsanzeiger", 1))[1]
    copies = count // len(row["lines"]) + 1
    lines = [
        {**line, **{name: [[x + n * row["width"], y] for x, y in line[name]] for name in ("baseline", "polygon")}}
        for n in range(copies)
        for line in row["lines"]
    ]
    bench.write_input({**row, "lines": lines[:count], "width": row["width"] * copies}, "bare", file)
    return file
