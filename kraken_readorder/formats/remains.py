"""What a file that was cut off still says of its order and decisions. The record is near the start, and often whole."""

from __future__ import annotations

from typing import NamedTuple

from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError
from kraken_readorder.formats import proof, record, source
from kraken_readorder.formats.markup import Markup
from kraken_readorder.page import Order


class EarlierPage(NamedTuple):
    """A page of an earlier output. `same` are the ids of those of its lines that the input still has."""

    order: Order
    review: Review
    same: set[str]


def earlier_pages(data: bytes, markup: Markup) -> list[EarlierPage]:
    """The pages of the cut-off file `data`, which was made from `markup`. There are none if its record is lost."""
    try:
        root = source.parse_start(data)
        text = None if root is None else type(markup)(root).record()
        written = record.decode(text, lambda ids, _shapes: ids) if text else None
    except InputError:
        return []
    if written is None:
        return []
    same = proof.of_same_shape(markup, written.ids, written.shapes)
    contents = zip(written.orders, written.reviews, strict=True)
    return [EarlierPage(order, review, same.intersection(order.lines)) for order, review in contents]
