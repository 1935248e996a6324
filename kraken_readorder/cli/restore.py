"""`kraken-readorder restore`."""

from __future__ import annotations

from pathlib import Path

import click

from kraken_readorder.cli import note
from kraken_readorder.cli.targets import check_target, target_options


@click.command()
@target_options
@click.option("--force", is_flag=True, help="Replace outputs even if they may hold a person's work.")
def restore(inputs: tuple[Path, ...], output: str | None, in_place: bool, force: bool) -> None:
    """Put back the order and regions that pages had before 'reorder'.

    What people have edited since is kept. A page that was never ordered comes out as it is.
    """
    check_target(output, in_place)

    from kraken_readorder.batch.job import Restore
    from kraken_readorder.batch.plan import make_plan
    from kraken_readorder.batch.pools import in_this_process
    from kraken_readorder.batch.run import run
    from kraken_readorder.cli.progress import Progress

    plan = make_plan(inputs, output)
    with Progress(len(plan.pages), written="restored", failed="failed") as progress:
        run(Restore(force), plan, in_this_process, progress.add, note, force=force)
    if progress.counts["failed"]:
        raise click.exceptions.Exit(1)
