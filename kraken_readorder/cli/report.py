"""`kraken-readorder report`."""

from __future__ import annotations

from pathlib import Path

import click

from kraken_readorder.cli import note
from kraken_readorder.errors import InputError


@click.command()
@click.argument("ordered", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Folder for the report.")
@click.option(
    "--images",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Folder of the scans, if they are not beside the ordered pages: usually the input of reorder.",
)
@click.option("--copy-scans", is_flag=True, help="Put reduced scans into the report, so that it can be sent away.")
@click.option(
    "--corrections",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Earlier corrections, to show and to keep in the next saved file. Repeat it to merge several.",
)
def report(
    ordered: tuple[Path, ...], output: Path, images: Path | None, copy_scans: bool, corrections: tuple[Path, ...]
) -> None:
    """Write HTML pages on which to review and correct orders."""
    from kraken_readorder.cli.pages import read_pages
    from kraken_readorder.corrections import load
    from kraken_readorder.report.writer import INDEX, write_report

    with write_report(output, load(*corrections), images, copy_scans, note) as written:
        failed = read_pages(ordered, written.add, distinct_names=True)
    if written.rows > len(failed):
        hint = "" if written.scans or images else " (see --images)"
        click.echo(
            f"{written.doubtful:,} doubtful, {written.scans:,} with scans{hint}. Open {output / INDEX}", err=True
        )
    if failed:
        raise click.exceptions.Exit(InputError.exit_status)
