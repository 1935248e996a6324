#!/usr/bin/env python3
"""Seconds a page through each eScriptorium path, on a real installation, beside the ordering alone.

    python benchmarks/escriptorium.py DATA

It needs the environment of the tests marked `escriptorium` (see docs/escriptorium.md), and starts the same servers.
"""

from __future__ import annotations

import argparse
import importlib
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from speed import seconds, sized_pages

from kraken_readorder import Orderer, Settings, formats

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from escriptorium_host.real.installation import Installation, Manuscript


def shuffle(manuscript: Manuscript, connections: int) -> float:
    """The seconds in which the server saves a new number for every line, with no client of ours involved."""
    keys = [line["pk"] for line in manuscript.page()["lines"]]
    random.Random(connections).shuffle(keys)
    lines = [{"pk": pk, "order": number} for number, pk in enumerate(keys)]

    def send(share: int) -> None:
        body = {"lines": lines[share::connections]}
        manuscript.site.call("PUT", f"{manuscript.part_path}lines/bulk_update/", json=body)

    with ThreadPoolExecutor(connections) as pool:
        return seconds(lambda: list(pool.map(send, range(connections))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--lines", type=int, nargs="+", default=[400, 1000], help="sizes of the newspaper pages")
    options = parser.parse_args()
    sys.path.insert(0, str(options.data))
    orderer, app = Orderer(Settings(method="layout")), Path(os.environ["ESCRIPTORIUM_APP"]).resolve()
    with tempfile.TemporaryDirectory() as folder, Installation.started(app, Path(folder)) as site:
        scratch = Path(folder)

        def client(*arguments: object) -> None:
            words = ["-m", "kraken_readorder", "escriptorium", site.url, *arguments, "--journal", scratch / "journal"]
            environment = {**os.environ, "ESCRIPTORIUM_TOKEN": site.token}
            subprocess.run([sys.executable, *map(str, words)], env=environment, capture_output=True, check=True)

        print(f"manage.py starts in {seconds(partial(site.manage, 'readorder', '--help'), 3):.1f} s")
        for name, file in sized_pages(importlib.import_module("bench"), options.data, scratch, options.lines).items():
            manuscript, (page,) = Manuscript(site, file.read_bytes()), formats.load(file).pages()
            print(f"{name}: ordering alone {seconds(partial(orderer.order, page), 3):.2f} s")
            print(f"    eScriptorium's own sort {seconds(manuscript.sort):.2f} s")
            for path, run in (("client", client), ("manage.py", partial(site.manage, "readorder"))):
                order = partial(run, manuscript.pk, "--layer", "ocr", "--method", "layout")
                first, again, undo = map(seconds, (order, order, partial(run, manuscript.pk, "--undo")))
                print(f"    {path}: order {first:.2f} s, again {again:.2f} s, undo {undo:.2f} s", flush=True)
            alone, side_by_side = shuffle(manuscript, 1), shuffle(manuscript, 4)
            print(f"    the server saves a shuffle in {alone:.2f} s, and over 4 connections in {side_by_side:.2f} s")
            start = os.times().children_user
            total = seconds(partial(client, manuscript.pk, "--layer", "ocr", "--method", "layout", "--overwrite"))
            own = os.times().children_user - start
            print(f"    the client orders the shuffled page in {total:.2f} s, with {own:.2f} s of its own CPU time")


if __name__ == "__main__":
    main()
