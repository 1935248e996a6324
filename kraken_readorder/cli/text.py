"""`kraken-readorder text`."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kraken_readorder.cli.targets import input_argument
from kraken_readorder.page import ROLES, Role

if TYPE_CHECKING:
    from kraken_readorder.book.pages import BookPage


@click.command()
@input_argument
@click.option("--role", type=click.Choice(ROLES), help="Print only the streams of this role, without labels.")
@click.option("--follow", metavar="TEXT", help="Print one text through the book, such as main1 or note2.")
@click.option("--list", "listed", is_flag=True, help="List the book's texts, with the names that --follow takes.")
@click.option("--notes", is_flag=True, help="Print the main text with its glosses and notes in place.")
@click.option("--join-words", is_flag=True, help="Join words that a hyphen breaks over a line or a page.")
@click.option(
    "--page-marks/--no-page-marks", default=None, help="Start each page with [page NAME].  [default: unless one file]"
)
@click.option("--json", "as_json", is_flag=True, help="Print streams as JSON, with line ids, passages and anchors.")
def text(
    inputs: tuple[Path, ...],
    role: Role | None,
    follow: str | None,
    listed: bool,
    notes: bool,
    join_words: bool,
    page_marks: bool | None,
    as_json: bool,
) -> None:
    """Print the streams of an ordered page, or of a whole book.

    The pages of a folder come in the order of its METS file, or else in the natural order of their names.
    """
    if as_json and (join_words or notes or listed):
        raise click.UsageError("--join-words, --notes and --list do not go with --json, which gives each line as it is")
    if notes and (role not in (None, "main") or (follow or "").startswith("note")):
        raise click.UsageError("--notes sets the notes into the main text, so it goes with no other role")
    if follow is not None and not re.fullmatch(r"(main|note)[1-9]\d*", follow):
        raise click.UsageError("--follow takes the name of a text, such as main1; --list shows them")

    from kraken_readorder.book import listing
    from kraken_readorder.book.printing import Selection, plain_text
    from kraken_readorder.cli.books import Book

    book, selection = Book(inputs), Selection(role, follow, notes)
    missing = follow

    def pages() -> Iterator[BookPage]:
        nonlocal missing
        for page in book:
            missing = None if missing in page.texts.values() else missing
            yield page

    if as_json:
        pieces = listing.as_json(pages(), selection, book.alone)
    elif listed:
        pieces = (line + "\n" for line in listing.list_texts(pages(), selection))
    else:
        marks = not book.alone if page_marks is None else page_marks
        pieces = (line + "\n" for line in plain_text(pages(), selection, marks=marks, join_words=join_words))
    sys.stdout.buffer.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
    sys.stdout.buffer.flush()
    if missing:
        raise click.UsageError(f"this book has no text {missing}; --list shows those that it has")
    if book.failed:
        raise click.exceptions.Exit(1)
