#!/usr/bin/env python3
"""Write one source of the corpus as the PAGE files that a project would have, for the walk-through.

    python benchmarks/export.py DATA SOURCE FOLDER

FOLDER/pages gets every page, shuffled and without regions. FOLDER/corrected gets ten of them in their true order, and
FOLDER/test the others.
"""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path

from profiles import ten_of, truth

from kraken_readorder import Order, Step, Stream, formats
from kraken_readorder.training.corpus import read_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    sys.path.insert(0, str(options.data))
    bench = importlib.import_module("bench")
    pages = [page for page in read_corpus(options.data / "corpus") if page.source == options.source]
    if not pages:
        parser.error(f"the corpus has no source {options.source!r}")
    for name in ("pages", "corrected", "test"):
        (options.folder / name).mkdir(parents=True)
    for n, page in enumerate(pages):
        path = options.folder / "pages" / f"{n:03}.xml"
        ids = {str(index): name for name, index in bench.write_input(page.row, "bare", path).items()}
        streams = [Stream(s.role, tuple(Step(ids[line], 1.0) for line in s.lines)) for s in truth(page).streams]
        document = formats.load(path)
        document.apply([Order(tuple(streams), page.direction, "corpus")])
        (options.folder / ("corrected" if n in ten_of(pages) else "test") / path.name).write_bytes(document.to_bytes())


if __name__ == "__main__":
    main()
