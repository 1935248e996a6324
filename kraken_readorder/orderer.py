"""The Python API: one object that holds the settings and loads each model once."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kraken_readorder.page import Context, Decisions, Direction, Line, Order, Page, Pins
from kraken_readorder.settings import Settings

if TYPE_CHECKING:
    from kraken_readorder.files import Result
    from kraken_readorder.ordering.engine import Engine, Memo


class Orderer:
    """Orders pages. Keep one for a whole run: a language model is loaded when a page first needs it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()

    @cached_property
    def _engine(self) -> Engine:
        from kraken_readorder.ordering.engine import Engine

        return Engine(self.settings)

    def check(self) -> None:
        """Raise SettingsError now, rather than at the first page, if the profile is unusable."""
        _ = self._engine

    def order(
        self,
        page: Page | Iterable[Line],
        pins: Pins | None = None,
        direction: Direction | None = None,
        *,
        context: Context = (),
        decisions: Decisions | None = None,
        quick: bool = False,
    ) -> Order:
        """Order a page, or bare lines, held in memory. `direction` overrides the settings for this page.

        `context` is other pages of the book, from which the page's language is learned. `pins` join the `decisions`.
        `quick` never asks the pretrained model.
        """
        page = page if isinstance(page, Page) else Page(tuple(page))
        decisions = Decisions() if decisions is None else decisions
        decisions = replace(decisions, pins={**decisions.pins, **(pins or {})})
        return self._order(page, context, quick, None, direction, decisions)

    def quick_solver(self, page: Page, context: Context = ()) -> Callable[[Direction | None, Decisions], Order]:
        """Orders this page as `order` does with `quick`, and repeats only the work that the decisions bear on."""
        context = tuple(context)
        memos: dict[Direction | None, Memo] = defaultdict(dict)
        return lambda direction, decisions: self._order(page, context, True, memos[direction], direction, decisions)

    def _order(
        self,
        page: Page,
        context: Context,
        quick: bool,
        memo: Memo | None,
        direction: Direction | None,
        decisions: Decisions,
    ) -> Order:
        from kraken_readorder.anchoring import anchor_passages, recut_notes

        direction = direction or self.settings.direction
        order, frame, opens = self._engine.order(page, direction, context, decisions, quick, memo)
        if frame and opens is not None:
            order = recut_notes(order, frame, opens)
        return anchor_passages(page, order, decisions.anchors, frame=frame)

    def order_file(
        self,
        source: str | os.PathLike[str],
        target: str | os.PathLike[str],
        *,
        keep_regions: bool = False,
        pins: Pins | None = None,
        context: Context = (),
        force: bool = False,
        forget_corrections: bool = False,
    ) -> Result:
        """Order a PAGE or ALTO file and write it to `target` atomically, holding the decisions that either file has.

        A target that may hold a person's work is kept, with OutputError, unless `force` is set.
        """
        from kraken_readorder.files import Options, order_file

        options = Options(keep_regions, force, forget_corrections)
        return order_file(self, source, target, options, pins=pins, context=context)
