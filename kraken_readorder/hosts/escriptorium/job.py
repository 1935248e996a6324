"""Order, undo or export one page. The task, the management command and the client all come here."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from kraken_readorder.atomic import write_atomic
from kraken_readorder.formats.split import links
from kraken_readorder.hosts.escriptorium.edit import own_blocks, plan_edit, plan_pieces, unsplit
from kraken_readorder.hosts.escriptorium.export import file_name, render
from kraken_readorder.hosts.escriptorium.record import Arrangement, Record
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot, to_page
from kraken_readorder.hosts.escriptorium.store import Store
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Order, Page

Result = Literal["ordered", "unchanged", "undone", "exported", "skipped", "failed"]

PERSONS_ORDER = "its order is neither our last one nor eScriptorium's own, so it may be a person's work"
CHANGED = "its lines changed in the meantime"
QUOTED_CHARACTERS = 30


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.result}: {self.reason}"


def new_run() -> str:
    return uuid.uuid4().hex[:8]


@dataclass(frozen=True)
class Job:
    store: Store
    orderer: Orderer
    run: str = field(default_factory=new_run)
    overwrite: bool = False
    split_blocks: bool = False
    dry_run: bool = False

    def order(self, part: int, layer: int) -> Outcome:
        snapshot, last = self.store.read(part), self.store.last(part)
        if not snapshot.lines:
            return Outcome("skipped", "it has no lines")
        if not self._may_change(snapshot, last):
            return Outcome("skipped", PERSONS_ORDER)

        ours = own_blocks(snapshot, last)
        base = unsplit(snapshot, ours)
        page = to_page(self.store.book, base, self.store.texts(part, layer))
        order = self.orderer.order(page)
        pieces = plan_pieces(base, page, order, ours) if self.split_blocks or ours else []
        after = Arrangement({int(line): number for number, line in enumerate(order.lines)}, pieces)
        edit = plan_edit(snapshot, ours, after)

        before = Arrangement({line.pk: line.order for line in snapshot.lines}, list(ours.values()))
        if last and last.state == "pending" and last.stands_in(snapshot):
            before = last.before  # Half of an interrupted write is nothing to go back to.
        changes = edit.changes(snapshot)
        is_news = changes or last is None or (last.state, last.order) != ("done", order)
        if (
            is_news
            and not self.dry_run
            and not self.store.write(snapshot, edit, Record(self.run, before, after, order))
        ):
            return Outcome("skipped", CHANGED)

        counts = {"line": len(order.lines), "stream": len(order.streams), "doubtful link": len(order.doubtful)}
        if pieces:
            counts["split-off block"] = len(pieces)
        summary = ", ".join(_count(number, noun) for noun, number in counts.items())
        if not any(line.text for line in page.lines):
            summary += "; by layout alone, as the layer has no text here"
        return Outcome("ordered" if changes else "unchanged", summary, _describe(page, order))

    def undo(self, part: int) -> Outcome:
        """Put back what the page had before `self.run`."""
        snapshot, last = self.store.read(part), self.store.last(part)
        if last is None:
            return Outcome("skipped", "it has no run to undo")
        if last.run != self.run:
            return Outcome("skipped", f"run {last.run} came later: undo that first")
        if not self._may_change(snapshot, last):
            return Outcome("skipped", PERSONS_ORDER)
        edit = plan_edit(snapshot, own_blocks(snapshot, last), last.before)
        if not self.dry_run and not self.store.write(snapshot, edit, replace(last, state="undone")):
            return Outcome("skipped", CHANGED)
        return Outcome("undone", f"it has its order from before run {self.run}")

    def export(self, part: int, layer: int, form: str, folder: Path, number: int) -> Outcome:
        """Write the page as PAGE or ALTO with its streams. The server is only read."""
        snapshot, last = self.store.read(part), self.store.last(part)
        texts = self.store.texts(part, layer)
        order = None if self.overwrite else recorded_streams(self.store, snapshot, last)
        if order is None and self._may_change(snapshot, last):
            order = self.orderer.order(to_page(self.store.book, unsplit(snapshot, own_blocks(snapshot, last)), texts))
        path, data = folder / file_name(snapshot, number), render(self.store.book, snapshot, texts, order, form)
        if not self.dry_run:
            write_atomic(path, data)
        return Outcome("exported", f"{path}" if order else f"{path}, without streams: {PERSONS_ORDER}")

    def _may_change(self, snapshot: Snapshot, last: Record | None) -> bool:
        return self.overwrite or (last is not None and last.stands_in(snapshot)) or self.store.is_geometric(snapshot)


def recorded_streams(store: Store, snapshot: Snapshot, last: Record | None) -> Order | None:
    """The streams of our last run with a person's corrections, unless eScriptorium's sort has since replaced them."""
    if last is None or last.state == "pending" or (not last.stands_in(snapshot) and store.is_geometric(snapshot)):
        return None
    return last.streams_in(snapshot)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _describe(page: Page, order: Order) -> list[str]:
    """The streams and the doubtful links, with lines numbered as the editor will show them."""
    numbers = {line: number for number, line in enumerate(order.lines, 1)}
    texts = {line.id: "".join(filter(str.isprintable, line.text))[:QUOTED_CHARACTERS] for line in page.lines}

    def name(line: str | None) -> str:
        if line is None:
            return "the stream's end"
        return f'line {numbers[line]} "{texts[line]}"' if texts[line] else f"line {numbers[line]}"

    told = [
        f"Stream {index} ({stream.role}): {_count(len(stream.steps), 'line')} from {name(stream.steps[0].line)}"
        for index, stream in enumerate(order.streams, 1)
    ]
    for step, following in links(order).values():
        if step.doubtful:
            rival = (
                f", or {name(step.runner_up)} ({step.runner_up_confidence:.0%})" if step.runner_up_confidence else ""
            )
            told.append(f"Doubtful: after {name(step.line)} comes {name(following)} ({step.confidence:.0%}){rival}")
    return told
