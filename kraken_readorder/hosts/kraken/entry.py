"""The `kraken.cli` entry point. Kraken loads it unguarded, in eScriptorium's processes too, so it must never raise."""

from __future__ import annotations

import sys


def __getattr__(name: str) -> object:
    """Attach to kraken when it asks for `reorder`. At import time kraken may not be there yet."""
    if name != "reorder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from kraken_readorder.hosts.kraken import commands

        commands.attach(sys.modules.get("kraken.kraken"))
    except Exception as error:
        return _unavailable(error)
    return commands.reorder


def _unavailable(error: Exception) -> object:
    """A command that tells why there is no real one. Kraken, which runs on click, has imported it by now."""
    import click

    @click.command("reorder", context_settings={"ignore_unknown_options": True})
    @click.argument("ignored", nargs=-1, metavar="")
    def reorder(ignored: tuple[str, ...]) -> None:
        """Unavailable: run it to see why."""
        raise click.ClickException(f"kraken_readorder could not attach to kraken: {error!r}")

    return reorder
