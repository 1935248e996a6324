"""`manage.py readorder`."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand, CommandError

from kraken_readorder.errors import ReadOrderError, SettingsError
from kraken_readorder.hosts.escriptorium.options import REQUEST_OPTIONS
from kraken_readorder.hosts.escriptorium.request import DocumentRequest, Walk
from kraken_readorder.hosts.escriptorium.server import config
from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore
from kraken_readorder.options import SETTING_OPTIONS


class Command(BaseCommand):
    help = "Order the lines of existing documents stream after stream, undo a run, or export the streams."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("documents", nargs="+", type=int, metavar="DOCUMENT", help="A document's number.")
        for name, keywords in REQUEST_OPTIONS.items():
            action = "store" if "metavar" in keywords else "store_true"
            parser.add_argument("--" + name.replace("_", "-"), action=action, **keywords)
        group = parser.add_argument_group("in place of READORDER_SETTINGS")
        for name, keywords in SETTING_OPTIONS.items():
            kind = float if keywords.get("type") is float else str
            group.add_argument("--" + name.replace("_", "-"), type=kind, default=SUPPRESS, help=keywords["help"])

    def handle(self, documents: list[int], **options: Any) -> None:
        try:
            request = DocumentRequest(**{name: options[name] for name in REQUEST_OPTIONS})
            orderer = config.orderer(**{name: options[name] for name in SETTING_OPTIONS if name in options})
            walks = []
            for pk in dict.fromkeys(documents):
                document = apps.get_model("core", "Document").objects.filter(pk=pk).first()
                if document is None:
                    raise SettingsError(f"there is no document {pk}")
                export = request.export and str(Path(request.export, str(pk)))
                walks.append(Walk(DatabaseStore(document), orderer, replace(request, export=export), pk))
            failures = sum(walk.carry_out(self.stdout.write, self.stderr.write) for walk in walks)
        except ReadOrderError as error:
            raise CommandError(str(error), returncode=error.exit_status) from None
        if failures:
            raise CommandError(f"{failures} of the pages failed")
