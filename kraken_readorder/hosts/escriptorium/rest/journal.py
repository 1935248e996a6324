"""The client's records, in an SQLite file: a crash cannot tear it, and two runs can share it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kraken_readorder.errors import OutputError, SettingsError
from kraken_readorder.hosts.escriptorium.record import Record

APPLICATION_ID = int.from_bytes(b"KRRO", "big")
VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    server TEXT, document INTEGER, part INTEGER, run TEXT, state TEXT, data TEXT, UNIQUE (server, document, part, run)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
STANDING = "FROM records WHERE server = ? AND document = ? AND state != 'undone'"


class Journal:
    """The records of one document. Without `create`, a missing file counts as empty and stays missing."""

    def __init__(self, path: Path, server: str, document: int, *, create: bool) -> None:
        self._path, self._key = path, (server, document)
        with self._guard():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path if create or path.exists() else ":memory:")
            if not self._database.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._database.executescript(SCHEMA)
            marks = self._database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if marks != (APPLICATION_ID, VERSION):
            self.close()
            raise SettingsError(f"{path}: not a journal of this version of kraken_readorder")

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise OutputError(f"{self._path}: cannot use the journal: {error}") from None

    def runs(self) -> list[tuple[str, int]]:
        with self._guard():
            return self._database.execute(f"SELECT run, part {STANDING} ORDER BY rowid", self._key).fetchall()

    def records(self, part: int) -> Iterator[Record]:
        query = f"SELECT run, state, data {STANDING} AND part = ? ORDER BY rowid DESC"
        with self._guard():
            rows = self._database.execute(query, (*self._key, part)).fetchall()
        return (Record.from_json(run, state, json.loads(data)) for run, state, data in rows)

    def keep(self, part: int, record: Record, *, instead_of: Sequence[str] = ()) -> None:
        """Make this the page's newest record, replacing that of its own run and of the runs `instead_of`."""
        with self._guard(), self._database:
            self._database.executemany(
                "DELETE FROM records WHERE server = ? AND document = ? AND part = ? AND run = ?",
                [(*self._key, part, run) for run in instead_of],
            )
            self._database.execute(
                "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)",
                (*self._key, part, record.run, record.state, json.dumps(record.to_json())),
            )
