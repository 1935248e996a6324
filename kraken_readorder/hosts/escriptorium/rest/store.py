"""A document reached through eScriptorium's REST API."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from kraken_readorder.errors import InputError, SettingsError
from kraken_readorder.hosts.escriptorium.annotations import Ends
from kraken_readorder.hosts.escriptorium.edit import Edit
from kraken_readorder.hosts.escriptorium.geometric import is_geometric
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.rest.api import Api, ServerError
from kraken_readorder.hosts.escriptorium.rest.journal import Journal
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot, StoredBlock, StoredLine

PARTS_PER_REQUEST = 50
"""The most that eScriptorium allows."""
LINES_PER_REQUEST = 250
"""The server saves lines one by one, some 40 a second, and its proxy gives a request a minute."""


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError):
        raise InputError("the server's answer does not have the fields of eScriptorium's API") from None


class RestStore:
    def __init__(self, api: Api, document: int, journal: Journal) -> None:
        self._api, self._journal, self._path = api, journal, f"documents/{document}/"
        self.runs, self.records = journal.runs, journal.records
        self.parts = cache(self._parts)
        try:
            with _understood():
                scripts = {script["name"]: script for script in api.each("scripts/")}
        except InputError as error:
            raise SettingsError(f"{api.url} does not answer like eScriptorium: {error}") from None
        try:
            facts = api.call("GET", self._path)
        except ServerError as error:
            if error.status not in (403, 404):
                raise
            raise SettingsError(f"{api.url} has no document {document} that the token's user may open") from None
        with _understood():
            script = scripts.get(facts["main_script"], {})
            self.book = Book(
                read_direction=facts["read_direction"],
                script_code=script.get("iso_code", ""),
                script_direction=script.get("text_direction", ""),
                block_types={kind["pk"]: kind["name"] for kind in facts["valid_block_types"]},
                line_types={kind["pk"]: kind["name"] for kind in facts["valid_line_types"]},
            )

    @_understood()
    def _parts(self) -> list[int]:
        listed = self._api.each(f"{self._path}parts/", paginate_by=PARTS_PER_REQUEST)
        return [pk for _, pk in sorted({(part["order"], int(part["pk"])) for part in listed})]

    @_understood()
    def layers(self) -> dict[str, int]:
        return {layer["name"]: layer["pk"] for layer in self._api.call("GET", f"{self._path}transcriptions/")}

    @_understood()
    def read(self, part: int) -> Snapshot:
        facts = self._api.call("GET", f"{self._path}parts/{part}/")
        lines = (
            StoredLine(x["pk"], x["order"], x["region"], x["baseline"], x["mask"], x["typology"], x["external_id"])
            for x in facts["lines"]
        )
        blocks = (StoredBlock(int(x["pk"]), x["box"], x["typology"], x["external_id"]) for x in facts["regions"])
        size = facts["image"] and facts["image"]["size"]
        return Snapshot.of(part, facts["filename"], size, lines, blocks)

    @_understood()
    def texts(self, part: int, layer: int) -> dict[int, str]:
        listed = self._api.each(f"{self._path}parts/{part}/transcriptions/", transcription=layer)
        return {item["line"]: item["content"] for item in listed}

    @_understood()
    def annotations(self, part: int) -> list[Ends]:
        listed = self._api.each(f"{self._path}parts/{part}/annotations/text/")
        return [(item["start_line"], item["end_line"]) for item in listed]

    def is_geometric(self, snapshot: Snapshot) -> bool:
        return is_geometric(snapshot, self.book.read_direction)

    def write(self, snapshot: Snapshot, edit: Edit, record: Record, undone: Sequence[str] = ()) -> bool:
        """The server has no transaction for this, so the journal holds the old order before anything is sent."""
        if edit.changes(snapshot) and self.read(snapshot.part) != snapshot:
            return False
        last = next(self.records(snapshot.part), None)
        interrupted = last.run if last and last.state == "pending" and last.before == record.before else None
        replaced = [*undone, *filter(None, [interrupted])]
        self._journal.keep(snapshot.part, replace(record, state="pending"), instead_of=replaced)
        if edit.changes(snapshot):
            self._send(snapshot, edit)
        self._journal.keep(snapshot.part, record)
        return True

    @_understood()
    def _send(self, snapshot: Snapshot, edit: Edit) -> None:
        path = f"{self._path}parts/{snapshot.part}/"
        created = {}
        for piece in edit.create:
            block = {"document_part": snapshot.part, "external_id": piece.id, "box": piece.box}
            created[piece.id] = self._api.call("POST", f"{path}blocks/", {**block, "typology": piece.typology})["pk"]
        moved, stored = edit.blocks(created), {line.pk: line.order for line in snapshot.lines}
        lines: list[dict[str, Any]] = [
            {"pk": pk, "order": number, **({"region": moved[pk]} if pk in moved else {})}
            for pk, number in edit.numbers.items()
            if number != stored[pk] or pk in moved
        ]
        for start in range(0, len(lines), LINES_PER_REQUEST):
            self._api.call("PUT", f"{path}lines/bulk_update/", {"lines": lines[start : start + LINES_PER_REQUEST]})

        wanted = {(line.pk, edit.numbers[line.pk], moved.get(line.pk, line.block)) for line in snapshot.lines}
        found = {(line.pk, line.order, line.block) for line in self.read(snapshot.part).lines}
        if found != wanted:
            differing = len({pk for pk, _, _ in found ^ wanted})
            raise InputError(f"read back, it differs from what was sent in {differing} of its lines")
        for pk in edit.delete:
            self._api.call("DELETE", f"{path}blocks/{pk}/")
