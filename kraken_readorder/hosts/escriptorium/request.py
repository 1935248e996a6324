"""What the management command and the client have in common: their options, and the walk through a document."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kraken_readorder.errors import InputError, SettingsError
from kraken_readorder.hosts.escriptorium.export import WRITERS
from kraken_readorder.hosts.escriptorium.outcome import Outcome
from kraken_readorder.hosts.escriptorium.run import DocumentRun, new_run
from kraken_readorder.hosts.escriptorium.store import Store
from kraken_readorder.orderer import Orderer

Pages = list[tuple[int, int]]
"""Each page's number in its document, from 1, and its key."""


@dataclass(frozen=True)
class DocumentRequest:
    """The fields are those of `options.REQUEST_OPTIONS`."""

    layer: str | None = None
    pages: str | None = None
    dry_run: bool = False
    overwrite: bool = False
    split_blocks: bool = False
    undo: bool = False
    run: str | None = None
    export: str | None = None
    format: str = "page"
    details: bool = False

    def __post_init__(self) -> None:
        if self.run and not self.undo:
            raise SettingsError("--run goes with --undo")
        if self.undo + self.split_blocks + bool(self.export) > 1:
            raise SettingsError("give only one of --undo, --export and --split-blocks")
        if self.format not in WRITERS:
            raise SettingsError(f"unknown format {self.format!r}: choose from {', '.join(WRITERS)}")


class Walk:
    """A request checked against one document, and ready to be carried out."""

    def __init__(self, store: Store, orderer: Orderer, request: DocumentRequest, document: int) -> None:
        self.request, self.document = request, document
        try:
            self.pages = _select(store.parts(), request.pages)
            if request.undo:
                run, self.pages = _run_to_undo(store, self.pages, request.run)
            else:
                run, self.layer = new_run(), _find_layer(store.layers(), request.layer)
                orderer.check()
        except InputError as error:
            raise SettingsError(f"document {document}: {error}") from None
        self.run = DocumentRun(store, orderer, run, request.overwrite, request.split_blocks, request.dry_run)

    def carry_out(
        self, say: Callable[[str], Any], complain: Callable[[str], Any], track: Callable[[Pages], Iterable] = iter
    ) -> int:
        """Report each page and then the totals. One page's failure stops no other; the failures are counted."""
        totals: Counter[str] = Counter()
        for number, part in track(self.pages):
            try:
                outcome = self._visit(number, part)
            except InputError as error:
                outcome = Outcome("failed", str(error))
            totals[outcome.result] += 1
            (complain if outcome.result == "failed" else say)(f"document {self.document}, page {number} {outcome}")
            for detail in outcome.details if self.request.details else ():
                say(f"  {detail}")
        summary = ", ".join(f"{count} {result}" for result, count in totals.items()) or "no pages"
        if self.request.dry_run:
            summary += " (dry run: nothing was written)"
        elif totals["ordered"]:
            summary += f" (run {self.run.name})"
        say(f"document {self.document}: {summary}")
        return totals["failed"]

    def _visit(self, number: int, part: int) -> Outcome:
        if self.request.undo:
            return self.run.undo(part)
        if self.request.export:
            return self.run.export(part, self.layer, self.request.format, Path(self.request.export), number)
        return self.run.order(part, self.layer)


def _select(parts: list[int], ranges: str | None) -> Pages:
    numbers: set[int] = set()
    for item in ranges.split(",") if ranges is not None else ():
        match = re.fullmatch(r"\s*(\d{1,9})(?:-(\d{1,9}))?\s*", item)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= len(parts):
            raise InputError(f"no pages {item!r}: give numbers from 1 to {len(parts)}, as in --pages 1-5,8")
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return [(number, part) for number, part in enumerate(parts, 1) if ranges is None or number in numbers]


def _find_layer(layers: dict[str, int], name: str | None) -> int:
    if name is None or name not in layers:
        problem = "--layer is missing" if name is None else f"no transcription layer {name!r}"
        raise InputError(f"{problem}; its layers are {', '.join(map(repr, sorted(layers)))}")
    return layers[name]


def _run_to_undo(store: Store, pages: Pages, run: str | None) -> tuple[str, Pages]:
    """Without a name, the latest run that changed any of these pages."""
    chosen = {part for _, part in pages}
    records = [(name, part) for name, part in store.runs() if part in chosen and run in (None, name)]
    if run and not records:
        raise InputError(f"no run {run!r} to undo on these pages")
    run = run or next((name for name, part in reversed(records) if _changed(store, name, part)), None)
    if run is None:
        raise InputError("no run to undo on these pages")
    touched = {part for name, part in records if name == run}
    return run, [(number, part) for number, part in pages if part in touched]


def _changed(store: Store, run: str, part: int) -> bool:
    return any(record.changed_page for record in store.records(part) if record.run == run)
