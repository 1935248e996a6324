"""Order, undo or export one page. The tasks, the management command and the client all come here."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from kraken_readorder.batch.context import uses_context
from kraken_readorder.decisions import Review, joined_pins
from kraken_readorder.errors import OutputError
from kraken_readorder.files import draft_export
from kraken_readorder.formats.stored import rounded
from kraken_readorder.hosts.escriptorium.annotations import Extents
from kraken_readorder.hosts.escriptorium.edit import Edit, homes_of, own_blocks, plan_edit, plan_pieces, unsplit
from kraken_readorder.hosts.escriptorium.export import Reading, file_name, in_sequence, render
from kraken_readorder.hosts.escriptorium.outcome import Outcome, describe, summarize
from kraken_readorder.hosts.escriptorium.record import Arrangement, Record
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot, to_page
from kraken_readorder.hosts.escriptorium.standing import (
    Standing,
    as_it_stands,
    lines_edited,
    standing_of,
    with_new_lines,
)
from kraken_readorder.hosts.escriptorium.store import Store
from kraken_readorder.hosts.escriptorium.texts import Texts
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Order, Page, Pins

MAY_BE_A_PERSONS = "its order is neither our last one nor eScriptorium's own, so it may be a person's work"
A_PERSONS = "a person has changed its order since we set it"
CHANGED = "its lines changed in the meantime"


def new_run() -> str:
    return uuid.uuid4().hex[:8]


@dataclass(frozen=True)
class Visit:
    """A page as it was read, with our last record of it."""

    snapshot: Snapshot
    last: Record | None
    standing: Standing

    @classmethod
    def of(cls, store: Store, part: int) -> Visit:
        snapshot, last = store.read(part), next(store.records(part), None)
        return cls(snapshot, last, standing_of(snapshot, last, store.is_geometric))

    @cached_property
    def present(self) -> Record | None:
        """The record brought up to the page's present order, where that is ours or a person's correction of ours."""
        is_present = self.standing in (Standing.KEPT, Standing.REARRANGED)
        return as_it_stands(self.last, self.snapshot) if self.last and is_present else None

    @property
    def persons_claim(self) -> str | None:
        """Why the present order must stay, unless the user says otherwise."""
        if self.standing is Standing.FOREIGN:
            return MAY_BE_A_PERSONS
        return A_PERSONS if self.present and self.present.review.arranged else None


@dataclass(frozen=True)
class DocumentRun:
    """One run over pages of one document. `name` is the id by which it is undone."""

    store: Store
    orderer: Orderer
    name: str = field(default_factory=new_run)
    overwrite: bool = False
    split_blocks: bool = False
    dry_run: bool = False

    def order(self, part: int, layer: int) -> Outcome:
        visit = Visit.of(self.store, part)
        snapshot, last = visit.snapshot, visit.last
        if not snapshot.lines:
            return Outcome("skipped", "it has no lines")
        if not self.overwrite and (claim := visit.persons_claim):
            self._remember_corrections(visit)
            return Outcome("skipped", claim)

        ours = own_blocks(snapshot, last)
        base = unsplit(snapshot, ours)
        page = to_page(self.store.book, base, self._texts.of(part, layer))
        reading, objection = self._solve_around_annotations(snapshot, page, layer, self._to_bring_back(visit))
        if objection:
            return Outcome("skipped", objection)
        pieces = plan_pieces(base, page, reading.order, ours) if self.split_blocks or ours else []
        after = Arrangement.of(reading.order, pieces)
        edit = plan_edit(snapshot, ours, after)

        before = Arrangement({line.pk: line.order for line in snapshot.lines}, list(ours.values()))
        if last and last.state == "pending" and visit.standing is Standing.UNORDERED:
            before = last.before  # Half of an interrupted write is nothing to go back to.
        record = Record(self.name, before, after, reading.order, layer=layer)
        return self._conclude(visit, page, edit, _with_reading(record, reading))

    def settle(self, part: int) -> Outcome:
        """Order a page again from its text, after edits during which its order was held. Blocks stay as they are."""
        visit = Visit.of(self.store, part)
        snapshot, last = visit.snapshot, visit.last
        if last is None or last.layer is None or lines_edited(last, snapshot):
            return Outcome("skipped", CHANGED)
        if visit.standing is not Standing.KEPT:
            return Outcome("skipped", A_PERSONS)
        base = unsplit(snapshot, own_blocks(snapshot, last))
        page = to_page(self.store.book, base, self._texts.of(part, last.layer))
        reading, objection = self._solve_around_annotations(snapshot, page, last.layer, last)
        if objection:
            return Outcome("skipped", objection)
        record = replace(last, after=Arrangement.of(reading.order, last.after.pieces), provisional=())
        return self._conclude(visit, page, Edit(record.after.numbers), _with_reading(record, reading))

    def undo(self, part: int) -> Outcome:
        """Put back what the page had before this run. Later runs that changed nothing come off with it."""
        visit = Visit.of(self.store, part)
        snapshot, later = visit.snapshot, []
        for record in self.store.records(part):
            if record.run == self.name:
                break
            if record.changed_page:
                return Outcome("skipped", f"run {record.run} came later: undo that first")
            later.append(record.run)
        else:
            return Outcome("skipped", "it has no run to undo")
        if not self.overwrite and (claim := visit.persons_claim):
            return Outcome("skipped", claim)
        edit = plan_edit(snapshot, own_blocks(snapshot, visit.last), record.before)
        if objection := Extents(self.store.annotations(part), snapshot.sequence).objection(edit.numbers):
            return Outcome("skipped", objection)
        if not self.dry_run and not self.store.write(snapshot, edit, replace(record, state="undone"), later):
            return Outcome("skipped", CHANGED)
        if not edit.changes(snapshot):
            return Outcome("unchanged", f"its order is that from before run {self.name} already")
        return Outcome("undone", f"it has its order from before run {self.name}")

    def export(self, part: int, layer: int, form: str, folder: Path, number: int) -> Outcome:
        """Write the page as PAGE or ALTO with its streams. The server is only read."""
        visit = Visit.of(self.store, part)
        snapshot, texts, remark = visit.snapshot, self._texts.of(part, layer), ""
        if visit.present and not self.overwrite:
            reading = Reading.of(visit.present)
        else:
            page = to_page(self.store.book, unsplit(snapshot, own_blocks(snapshot, visit.last)), texts)
            reading = self._solve(page, part, layer, self._to_bring_back(visit))
            if visit.standing is Standing.FOREIGN and not self.overwrite:
                kept = in_sequence(reading.order, snapshot)
                remark = ", in the page's own order" if kept else ", ordered anew, as its own order mixes the streams"
                reading = reading._replace(order=kept or reading.order)
        path, data = folder / file_name(snapshot, number), render(self.store.book, snapshot, texts, reading, form)
        try:
            draft = draft_export(path, data)
        except OutputError as error:
            return Outcome("failed", str(error))
        if not self.dry_run:
            draft.write()
        return Outcome("exported", "; ".join([f"{path}{remark}", *draft.result.notes]))

    @cached_property
    def _texts(self) -> Texts:
        return Texts(self.store)

    def _to_bring_back(self, visit: Visit) -> Record | None:
        return visit.last if visit.standing is Standing.SORTED and not self.overwrite else None

    def _solve(self, page: Page, part: int, layer: int, known: Record | None, pins: Pins | None = None) -> Reading:
        """An order that a person arranged in `known` stays, and only its new lines are placed."""
        texts = {line.id: line.text for line in page.lines}
        review = known.review.within(texts) if known else Review()
        decisions = replace(review.decisions, pins=joined_pins(pins or {}, review.decisions.pins))
        context = self._texts.around(part, layer) if uses_context(self.orderer.settings) else ()
        order = self.orderer.order(page, context=context, decisions=decisions)
        if known and review.arranged:
            new = texts.keys() - known.order.lines | {*known.provisional}
            order = order.resequenced(with_new_lines(known.order, order, new))
        anchored = {each.anchor.line: texts[each.anchor.line] for each in order.passages if each.anchor}
        return Reading(rounded(review.marking(order)), review, anchored)

    def _solve_around_annotations(
        self, snapshot: Snapshot, page: Page, layer: int, known: Record | None
    ) -> tuple[Reading, str | None]:
        """The order, and why it must not be written if no order found keeps the annotations whole."""
        reading = self._solve(page, snapshot.part, layer, known)
        if _keys(reading.order) == snapshot.sequence:
            return reading, None
        extents = Extents(self.store.annotations(snapshot.part), snapshot.sequence)
        if extents.objection(_keys(reading.order)):
            reading = self._solve(page, snapshot.part, layer, known, extents.pins())
        return reading, extents.objection(_keys(reading.order))

    def _remember_corrections(self, visit: Visit) -> None:
        """Record a person's order, so that it can be brought back after the editor's next sort."""
        snapshot, present = visit.snapshot, visit.present
        if present and visit.standing is Standing.REARRANGED and not self.dry_run:
            numbers = {line.pk: line.order for line in snapshot.lines}
            same = Arrangement(numbers, list(own_blocks(snapshot, visit.last).values()))
            record = replace(present, run=self.name, before=same, after=same, homes=homes_of(snapshot))
            self.store.write(snapshot, Edit(numbers), record)

    def _conclude(self, visit: Visit, page: Page, edit: Edit, record: Record) -> Outcome:
        """Write the edit, and the record if it says anything new."""
        snapshot, last = visit.snapshot, visit.last
        record = replace(record, homes=homes_of(snapshot, edit))
        changes = edit.changes(snapshot)
        is_news = changes or last is None or replace(record, run=last.run, before=last.before) != last
        if is_news and not self.dry_run and not self.store.write(snapshot, edit, record):
            return Outcome("skipped", CHANGED)
        summary = summarize(page, record.order, len(record.after.pieces))
        return Outcome("ordered" if changes else "unchanged", summary, describe(page, record.order))


def _with_reading(record: Record, reading: Reading) -> Record:
    return replace(record, order=reading.order, review=reading.review, anchored_texts=reading.anchored_texts)


def _keys(order: Order) -> list[int]:
    return list(map(int, order.lines))
