"""Add the recorded streams to eScriptorium's own PAGE and ALTO export, for documents that opted in."""

from __future__ import annotations

import logging
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from django.utils.module_loading import import_string

from kraken_readorder.errors import ReadOrderError
from kraken_readorder.hosts.escriptorium.export import Reading, with_streams
from kraken_readorder.hosts.escriptorium.run import Visit
from kraken_readorder.hosts.escriptorium.server import config
from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore

logger = logging.getLogger(__name__)


def install() -> None:
    """Put a subclass of each XML exporter in eScriptorium's table of exporters, which is not a public interface."""
    try:
        table = import_string("imports.export.ENABLED_EXPORTERS")
        for entry in (table["pagexml"], table["alto"]):
            if not issubclass(entry["class"], WithStreams):
                entry["class"] = type(entry["class"].__name__, (WithStreams, entry["class"]), {})
    except (ImportError, KeyError, TypeError) as error:  # The server has to start all the same.
        logger.error("This eScriptorium's export will carry no streams (%r): use manage.py readorder --export", error)


class WithStreams:
    """Rewrites the finished archive. Whatever goes wrong here, the user gets eScriptorium's own export."""

    document: Any
    report: Any
    part_pks: list[int]
    filepath: str

    def render(self) -> None:
        super().render()  # type: ignore[misc]
        try:
            if config.wishes(self.document):
                with TemporaryDirectory(dir=Path(self.filepath).parent) as folder:
                    self._rewrite(draft := Path(folder, "export.zip"))
                    draft.replace(self.filepath)
        except Exception as error:
            logger.exception("Cannot add the reading streams to %s", self.filepath)
            self.report.append(f"Exported without reading streams: {error}")

    def _rewrite(self, draft: Path) -> None:
        store = DatabaseStore(self.document)
        named = [
            (f"{os.path.splitext(part.filename)[0]}.xml", part.pk)
            for part in self.document.parts.filter(pk__in=self.part_pks)
        ]
        parts, uses = dict(named), Counter(name for name, _ in named)
        with ZipFile(self.filepath) as source, ZipFile(draft, "w") as target:
            for member in source.infolist():
                data, name = source.read(member), member.filename
                try:
                    if uses[name] > 1:
                        raise ReadOrderError("several pages have this name")
                    if name in parts:
                        data = _add_streams(store, parts[name], name, data)
                except ReadOrderError as error:
                    self.report.append(f"No reading streams in {name}: {error}")
                target.writestr(member, data)


def _add_streams(store: DatabaseStore, part: int, name: str, data: bytes) -> bytes:
    visit = Visit.of(store, part)
    if visit.present is None:
        raise ReadOrderError("we have not ordered the page, or eScriptorium has sorted it since")
    names = {str(line.pk): line.external_id for line in visit.snapshot.lines}
    return with_streams(data, name, Reading.of(visit.present), names)
