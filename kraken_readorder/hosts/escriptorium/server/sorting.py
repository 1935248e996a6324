"""Keep a tagged page's order through the editor's automatic sort.

The editor shows the answer to its own request, and cannot be told of a later change. So the order is held within that
request, with new lines placed by layout. A task has the text decide once the edits pause.
"""

from __future__ import annotations

import logging
from dataclasses import replace
from functools import cache, partial, wraps
from typing import Any

from django.apps import apps
from django.db import transaction

from kraken_readorder.hosts.escriptorium.edit import Edit, homes_of, own_blocks, unsplit
from kraken_readorder.hosts.escriptorium.geometric import is_geometric
from kraken_readorder.hosts.escriptorium.record import Arrangement, Record
from kraken_readorder.hosts.escriptorium.server import config, tasks
from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot, to_page
from kraken_readorder.hosts.escriptorium.standing import (
    as_it_stands,
    describes,
    is_kept,
    lines_edited,
    unplaced,
    with_new_lines,
)
from kraken_readorder.orderer import Orderer
from kraken_readorder.settings import Settings

logger = logging.getLogger(__name__)


def install() -> None:
    """Wrap eScriptorium's sort, which is not a public interface. Whatever goes wrong here, that sort runs."""
    model = apps.get_model("core", "DocumentPart")
    sort = getattr(model, "recalculate_ordering", None)
    if sort is None:
        logger.error("This eScriptorium has no recalculate_ordering: its editor's sort may replace our order")
        return

    @wraps(sort)
    def hold_or_sort(part: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            if _hold(part):
                return None
        except Exception:
            logger.exception("Cannot hold the reading order of page %s", part.pk)
        return sort(part, *arguments, **keywords)

    model.recalculate_ordering = hold_or_sort


def _hold(part: Any) -> bool:
    """False where the sort is wanted: a person asked for it, or we have no order to hold."""
    if not config.wishes(part.document):
        return False
    store = DatabaseStore(part.document)
    last = next(store.records(part.pk), None)
    if last is None:
        return False
    snapshot = store.read(part.pk)
    if not describes(last, snapshot) or not _follows_an_edit(store.book, snapshot, last):
        return False
    record = _held(store.book, snapshot, last)
    if store.write(snapshot, Edit(record.after.numbers), record):  # Otherwise a newer edit brings its own sort.
        transaction.on_commit(partial(tasks.settle_after_pause, part.pk, record), robust=True)
    return True


def _follows_an_edit(book: Book, snapshot: Snapshot, last: Record) -> bool:
    """A record of version 1 knows no blocks, and its order may have been sorted away before this app could hold it."""
    if last.homes is not None:
        return lines_edited(last, snapshot)
    known = replace(snapshot, lines=tuple(line for line in snapshot.lines if line.pk in last.after.numbers))
    return is_kept(last, snapshot) or not is_geometric(known, book.read_direction)


def _held(book: Book, snapshot: Snapshot, last: Record) -> Record:
    drawn = unplaced(last, snapshot)
    record, new = as_it_stands(last, snapshot, without=drawn), tuple(map(str, drawn))
    order = record.order
    if new:
        page = to_page(book, unsplit(snapshot, own_blocks(snapshot, last)), {})
        order = order.resequenced(with_new_lines(order, _by_layout().order(page, direction=order.direction), new))
    after = Arrangement.of(order, last.after.pieces)
    return replace(record, order=order, after=after, homes=homes_of(snapshot), provisional=(*record.provisional, *new))


@cache
def _by_layout() -> Orderer:
    """The web server loads no language model."""
    return Orderer(Settings(method="layout"))
