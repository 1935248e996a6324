"""What a person can do to a page, and the decisions that each action stands for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from kraken_readorder.decisions import TOPICS, Review, Topic, successors
from kraken_readorder.errors import InputError
from kraken_readorder.page import Anchor, Decisions, Order, Page, Role

Lines = Annotated[list[str], Meta(min_length=1)]


class Action(Struct, tag_field="action", tag=str.lower, forbid_unknown_fields=True):
    """Named in JSON by its class, in lower case."""

    def named(self) -> list[str | None]:
        """The lines that it speaks of."""
        return []

    def demands(self, page: Page, order: Order) -> Decisions:
        """What must hold afterwards."""
        return Decisions()

    def clears(self, review: Review, order: Order) -> Review:
        """The review without the earlier decisions that stand in this one's way."""
        return review


class Link(Action):
    """`to` follows `line`, or nothing does. This accepts a link, takes another, and ends or joins streams."""

    line: str
    to: str | None

    def named(self) -> list[str | None]:
        return [self.line, self.to]

    def demands(self, page: Page, order: Order) -> Decisions:
        if self.line == self.to:
            raise InputError("a line cannot follow itself")
        return Decisions({self.line: self.to})

    def clears(self, review: Review, order: Order) -> Review:
        """Of two roles, that of the main text prevails, or else that of the first line."""
        roles = roles_of(order)
        if self.to is None or roles[self.to] == roles[self.line]:
            return review
        return _without(review, "roles", _passage_of(order, self.line if roles[self.to] == "main" else self.to))


class Move(Action):
    """A run of consecutive lines goes after `target`, or before it, and takes its role."""

    lines: Lines
    target: str
    before: bool = False

    def named(self) -> list[str | None]:
        return [*self.lines, self.target]

    def demands(self, page: Page, order: Order) -> Decisions:
        standing, run = successors(order), self.lines
        if any(standing[line] != after for line, after in pairwise(run)):
            raise InputError("only lines that follow each other can be moved together")
        if self.target in run:
            raise InputError("choose a line outside those that you move")
        pins = {line: standing[run[-1]] for line, after in standing.items() if after == run[0]}
        rest = {line: after for line, after in (standing | pins).items() if line not in run}
        if self.before:
            chain = [*(line for line, after in rest.items() if after == self.target), *run, self.target]
            pins |= pairwise(chain)
        else:
            pins |= zip([self.target, *run], [*run, rest[self.target]], strict=True)
        roles = roles_of(order)
        role = roles[self.target]
        return Decisions(pins, dict.fromkeys(run, role) if roles[run[0]] != role else {})


class Cast(Action):
    """The lines get another role."""

    lines: Lines
    role: Role

    def named(self) -> list[str | None]:
        return list(self.lines)

    def demands(self, page: Page, order: Order) -> Decisions:
        return Decisions(roles=dict.fromkeys(self.lines, self.role))

    def clears(self, review: Review, order: Order) -> Review:
        """A pin cannot tie lines of two roles."""
        roles, cast = roles_of(order) | dict.fromkeys(self.lines, self.role), set(self.lines)
        pins = review.decisions.pins.items()
        ties = [line for line, to in pins if to and {line, to} & cast and roles[line] != roles[to]]
        return _without(review, "pins", ties)


class Break(Action):
    """A passage starts at the line, or runs on through it."""

    line: str
    starts: bool

    def named(self) -> list[str | None]:
        return [self.line]

    def demands(self, page: Page, order: Order) -> Decisions:
        if not self.starts and any(stream.lines[:1] == [self.line] for stream in order.streams):
            raise InputError("this line starts its stream: first make it follow another line")
        return Decisions(breaks={self.line: self.starts})


class Tie(Action):
    """The passage that has the line explains `text[start:end]` of the line `to`, all of it, or nothing."""

    line: str
    to: str | None
    start: int | None = None
    end: int | None = None

    def named(self) -> list[str | None]:
        return [self.line, self.to]

    def demands(self, page: Page, order: Order) -> Decisions:
        passage = _passage_of(order, self.line)
        if roles_of(order)[self.line] not in ("note", "gloss"):
            raise InputError("only a note or a gloss has an anchor")
        if self.to in passage:
            raise InputError("a passage cannot explain itself")
        length = next((len(line.text) for line in page.lines if line.id == self.to), 0)
        if (self.start, self.end) != (None, None) and (
            self.start is None or self.end is None or not 0 <= self.start < self.end <= length
        ):
            raise InputError("the line has no such word")
        return Decisions(anchors={passage[0]: None if self.to is None else Anchor(self.to, self.start, self.end)})

    def clears(self, review: Review, order: Order) -> Review:
        return _without(review, "anchors", _passage_of(order, self.line))


class Continue(Action):
    """The page's text goes on from the page before, or does not."""

    continues: bool

    def demands(self, page: Page, order: Order) -> Decisions:
        return Decisions(continues=self.continues)


class Check(Action):
    """The page is right as a whole, or that is no longer known."""

    checked: bool

    def clears(self, review: Review, order: Order) -> Review:
        return replace(review, checked=self.checked)


class Withdraw(Action):
    """Leave these lines to the model again; without any, the seam before the page."""

    lines: list[str]

    def named(self) -> list[str | None]:
        return list(self.lines)

    def clears(self, review: Review, order: Order) -> Review:
        if not self.lines:
            return replace(review, decisions=replace(review.decisions, continues=None))
        for topic in TOPICS:
            review = _without(review, topic, self.lines)
        return review


AnyAction = Link | Move | Cast | Break | Tie | Continue | Check | Withdraw


def roles_of(order: Order) -> dict[str, Role]:
    return {line: stream.role for stream in order.streams for line in stream.lines}


def _passage_of(order: Order, line: str) -> tuple[str, ...]:
    return next(passage.lines for passage in order.passages if line in passage.lines)


def _without(review: Review, topic: Topic, lines: Collection[str]) -> Review:
    dropped = set(lines)
    kept = {line: value for line, value in getattr(review.decisions, topic).items() if line not in dropped}
    sources = {key: source for key, source in review.sources.items() if key[0] != topic or key[1] in kept}
    return replace(review, decisions=replace(review.decisions, **{topic: kept}), sources=sources)  # type: ignore[arg-type]


def apply(action: Action, page: Page, order: Order, review: Review) -> tuple[Review, Decisions]:
    """The review after the action, and the decisions that the action adds. InputError if it makes no sense here."""
    lines = {line.id: line for line in page.lines}
    for name in filter(None, action.named()):
        if name not in lines:
            raise InputError(f"the page has no line {name!r:.200}")
        if not (lines[name].baseline or lines[name].polygon or isinstance(action, Withdraw)):
            raise InputError("this line has no position on the page, so nothing can be decided about it")
    if "" in action.named():
        raise InputError("the page has no line without an id")
    demanded = action.demands(page, order)
    return action.clears(review, order).adding(demanded), demanded
