"""`kraken-readorder reorder`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

from kraken_readorder.cli import note
from kraken_readorder.cli.targets import check_target, target_options
from kraken_readorder.options import setting_options
from kraken_readorder.settings import Settings


@click.command()
@target_options
@click.option("--keep-regions", is_flag=True, help="Move no line out of its region; refer to lines instead.")
@click.option(
    "--corrections",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    help="Pinned links, which replace those of the pages that it names. May be repeated.",
)
@click.option(
    "-j", "--jobs", metavar="N", type=click.IntRange(min=1), help="Workers, one core each.  [default: as memory allows]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
@click.option("--force", is_flag=True, help="Order every page again, and replace outputs even if they hold edits.")
@click.option("--forget-corrections", is_flag=True, help="Drop the decisions that people have made on these pages.")
@setting_options()
def reorder(
    inputs: tuple[Path, ...],
    output: str | None,
    in_place: bool,
    keep_regions: bool,
    corrections: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    force: bool,
    forget_corrections: bool,
    **chosen: Any,
) -> None:
    """Find the reading streams of pages and write them back.

    INPUT is a PAGE or ALTO file, or a folder tree or zip of them. If a run is cut short, the same command resumes it.
    """
    check_target(output, in_place)
    if jobs and scheduler:
        raise click.UsageError("--jobs does not go with --scheduler: the cluster's workers do the pages")

    from kraken_readorder.batch.context import uses_context
    from kraken_readorder.batch.job import Reorder
    from kraken_readorder.batch.plan import make_plan, names_one_file
    from kraken_readorder.batch.pools import Pool
    from kraken_readorder.batch.run import local_pool, run
    from kraken_readorder.cli.progress import Progress
    from kraken_readorder.corrections import load
    from kraken_readorder.files import Options

    job = Reorder(Settings(**chosen), Options(keep_regions, force, forget_corrections))
    held = load(*corrections)
    plan = make_plan(inputs, output)
    tasks, pins = plan.pages, plan.pins(held, note)

    pool: Pool
    if scheduler:
        from kraken_readorder.batch.cluster import on_cluster

        pool = partial(on_cluster, scheduler, note)
    else:
        pool = local_pool(job.settings, len(tasks), jobs)
    with Progress(len(tasks), written="ordered", skipped="skipped", failed="failed", doubtful="doubtful") as progress:
        context, record = uses_context(job.settings), not names_one_file(inputs)
        run(job, plan, pool, progress.add, note, pins=pins, context=context, record=record, force=force)
    if progress.counts["failed"]:
        raise click.exceptions.Exit(1)
