"""The arguments of the commands that rewrite pages: INPUT..., and either -o or --in-place."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

input_argument = click.argument(
    "inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(exists=True, readable=False, path_type=Path)
)


def target_options(command: Any) -> Any:
    output = click.option(
        "-o", "--output", type=click.Path(readable=False), help="A file for one file, otherwise a folder or a zip."
    )
    in_place = click.option("--in-place", is_flag=True, help="Rewrite the inputs.")
    return input_argument(output(in_place(command)))


def check_target(output: str | None, in_place: bool) -> None:
    if output == "" or (output is not None) == in_place:
        raise click.UsageError("give either -o OUTPUT or --in-place")
