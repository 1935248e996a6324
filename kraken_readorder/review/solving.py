"""Solve a page again after a decision, so that only what follows from the decision changes.

The standing order may not be what a quick solve finds: a language model, a profile or a person may have made it. So
the page is solved once without the decision, and wherever that differs from what stands, what stands is held.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace

from kraken_readorder.decisions import Review, entries, holds, joined_pins, successors
from kraken_readorder.errors import InputError
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Decisions, Order, Page, Pins, Step
from kraken_readorder.review import actions
from kraken_readorder.review.actions import Action, roles_of
from kraken_readorder.settings import Method, Settings

NOTICEABLE = 0.02
"""A decision that moves a link's confidence by less has no bearing on that link."""

_solving = threading.Lock()


class Orderers:
    """An orderer for each method. Without a `method`, a page is solved by the one that ordered it."""

    def __init__(self, settings: Settings, method: Method | None = None) -> None:
        self.settings, self.method = settings, method
        self._made: dict[Method, Orderer] = {}

    def of(self, order: Order) -> Orderer:
        """The paper's method takes minutes a page, so the default stands in for it."""
        method = self.method or ("layout" if order.method == "layout" else "semantic")
        return self._made.setdefault(method, Orderer(replace(self.settings, method=method)))


class PageSolver:
    """For one page. It remembers its last solves, since each decision starts from the result of the one before."""

    def __init__(self, orderer: Orderer, page: Page, context: Sequence[Page | Sequence[str]] = ()) -> None:
        self.page, self._solve = page, orderer.quick_solver(page, context)
        self._solved: dict[str, Order] = {}

    def solve(self, standing: Order, decisions: Decisions) -> Order:
        """The model's order under these decisions, without the language model. Call it early to save time later."""
        decisions = replace(decisions, continues=None)
        key = repr(decisions)
        with _solving:
            if key not in self._solved:
                order = self._solve(standing.direction if standing.method else None, decisions)
                self._solved = dict([*self._solved.items()][-2:]) | {key: order}
            return self._solved[key]

    def act(self, action: Action, order: Order, review: Review) -> tuple[Order, Review]:
        """The page after an action. One that changes a checked page's order takes the mark off."""
        after, demanded = actions.apply(action, self.page, order, review)
        result = self.revised(order, review, after, demanded)
        if not holds(result, demanded):
            raise InputError("this contradicts other decisions on the page: withdraw those first")
        if review.checked and after.checked and outline(result) != outline(order):
            after = replace(after, checked=False)
        return after.marking(result), after

    def revised(self, standing: Order, before: Review, after: Review, demanded: Decisions | None = None) -> Order:
        """What stands, after its review has changed. `demanded` are the decisions that were added."""
        demanded = demanded or Decisions()
        same = list(entries(before.decisions)) == list(entries(after.decisions))
        stays = same or (any(entries(demanded)) and holds(standing, demanded))
        if stays and (after.checked or (same and not before.checked)):
            return standing
        baseline = self.solve(standing, before.decisions)
        held = self._held(standing, baseline, Decisions() if stays else demanded)
        decided = after.decisions
        solved = self.solve(
            standing,
            Decisions(
                joined_pins(held.pins, decided.pins),
                {**held.roles, **decided.roles},
                {**held.breaks, **decided.breaks},
                decided.anchors,
            ),
        )
        result = _with_steps(standing if stays else solved, _steps(standing, baseline, solved, held.pins))
        about = standing if standing.method else solved
        return replace(result, method=about.method, model=about.model, revision=about.revision)

    def _held(self, standing: Order, baseline: Order, demanded: Decisions) -> Decisions:
        """What stands only because something other than this model said so, and is not in the decision's way."""
        placed = {line.id for line in self.page.lines if line.baseline or line.polygon}
        stands, found = successors(standing), successors(baseline)
        pins = {line: to for line, to in stands.items() if found[line] != to and {line, to or line} <= placed}
        leads_to = {to: line for line, to in pins.items() if to}
        for line, to in demanded.pins.items():
            # The line that loses its successor goes back to the model's choice, which may displace another in turn.
            pins.pop(line, None)
            while to in leads_to and (displaced := leads_to.pop(to)) in pins:
                del pins[displaced]
                to = found[displaced]
        cast = demanded.roles.keys()
        pins = {line: to for line, to in pins.items() if (line in cast) == (to in cast) or to is None}
        free = placed - {*cast, *demanded.pins, *demanded.pins.values()}

        roles, starts = roles_of(baseline), {passage.lines[0] for passage in baseline.passages}
        breaks = {line: line == passage.lines[0] for passage in standing.passages for line in passage.lines}
        return Decisions(
            pins,
            {line: role for line, role in roles_of(standing).items() if line in free and roles[line] != role},
            {line: first for line, first in breaks.items() if line in free and first != (line in starts)},
        )


def outline(order: Order) -> object:
    """Equal for two orders that differ only in their confidences."""
    return [
        (stream.role, [(p.lines, p.anchor and replace(p.anchor, confidence=None)) for p in stream.passages])
        for stream in order.streams
    ]


def _links(order: Order) -> dict[tuple[str, str | None], Step]:
    following = successors(order)
    return {(step.line, following[step.line]): step for stream in order.streams for step in stream.steps}


def _steps(standing: Order, baseline: Order, solved: Order, held: Pins) -> dict[tuple[str, str | None], Step]:
    """The solved links, but with the standing confidence where the decision had no bearing on it."""
    steps, earlier = _links(solved), _links(baseline)
    for link, step in _links(standing).items():
        now, then = steps.get(link), earlier.get(link)
        if now is None or link in held.items():
            steps[link] = step
        elif then and None not in (step.confidence, now.confidence, then.confidence):
            steps[link] = step if abs((now.confidence or 0) - (then.confidence or 0)) < NOTICEABLE else now
    return steps


def _with_steps(order: Order, steps: dict[tuple[str, str | None], Step]) -> Order:
    following = successors(order)
    streams = (
        replace(stream, steps=tuple(steps[line, following[line]] for line in stream.lines)) for stream in order.streams
    )
    return replace(order, streams=tuple(streams))
