"""`kraken-readorder review`."""

from __future__ import annotations

import logging
import threading
import webbrowser
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from kraken_readorder.cli import note
from kraken_readorder.options import SETTING_OPTIONS, setting_options
from kraken_readorder.settings import Method, Settings

images_option = click.option(
    "--images",
    type=click.Path(exists=True, path_type=Path),
    help="Folder or zip of the scans, if they are not beside the ordered pages: usually the input of reorder.",
)
font_option = click.option(
    "--font",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A TTF, OTF or WOFF font for the transcriptions, such as one with medieval abbreviation signs.",
)


@click.command()
@click.argument("ordered", type=click.Path(exists=True, path_type=Path))
@images_option
@font_option
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Port on 127.0.0.1.  [default: any free one]")
@click.option(
    "--method",
    type=click.Choice(["semantic", "layout"]),
    help="How pages are solved again and learned from.  [default: as each page was ordered]",
)
@click.option(
    "--effort", type=click.FloatRange(0.01, 20), default=1.0, show_default=True, help="Scales the time spent learning."
)
@setting_options(without=tuple(set(SETTING_OPTIONS) - {"model", "device", "profile"}))
def review(
    ordered: Path,
    images: Path | None,
    font: Path | None,
    no_browser: bool,
    port: int,
    method: Method | None,
    effort: float,
    **options: Any,
) -> None:
    """Correct orders in the browser. Every decision is saved into its page."""
    from kraken_readorder.orderer import Orderer
    from kraken_readorder.review.catalogue import Catalogue
    from kraken_readorder.review.desk import Desk
    from kraken_readorder.review.learning import Learner, learned_profile
    from kraken_readorder.review.scans import ScanPlaces
    from kraken_readorder.review.server import Server
    from kraken_readorder.review.solving import Orderers

    given, catalogue = Settings(**options), Catalogue(ordered, note)
    learned = learned_profile(catalogue.folder)
    settings = replace(given, profile=learned) if learned.is_file() and not given.profile else given
    if settings.profile:
        Orderer(settings).check()
    desk = Desk(catalogue, ScanPlaces(images), Orderers(settings, method))
    server = Server(desk, Learner(desk, given, effort), font, port)
    click.echo(server.address)
    click.echo("Decisions are saved as you make them. Ctrl-C closes the desk.", err=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a browser asks for many tiles at once
    threading.Thread(target=catalogue.survey, daemon=True).start()
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()
