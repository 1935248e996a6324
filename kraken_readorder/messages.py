"""One-line messages on stderr, alike in our commands and inside hosts."""

import re
import sys

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """With escapes, valid in JSON too, for what a terminal would take as a command. Tabs and line feeds stay."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def complain(message: object) -> None:
    """Print an error."""
    _say("Error", message)


def note(message: object) -> None:
    """Print what the user should know, though nothing failed."""
    _say("Note", message)


def _say(kind: str, message: object) -> None:
    # Written to whatever sys.stderr is now, which a progress bar replaces to keep its own line last.
    click.echo(f"{kind}: {printable(' '.join(str(message).splitlines()))}", file=sys.stderr)
