"""A document reached through eScriptorium's own models."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any

from django.apps import apps
from django.db import transaction

from kraken_readorder.errors import InputError
from kraken_readorder.hosts.escriptorium.annotations import Ends
from kraken_readorder.hosts.escriptorium.edit import Edit
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.server.models import PageRun
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot, StoredBlock, StoredLine

LINES_PER_UPDATE = 500


class DatabaseStore:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._standing = PageRun.objects.filter(part__document=document, undone=False).order_by("pk")
        script = document.main_script
        self.book = Book(
            read_direction=document.read_direction,
            script_code=script.iso_code if script else "",
            script_direction=script.text_direction if script else "",
            block_types=_types(document, "block_types"),
            line_types=_types(document, "line_types"),
        )

    def parts(self) -> list[int]:
        return list(self._document.parts.order_by("order", "pk").values_list("pk", flat=True))

    def layers(self) -> dict[str, int]:
        return dict(self._document.transcriptions.filter(archived=False).values_list("name", "pk"))

    def read(self, part: int) -> Snapshot:
        return _snapshot(self._part(part))

    def texts(self, part: int, layer: int) -> dict[int, str]:
        texts = apps.get_model("core", "LineTranscription").objects
        return dict(texts.filter(line__document_part=part, transcription=layer).values_list("line", "content"))

    def annotations(self, part: int) -> list[Ends]:
        annotations = apps.get_model("core", "TextAnnotation").objects
        return list(annotations.filter(part=part).values_list("start_line", "end_line"))

    def is_geometric(self, snapshot: Snapshot) -> bool:
        """Run the installed version's own sort, and roll it back."""
        with transaction.atomic():
            part = self._part(snapshot.part, lock=True)
            try:
                inspect.unwrap(type(part).recalculate_ordering)(part)
                return list(part.lines.order_by("order", "pk").values_list("pk", flat=True)) == snapshot.sequence
            except (TypeError, FileNotFoundError):  # It cannot sort a line without a shape, or a page without a scan.
                return False
            finally:
                transaction.set_rollback(True)

    def runs(self) -> list[tuple[str, int]]:
        return list(self._standing.values_list("run", "part"))

    def records(self, part: int) -> Iterator[Record]:
        for row in self._standing.filter(part=part).reverse().defer("data"):
            yield Record.from_json(row.run, "done", row.data)

    @transaction.atomic
    def write(self, snapshot: Snapshot, edit: Edit, record: Record, undone: Sequence[str] = ()) -> bool:
        part = self._part(snapshot.part, lock=True)  # Until we commit, no line or block can be added to it.
        lines = list(part.lines.select_for_update().order_by("pk").only("order", "block", "document_part"))
        blocks = list(part.blocks.select_for_update().order_by("pk"))
        if _snapshot(part) != snapshot:
            return False
        created = {
            piece.id: part.blocks.create(external_id=piece.id, box=piece.box, typology_id=piece.typology).pk
            for piece in edit.create
        }
        moved = edit.blocks(created)
        changed = [line for line in lines if line.order != edit.numbers[line.pk] or line.pk in moved]
        for line in changed:
            line.order, line.block_id = edit.numbers[line.pk], moved.get(line.pk, line.block_id)
        part.lines.model.objects.bulk_update(changed, ["order", "block"], batch_size=LINES_PER_UPDATE)
        for block in blocks:
            if block.pk in edit.delete:
                block.refresh_from_db()  # Each deletion renumbers the blocks behind it.
                block.delete()
        values = {"undone": record.state == "undone", "data": record.to_json()}
        PageRun.objects.update_or_create(part=part, run=record.run, defaults=values)
        PageRun.objects.filter(part=part, run__in=undone).update(undone=True)
        return True

    def _part(self, pk: int, lock: bool = False) -> Any:
        parts = self._document.parts.filter(pk=pk)
        part = (parts.select_for_update() if lock else parts).first()
        if part is None:
            raise InputError("the page has been deleted")
        return part


def _types(document: Any, name: str) -> dict[int, str]:
    """Until 2025 a document chose among shared types. Since 2026 it has its own."""
    types = getattr(document, f"valid_{name}" if hasattr(document, f"valid_{name}") else name)
    return dict(types.values_list("pk", "name"))


def _snapshot(part: Any) -> Snapshot:
    lines = part.lines.values_list("pk", "order", "block", "baseline", "mask", "typology", "external_id")
    blocks = part.blocks.values_list("pk", "box", "typology", "external_id")
    try:
        size = part.image.width, part.image.height
    except FileNotFoundError:
        size = None
    return Snapshot.of(part.pk, part.filename, size, starmap(StoredLine, lines), starmap(StoredBlock, blocks))
