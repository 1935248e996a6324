"""`kraken-readorder train`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from kraken_readorder.errors import InputError, OutputError, SettingsError
from kraken_readorder.options import SETTING_OPTIONS, setting_options
from kraken_readorder.settings import Settings


@click.command()
@click.argument("inputs", metavar="PAGES...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The profile.")
@click.option(
    "--corrected/--uncorrected",
    default=None,
    help="Whether the pages' order is right.  [default: another tool's ReadingOrder is, and a person's decisions]",
)
@click.option(
    "--method",
    type=click.Choice(["semantic", "layout"]),
    default="semantic",
    show_default=True,
    help="The method that the profile is for. layout learns no language, and loads no language model.",
)
@click.option(
    "--effort", type=click.FloatRange(0.01, 20), default=1.0, show_default=True, help="Scales the time spent learning."
)
@setting_options(without=tuple(set(SETTING_OPTIONS) - {"model", "device", "direction", "profile"}))
def train(inputs: tuple[Path, ...], output: Path, corrected: bool | None, effort: float, **options: Any) -> None:
    """Learn a collection's layout and language from pages and .txt files."""
    from kraken_readorder.batch.inputs import xml_names
    from kraken_readorder.cli.pages import read_pages
    from kraken_readorder.formats.archives import is_folder
    from kraken_readorder.orderer import Orderer
    from kraken_readorder.profile import Profile, check_target, complete_profile, load_profile, save_profile
    from kraken_readorder.training.collection import TEXT_FILES, Collection

    settings = Settings(**options)
    check_target(output)
    base = complete_profile(settings.profile)
    collection = Collection(Orderer(replace(settings, method="layout")), corrected)
    pages = []
    for path in inputs:
        # Beside pages, text files are mostly exports of the same lines in the wrong order.
        has_pages = is_folder(path) and any(xml_names(path))
        files = [] if has_pages else sorted(path.rglob("*")) if path.is_dir() else [path]
        texts = [file for file in files if file.name.lower().endswith(TEXT_FILES)]
        for file in texts:
            collection.add_text_file(file)
        pages += [] if texts else [path]
    failed = read_pages(pages, lambda file, _name: collection.add_page_file(file)) if pages else []
    if not collection.transcribed.items and not collection.passages.items:
        raise SettingsError("nothing to learn from: the inputs hold no text and no page with two lines")

    from kraken_readorder.training.adapt import adapt

    learned = adapt(settings, base, collection, click.echo, effort)
    if not any(vars(learned).values()) and output.exists() and output.stat().st_size:
        raise OutputError(f"{output}: is kept as it is, since nothing was learned")
    save_profile(learned.over(load_profile(settings.profile) if settings.profile else Profile()), output)
    click.echo(f"Wrote {output}" + ("" if learned else ", which changes nothing"))
    if failed:
        raise click.exceptions.Exit(InputError.exit_status)
