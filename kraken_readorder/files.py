"""Order, restore or review one file. Every write goes through the guard, and holds what people have decided."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from kraken_readorder import formats
from kraken_readorder.atomic import write_atomic
from kraken_readorder.decisions import Review, holds, joined_pins, successors
from kraken_readorder.errors import InputError
from kraken_readorder.formats import display_order, recovering
from kraken_readorder.formats.remains import EarlierPage
from kraken_readorder.formats.source import read_bytes
from kraken_readorder.guard import Target
from kraken_readorder.page import Context, Decisions, Line, Order, Page, Pins, pages_around

FilePath = str | os.PathLike[str]
Result = formats.Changes


class OrdersPages(Protocol):
    """What is needed here of an `Orderer`."""

    def order(self, page: Page, *, context: Context = ..., decisions: Decisions | None = ...) -> Order: ...


class Options(NamedTuple):
    keep_regions: bool = False
    force: bool = False
    """Replace a target even if it may hold edits. Its decisions are still held."""
    forget: bool = False
    """Drop the decisions of both source and target."""


class Draft(NamedTuple):
    """A result that the guard has let pass, and that `write` puts in place."""

    target: Target
    data: bytes
    result: Result
    spare: Path | None = None
    """Where a copy of what the target held must go."""

    @classmethod
    def of(cls, target: Target, spare: Path | None, data: bytes, result: Result) -> Self:
        """With a note on a target that is replaced unchecked. The mere start of the result needs no copy."""
        spare = None if data.startswith(target.data or b"") else spare
        notes = [f"{target.path}: was damaged, and was made anew"] * target.is_damaged
        notes += [f"what {target.path} held is kept as {spare}, in case it was edited"] * bool(spare)
        return cls(target, data, replace(result, notes=result.notes + notes), spare)

    def write(self, instead: Path | None = None) -> None:
        """`instead` is where a member of a zip waits. ConflictError if the target has changed since it was read."""
        if self.spare and self.target.data:
            write_atomic(self.spare, self.target.data)
        if instead:
            write_atomic(instead, self.data)
        else:
            self.target.write(self.data)


def order_file(
    orderer: OrdersPages,
    source: FilePath,
    target: FilePath,
    options: Options = Options(),  # noqa: B008
    *,
    pins: Pins | None = None,
    context: Context = (),
) -> Result:
    """`pins` replace those that the files hold."""
    draft = draft_order(orderer, source, target, options, pins=pins, context=context)
    draft.write()
    return draft.result


def restore_file(source: FilePath, target: FilePath, *, force: bool = False) -> list[str]:
    """Undo our ordering, and return what the user should be told. A file that we never ordered is copied."""
    draft = draft_restore(source, target, force=force)
    draft.write()
    return draft.result.notes


def _open(source: FilePath, target: FilePath, vouched: bool = False) -> tuple[formats.Document, Target, bool]:
    """The source, the target, and whether they are one file, which is then read once."""
    with formats.naming(os.fspath(source)):
        data = read_bytes(source)
    in_place = os.path.realpath(source) == os.path.realpath(target)
    place = Target(target, data) if in_place else Target.at(target, vouched)
    return formats.parse(data, os.fspath(source)), place, in_place


def draft_order(
    orderer: OrdersPages,
    source: FilePath,
    target: FilePath,
    options: Options,
    *,
    pins: Pins | None = None,
    context: Context = (),
    vouched: bool = False,
    amend: Callable[[bytes], bytes] | None = None,
) -> Draft:
    """`amend` makes a host's own changes to the source's bytes, before they are ordered. `vouched` is the guard's."""
    document, place, in_place = _open(source, target, vouched)
    if amend:
        document = formats.parse(amend(document.to_bytes()), document.name)
    if not in_place and not options.force and (objection := place.objection(document)):
        raise place.refuse(objection)
    spare = place.spare(document)
    pages, reviews = document.pages(), document.reviews()
    orders = document.orders() if any(reviews) else [Order(())] * len(pages)  # Only a settled page's is needed.
    notes = list(filter(None, [display_order.warning(line.text for page in pages for line in page.lines)]))
    if options.forget:
        reviews = [Review() for _ in pages]
    elif not in_place and (earlier := _decided_pages(place, document, pages)):
        orders, reviews, lost = _inherited(pages, orders, reviews, earlier)
        if lost and not options.force:
            raise place.refuse(f"holds {_decisions(lost)} about lines that its input does not have")
        notes += [f"dropped {_decisions(lost)} about lines that it does not have"] * bool(lost)
    with formats.naming(document.name):
        if pins is not None:
            reviews = [review.with_pins(own) for review, own in zip(reviews, _pins_by_page(pages, pins), strict=True)]
        orders = _solved(orderer, pages, orders, reviews, context)
    result = document.apply(orders, options.keep_regions, reviews, in_place=in_place)
    return Draft.of(place, spare, document.to_bytes(), replace(result, notes=notes + result.notes))


def draft_restore(source: FilePath, target: FilePath, *, force: bool = False) -> Draft:
    document, place, in_place = _open(source, target)
    objection = None if in_place or force else place.objection(document)
    reviews, spare = document.reviews(), place.spare(document)
    if not (in_place or force or objection) and place.document and place.decision_count:
        objection = f"holds {_decisions(place.decision_count)}" if place.document.reviews() != reviews else None
    removed = max(sum(map(len, reviews)), 0 if in_place else place.decision_count)
    notes = document.restore() + [f"removed {_decisions(removed)} that people had made"] * bool(removed)
    data = document.to_bytes()
    if objection and data != place.data:
        raise place.refuse(objection)
    return Draft.of(place, spare, data, Result([], 0, notes))


def draft_export(target: FilePath, data: bytes) -> Draft:
    """For a page that was ordered elsewhere, and so cannot take over decisions that were made in the target."""
    document, place = formats.parse(data, os.fspath(target)), Target.at(target)
    objection = place.objection(document)
    if not objection and place.document and place.decision_count:
        pairs = zip_longest(place.document.reviews(), document.reviews(), fillvalue=Review())
        objection = None if all(new.covers(old) for old, new in pairs) else f"holds {_decisions(place.decision_count)}"
    if objection and data != place.data:
        raise place.refuse(objection, "move it away to export the page again")
    return Draft.of(place, place.spare(document), data, Result(document.orders(), 0, []))


@dataclass(frozen=True)
class PageFile:
    """A file as it was read: one entry for each of its pages, and the token of its bytes. Made by `open_file`."""

    path: FilePath
    pages: list[Page]
    orders: list[Order]
    reviews: list[Review]
    token: str
    data: bytes
    _ready: list[formats.Document] = field(default_factory=list, init=False, repr=False, compare=False)
    """The parsed `data`, for the next `save` to use up."""

    @classmethod
    def of(cls, path: FilePath, data: bytes) -> Self:
        document = formats.parse(data, os.fspath(path))
        file = cls(path, document.pages(), document.orders(), document.reviews(), Target(path, data).token, data)
        file._ready.append(document)
        return file

    def _document(self) -> formats.Document:
        return self._ready.pop() if self._ready else formats.parse(self.data, os.fspath(self.path))

    def prepare(self) -> None:
        """Do now the half of the next `save` that does not depend on what is saved."""
        document = self._document()
        document.prepare()
        self._ready.append(document)

    def save(
        self,
        orderer: OrdersPages,
        reviews: Sequence[Review],
        *,
        orders: Sequence[Order] | None = None,
        context: Context = (),
    ) -> PageFile:
        """Write these reviews in place of the file's, with `orders`, or else with the pages solved again under them.

        Returns the file as written. ConflictError if it no longer holds the bytes that were read, and InputError if
        the decisions contradict each other or name a line that the page lacks. Nothing is written then.
        """
        document = self._document()
        with formats.naming(document.name):
            for page, review in zip(self.pages, reviews, strict=True):
                if len(review.within({line.id for line in page.lines})) != len(review):
                    raise InputError("a decision names a line that is not on the page")
            orders = _solved(orderer, self.pages, self.orders, reviews, context) if orders is None else orders
        document.apply(orders, document.keeps_regions(), reviews, in_place=True)
        data = document.to_bytes()
        Target(self.path, self.data).write(data)
        token = Target(self.path, data).token
        return replace(self, orders=document.orders(), reviews=document.reviews(), token=token, data=data)


def open_file(path: FilePath) -> PageFile:
    """Read a file in order to review it."""
    with formats.naming(os.fspath(path)):
        data = read_bytes(path)
    return PageFile.of(path, data)


def _solved(
    orderer: OrdersPages, pages: list[Page], standing: list[Order], reviews: Sequence[Review], context: Context
) -> list[Order]:
    """A settled page keeps its order, as far as later decisions allow. The pages of a file are each other's context."""
    context = list(context)

    def solve(number: int) -> Order:
        page, order, review = pages[number], standing[number], reviews[number]
        decisions = review.decisions
        if review.settled:
            if holds(order, decisions):
                return order
            links = {line: after for line, after in successors(order).items() if after}
            decisions = replace(decisions, pins=joined_pins(links, decisions.pins))
        return orderer.order(page, context=[*context, *pages_around(pages, number)], decisions=decisions)

    return list(map(solve, range(len(pages))))


def _decided_pages(place: Target, source: formats.Document, pages: list[Page]) -> list[EarlierPage]:
    """The target's pages, if it may hold decisions."""
    if place.data and place.is_damaged:
        return source.pages_of_remains(place.data)
    old, earlier = place.document, []
    if old and place.decision_count:
        for number, (was, order, review) in enumerate(zip(old.pages(), old.orders(), old.reviews(), strict=True)):
            now = {line.id: line for line in pages[number].lines} if number < len(pages) else {}
            same = {line.id for line in was.lines if line.id in now and _is_same_line(line, now[line.id])}
            earlier.append(EarlierPage(order, review, same))
    return earlier


def _inherited(
    pages: list[Page], orders: list[Order], reviews: list[Review], earlier: list[EarlierPage]
) -> tuple[list[Order], list[Review], int]:
    """The source's orders and reviews under those of the target, and how many of the latter fit no line any more."""
    orders, reviews, lost = list(orders), list(reviews), 0
    for number, (order, review, same) in enumerate(earlier):
        fitting = review.within(same) if 2 * len(same) > len(order.lines) or not order.lines else Review()
        lost += len(review) - len(fitting)
        if fitting and number < len(pages):
            reviews[number] = reviews[number].overruled_by(fitting)
            if fitting.settled:
                now = [line.id for line in pages[number].lines]
                orders[number] = order.resequenced(recovering.with_additions(order, now))
    return orders, reviews, lost


def _is_same_line(then: Line, now: Line) -> bool:
    """Ids such as `l1` recur from page to page, so one alone does not tell."""
    return then.text == now.text or (then.baseline, then.polygon) == (now.baseline, now.polygon)


def _decisions(count: int) -> str:
    return f"{count:,} decision{'s' * (count != 1)}"


def _pins_by_page(pages: list[Page], pins: Pins) -> list[dict[str, str | None]]:
    page_of = {line.id: number for number, page in enumerate(pages) for line in page.lines}
    shares: list[dict[str, str | None]] = [{} for _ in pages]
    for line, successor in pins.items():
        if line not in page_of:
            raise InputError(f"a correction names the line {line!r}, which is not in the file")
        shares[page_of[line]][line] = successor
    return shares
