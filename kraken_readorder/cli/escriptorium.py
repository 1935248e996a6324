"""`kraken-readorder escriptorium`."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from kraken_readorder.cli import complain
from kraken_readorder.hosts.escriptorium.options import REQUEST_OPTIONS
from kraken_readorder.options import setting_options
from kraken_readorder.orderer import Orderer
from kraken_readorder.settings import Settings


def _request_options(command: Any) -> Any:
    for name, keywords in reversed(REQUEST_OPTIONS.items()):
        command = click.option("--" + name.replace("_", "-"), is_flag="metavar" not in keywords, **keywords)(command)
    return command


@click.command()
@click.argument("url")
@click.argument("document", type=click.IntRange(1, 2**31 - 1))
@_request_options
@click.option(
    "--journal",
    type=click.Path(dir_okay=False, path_type=Path),
    default=lambda: Path(click.get_app_dir("kraken-readorder"), "escriptorium.journal"),
    help="The file that keeps streams and previous orders.  [default: in your configuration folder]",
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 86400),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for each answer.",
)
@click.option("--allow-http", is_flag=True, help="Send the token unencrypted to a server on another machine.")
@setting_options()
def escriptorium(url: str, document: int, journal: Path, timeout: int, allow_http: bool, **options: Any) -> None:
    """Order a document on an eScriptorium server, in place.

    URL is the server's address and DOCUMENT the number in the document's address. The environment variable
    ESCRIPTORIUM_TOKEN holds the API key from your profile.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from kraken_readorder.hosts.escriptorium.request import DocumentRequest, Walk
    from kraken_readorder.hosts.escriptorium.rest.api import Api
    from kraken_readorder.hosts.escriptorium.rest.journal import Journal
    from kraken_readorder.hosts.escriptorium.rest.store import RestStore

    request = DocumentRequest(**{name: options.pop(name) for name in REQUEST_OPTIONS})
    orderer = Orderer(Settings(**options))
    token = os.environ.get("ESCRIPTORIUM_TOKEN", "").strip()
    writes = not (request.dry_run or request.export)
    with (
        closing(Api(url, token, timeout=timeout, allow_http=allow_http)) as api,
        closing(Journal(journal, api.url, document, create=writes)) as records,
    ):
        walk = Walk(RestStore(api, document, records), orderer, request, document)
        console = Console(stderr=True)
        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=sys.stdout.isatty(),
        ) as progress:
            failures = walk.carry_out(print, complain, lambda pages: progress.track(pages, description="Pages"))
    if failures:
        raise SystemExit(1)
