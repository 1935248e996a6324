#!/usr/bin/env python3
"""CPU time and peak memory of every interface, from a cold start, on one page, a book and ten times that book.

    python benchmarks/speed.py DATA                            the commands, the Python API, Dask and large pages
    python benchmarks/speed.py DATA --only kraken ocrd         in an environment that has them
    python benchmarks/speed.py DATA --only methods --view bare --pages 15 --earlier CHECKOUT

The book has two pages of each source. Rows use `--method layout` unless they say "default". kraken_share.py times the
kraken option, escriptorium_paths.py that host, scale.py large collections and review.py the desk.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from pathlib import Path

import psutil
from books import book_sizes, collection, corpus_pages, newspaper
from meter import READORDER, Cost, Table, cost_of
from pages import parser_for

HERE = Path(__file__).resolve().parent
LAYOUT = ("--method", "layout")
LINES_OF_LARGE_PAGES = 1000, 10_000
API = """
import sys
from pathlib import Path
from kraken_readorder import Orderer, Settings
orderer = Orderer(Settings(method="layout"))
for file in Path("pages").rglob("*.xml"):
    orderer.order_file(file, Path("api", file))
"""


class Bench:
    """A folder for each size, in which `pages` is the input. Commands run in those folders."""

    def __init__(self, pages: list[Path], scratch: Path) -> None:
        sizes = book_sizes(pages)
        self.scratch, self.table = scratch, Table(sizes)
        self.files = {scratch / str(size): collection(pages, size, scratch / str(size) / "pages") for size in sizes}

    def each(self, title: str, measure: Callable[[list[Path]], Cost]) -> None:
        costs = []
        for folder, files in self.files.items():
            with chdir(folder):
                costs.append(measure(files))
        self.table.add(title, costs)

    def row(self, title: str, *words: object, **keywords: object) -> None:
        self.each(title, lambda _: cost_of(*words, **keywords))

    def reorder(self, title: str, source: str, target: str, *options: object, **keywords: object) -> None:
        self.row(title, *READORDER, "reorder", source, "-o", target, "--jobs", 1, *options, **keywords)


def methods(bench: Bench) -> None:
    bench.reorder("`reorder`, default", "pages", "by-default")


def commands(bench: Bench) -> None:
    bench.reorder("`reorder`, resumed with nothing to do", "pages", "ordered", *LAYOUT)
    bench.reorder("`reorder --force`, over its output", "pages", "ordered", *LAYOUT, "--force")
    bench.reorder("`reorder`, of ordered pages", "ordered", "again", *LAYOUT)
    bench.each("`reorder`, files by name", _reorder_files)
    for folder in bench.files:
        shutil.make_archive(str(folder / "pages"), "zip", folder / "pages")
    bench.reorder("`reorder`, zip to zip", "pages.zip", "ordered.zip", *LAYOUT)
    for words in (
        "restore ordered -o restored",
        "text ordered",
        "text ordered.zip",
        "text ordered --notes --join-words",
        "export ordered -o edition.xml",
        "export ordered -o edition.html",
        "report ordered -o report",
        "evaluate ordered --corrected --method layout --kraken-max-lines 0",
    ):
        bench.row(f"`{words.partition(' --corrected')[0]}`", *READORDER, *words.split())


def _reorder_files(files: list[Path]) -> Cost:
    return cost_of(*READORDER, "reorder", *files, "-o", "named/", "--jobs", 1, *LAYOUT)


def python(bench: Bench) -> None:
    bench.row("`Orderer.order_file`", sys.executable, "-c", API)


def dask(bench: Bench) -> None:
    with _cluster(bench.scratch) as (address, servers):
        words = ("reorder", "pages", "-o", "by-dask", *LAYOUT, "--scheduler", address)
        bench.row("Dask, with its scheduler and one worker", *READORDER, *words, servers=servers)


@contextmanager
def _cluster(scratch: Path) -> Iterator[tuple[str, list[psutil.Process]]]:
    from distributed import Client

    found = scratch / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", found]
    with ExitStack() as stack:
        servers = []
        for own in (["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"]):
            words = [sys.executable, "-m", "dask", *own, *shared]
            servers.append(stack.enter_context(psutil.Popen(words, cwd=scratch, stderr=subprocess.DEVNULL)))
            stack.callback(servers[-1].terminate)
        while not found.exists() and servers[0].poll() is None:
            time.sleep(0.1)
        with Client(scheduler_file=str(found), set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
            address = client.scheduler.address
        yield address, servers


def kraken(bench: Bench) -> None:
    def measure(files: list[Path]) -> Cost:
        Path("by-kraken").mkdir()
        pairs = (word for file in files for word in ("-i", file, Path("by-kraken", file.name)))
        return cost_of(sys.executable, "-m", "kraken.kraken", "-f", "page", *pairs, "reorder", *LAYOUT)

    bench.each("`kraken reorder`", measure)


def ocrd(bench: Bench) -> None:
    sys.path.insert(0, str(HERE.parent / "tests"))
    from ocrd_host.test_processor import EXECUTABLE, make_workspace

    for folder, files in bench.files.items():
        make_workspace(folder / "workspace", files)
    groups = ("-m", "workspace/mets.xml", "-I", "OCR-D-OCR", "-O")
    bench.row("OCR-D", *EXECUTABLE, *groups, "OCR-D-ORDER", "-P", "method", "layout")
    dummy = Path(sys.executable).with_name("ocrd-dummy")
    bench.row("`ocrd-dummy`, which only copies PAGE", dummy, *groups, "OCR-D-COPY")


def large_pages(data: Path, scratch: Path) -> None:
    print(
        "\n| lines on one page | `reorder`, `layout` | `reorder`, default | `text` | `restore` |\n" + "|---" * 5 + "|"
    )
    for count in LINES_OF_LARGE_PAGES:
        page, ordered = newspaper(data, count, scratch / f"{count}.xml"), scratch / f"ordered-{count}.xml"
        run = partial(cost_of, *READORDER)
        costs = (
            run("reorder", page, "-o", ordered, *LAYOUT),
            run("reorder", page, "-o", scratch / f"default-{count}.xml"),
            run("text", ordered),
            run("restore", ordered, "--in-place"),
        )
        print(f"| {count:,} | {' | '.join(map(str, costs))} |", flush=True)


SECTIONS = {section.__name__: section for section in (methods, commands, python, dask, kraken, ocrd)}


def main() -> None:
    parser = parser_for(__doc__)
    usual = ["methods", "commands", "python", "dask", "large"]
    parser.add_argument("--only", nargs="+", choices=[*SECTIONS, "large"], default=usual)
    parser.add_argument("--earlier", type=Path, metavar="CHECKOUT", help="an earlier release, to time its `layout`")
    parser.set_defaults(pages=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(corpus_pages(options, Path(folder, "originals")), Path(folder))
        bench.reorder("`reorder`, a folder", "pages", "ordered", *LAYOUT)
        if options.earlier:
            path = {"PYTHONPATH": str(options.earlier.resolve())}
            bench.reorder("the same by the earlier release", "pages", "earlier", *LAYOUT, env=path)
        for name in filter(SECTIONS.__contains__, options.only):
            SECTIONS[name](bench)
        if "large" in options.only:
            large_pages(options.data, Path(folder))


if __name__ == "__main__":
    main()
