"""The `kraken-readorder` command. Each command lives in the module of its name and imports its heavy parts late."""

from __future__ import annotations

import importlib
from typing import Any

import click

from kraken_readorder import __version__
from kraken_readorder.errors import ReadOrderError
from kraken_readorder.messages import complain
from kraken_readorder.messages import note as note

COMMANDS = ("reorder", "restore", "text", "export", "review", "report", "evaluate", "train", "escriptorium")
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ReadOrderError as error:
            complain(error)
            ctx.exit(error.exit_status)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            complain(error)
            ctx.exit(1)
        except MemoryError:
            complain("there is not enough memory")
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__, prog_name="kraken-readorder")
def main() -> None:
    """Find the reading order of PAGE-XML and ALTO pages.

    Exit status: 0 all done, 1 a page or an output failed, 2 wrong options, profile or corrections, 3 a model cannot
    be loaded, 130 interrupted.
    """
