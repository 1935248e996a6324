"""`kraken-readorder report`."""

from __future__ import annotations

from pathlib import Path

import click

from kraken_readorder.cli import note
from kraken_readorder.cli.review import font_option, images_option
from kraken_readorder.errors import InputError


@click.command()
@click.argument("ordered", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Folder for the report.")
@images_option
@font_option
@click.option("--copy-scans", is_flag=True, help="Put reduced scans into the report, so that it can be sent away.")
@click.option(
    "--corrections",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Show the pages as this corrections file would make them. Repeat it to merge several.",
)
def report(
    ordered: tuple[Path, ...],
    output: Path,
    images: Path | None,
    font: Path | None,
    copy_scans: bool,
    corrections: tuple[Path, ...],
) -> None:
    """Write HTML pages that show the orders, to send to someone."""
    from kraken_readorder.cli.pages import read_pages
    from kraken_readorder.corrections import load
    from kraken_readorder.report.writer import INDEX, Contents, write_report
    from kraken_readorder.review.scans import ScanPlaces

    with write_report(output, Contents(load(*corrections), ScanPlaces(images), copy_scans, font), note) as written:
        failed = read_pages(ordered, written.add, distinct_names=True)
    if written.rows > len(failed):
        hint = "" if written.scans or images else " (see --images)"
        click.echo(
            f"{written.doubtful:,} doubtful, {written.scans:,} with scans{hint}. Open {output / INDEX}", err=True
        )
    if failed:
        raise click.exceptions.Exit(InputError.exit_status)
