"""One-line messages on stderr, alike in our commands and inside hosts."""

import sys

import click


def complain(message: object) -> None:
    """Print an error."""
    _say("Error", message)


def note(message: object) -> None:
    """Print what the user should know, though nothing failed."""
    _say("Note", message)


def _say(kind: str, message: object) -> None:
    # Written to whatever sys.stderr is now, which a progress bar replaces to keep its own line last.
    click.echo(f"{kind}: {' '.join(str(message).splitlines())}", file=sys.stderr)
