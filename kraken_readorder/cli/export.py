"""`kraken-readorder export`."""

from __future__ import annotations

from pathlib import Path

import click

from kraken_readorder.errors import InputError


def _holds_pages(file: Path) -> bool:
    from kraken_readorder import formats

    if file.name.lower() == "mets.xml":
        return True
    try:
        return formats.is_page_file(file) and bool(formats.load(file))
    except InputError:
        return False


@click.command()
@click.argument("ordered", nargs=-1, required=True, type=click.Path(exists=True, readable=False, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="File to write.")
@click.option("--format", "kind", type=click.Choice(["tei", "html"]), help="[default: html for a .html file, else tei]")
@click.option("--title", help="The edition's title.  [default: the name of the first input]")
@click.option("--force", is_flag=True, help="Replace the file even if it was edited, or is not an export.")
def export(ordered: tuple[Path, ...], output: Path, kind: str | None, title: str | None, force: bool) -> None:
    """Write an ordered page or book as an edition, with each gloss and note at its word."""
    from kraken_readorder.cli.books import Book
    from kraken_readorder.export.html import write_html
    from kraken_readorder.export.seal import writing_edition
    from kraken_readorder.export.tei import write_tei

    book = Book(ordered)
    if output.is_file() and (any(map(output.samefile, ordered)) or _holds_pages(output)):
        raise click.UsageError(f"{output} holds pages or their order; the edition needs a file of its own")
    as_html = kind == "html" if kind else output.suffix.lower() in (".html", ".htm")
    with writing_edition(output, force) as file:
        (write_html if as_html else write_tei)(book, file, title or ordered[0].resolve().stem)
        if book.failed == len(book.files):
            raise InputError(f"{output}: not written, since no page could be read")
    if book.failed:
        raise click.exceptions.Exit(InputError.exit_status)
