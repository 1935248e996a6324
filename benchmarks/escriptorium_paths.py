#!/usr/bin/env python3
"""CPU time and peak memory of each eScriptorium path on a real installation, beside `reorder` on the same pages.

    python benchmarks/escriptorium_paths.py DATA

It needs the environment of the tests marked `escriptorium` (see docs/escriptorium.md), and starts the same servers.
The book has one page of each source. PostgreSQL's own time is not counted.
"""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from books import corpus_pages, newspaper
from meter import READORDER, Cost, cost_of, cpu_of, memory_of, seconds
from pages import parser_for
from speed import HERE, LAYOUT, Bench

sys.path.insert(0, str(HERE.parent / "tests"))
from escriptorium_host.real.installation import Installation

ORDER = ("--layer", "ocr", *LAYOUT)


class Site:
    """The ways into an installation. Each takes a document's number."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.web, self.worker = psutil.Process(installation.web.pid), psutil.Process(installation.ordering.pid)

    def step(self, *words: object) -> list[int]:
        return json.loads(self.installation.run(HERE / "escriptorium_steps.py", *words).splitlines()[-1])

    def client(self, document: int, *options: str, with_server: bool = True) -> Cost:
        site = self.installation
        words = ("escriptorium", site.url, document, *options, "--journal", site.folder / "journal")
        return cost_of(*READORDER, *words, servers=[self.web] * with_server, env={"ESCRIPTORIUM_TOKEN": site.token})

    def manage(self, document: int, *options: str) -> Cost:
        site = self.installation
        words = (site.python, site.app / "manage.py", "readorder", document, *options)
        return cost_of(*words, env=site.environment, cwd=site.folder)

    def hook(self, document: int) -> Cost:
        """What the worker spends. It loads our code at its first page."""
        before = cpu_of([self.worker])
        waited = seconds(partial(self.step, "hook", document), time.perf_counter)
        return Cost(cpu_of([self.worker]) - before, memory_of([self.worker]), waited)

    def shuffle(self, document: int) -> float:
        """The seconds in which the server saves a new number for each line of the first page, without our client."""
        call, path = self.installation.call, f"documents/{document}/parts/"
        path += f"{call('GET', path)['results'][0]['pk']}/"
        keys = [line["pk"] for line in call("GET", path)["lines"]]
        random.Random(0).shuffle(keys)
        body = {"lines": [{"pk": pk, "order": number} for number, pk in enumerate(keys)]}
        return seconds(partial(call, "PUT", f"{path}lines/bulk_update/", json=body), time.perf_counter)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--lines", type=int, default=1000, help="size of the shuffled page (%(default)s)")
    parser.set_defaults(pages=1)
    options, app = parser.parse_args(), Path(os.environ["ESCRIPTORIUM_APP"]).resolve()
    with tempfile.TemporaryDirectory() as folder, Installation.started(app, Path(folder)) as installation:
        site, scratch = Site(installation), Path(folder)
        bench = Bench(corpus_pages(options, scratch / "originals"), scratch)
        (scratch / "large").mkdir()
        newspaper(options.data, options.lines, scratch / "large" / "page.xml")
        *documents, large = site.step("fill", *(size / "pages" for size in bench.files), scratch / "large")

        bench.reorder("`reorder`", "pages", "ordered", *LAYOUT)
        bench.table.add("REST client and web server", [site.client(pk, *ORDER) for pk in documents])
        bench.table.add("the same, with nothing to change", [site.client(pk, *ORDER) for pk in documents])
        bench.table.add("the hook's worker, default", [site.hook(pk) for pk in documents])
        bench.table.add("`manage.py readorder`, after the hook", [site.manage(pk, *ORDER) for pk in documents])

        bare, own = site.shuffle(large), site.client(large, *ORDER, "--overwrite", with_server=False)
        print(f"\nA shuffled page of {options.lines:,} lines, by the clock: one bare request {bare:.1f} s;")
        print(f"the client {own.seconds:.1f} s, of which {own.cpu_seconds:.1f} s are its own CPU time")


if __name__ == "__main__":
    main()
