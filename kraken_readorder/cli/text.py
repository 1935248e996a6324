"""`kraken-readorder text`."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kraken_readorder.cli import complain, note
from kraken_readorder.cli.targets import input_argument
from kraken_readorder.errors import InputError, confined_to
from kraken_readorder.page import ROLES, Role

if TYPE_CHECKING:
    from kraken_readorder.book import PageText


@click.command()
@input_argument
@click.option("--role", type=click.Choice(ROLES), help="Print only this text, running on from page to page.")
@click.option("--join-words", is_flag=True, help="Join words that a hyphen breaks over a line or a page.")
@click.option(
    "--page-marks/--no-page-marks", default=None, help="Start each page with [page NAME].  [default: unless one file]"
)
@click.option("--json", "as_json", is_flag=True, help="Print streams as JSON, with line ids and confidences.")
def text(inputs: tuple[Path, ...], role: Role | None, join_words: bool, page_marks: bool | None, as_json: bool) -> None:
    """Print the streams of an ordered page, or of a whole book.

    The pages of a folder come in the order of its METS file, or else in the natural order of their names.
    """
    if as_json and join_words:
        raise click.UsageError("--join-words does not go with --json, which gives each line as it is")

    from kraken_readorder.batch.mets import in_book_order
    from kraken_readorder.batch.plan import names_one_file
    from kraken_readorder.book import plain_text, read_page

    files = [page for path in inputs for page in in_book_order(path, note)]
    alone = names_one_file(inputs)
    counts: Counter[str] = Counter()

    def pages() -> Iterator[PageText | None]:
        for file, name in files:
            try:
                with confined_to(file):
                    page = read_page(file, name, role)
                counts["unordered"] += not page.ordered
                yield page
            except InputError as error:
                complain(error)
                counts["failed"] += 1
                yield None

    if as_json:
        pieces = _json(filter(None, pages()), alone)
    else:
        marks = not alone if page_marks is None else page_marks
        pieces = (line + "\n" for line in plain_text(pages(), marks=marks, labels=not role, join_words=join_words))
    stdout = sys.stdout.buffer
    stdout.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
    stdout.flush()
    if counts["unordered"]:
        which = inputs[0] if alone else f"{counts['unordered']:,} of {len(files):,} files"
        note(f"{which}: not ordered by 'reorder', so printed in the order found there")
    if counts["failed"]:
        raise click.exceptions.Exit(1)


def _json(pages: Iterable[PageText], alone: bool) -> Iterator[str]:
    """One document, written page by page so that a book is never held whole."""
    yield "" if alone else '{"pages": [\n'
    for number, page in enumerate(pages):
        streams = [{"role": role, "lines": [line._asdict() for line in lines]} for role, lines in page.streams]
        content = {"streams": streams} if alone else {"name": page.name, "streams": streams}
        yield ("," if number else "") + json.dumps(content, ensure_ascii=False) + "\n"
    yield "" if alone else "]}\n"
