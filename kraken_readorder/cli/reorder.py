"""`kraken-readorder reorder`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from kraken_readorder.options import setting_options
from kraken_readorder.orderer import Orderer
from kraken_readorder.settings import Settings


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option("--keep-regions", is_flag=True)
@click.option("--corrections", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@setting_options()
def reorder(
    inputs: tuple[Path, ...], output: Path, keep_regions: bool, corrections: Path | None, **settings: Any
) -> None:
    """Order pages and write their reading streams back."""
    from kraken_readorder.batch.inputs import iter_pages
    from kraken_readorder.corrections import load

    orderer = Orderer(Settings(**settings))
    held = load(corrections) if corrections else None
    for source, name in iter_pages(inputs, leave_out=output):
        target = output if inputs == (source,) and not output.is_dir() else output / name
        target.parent.mkdir(parents=True, exist_ok=True)
        orderer.order_file(source, target, keep_regions=keep_regions, pins=held.pins_for(name) if held else None)
