"""What people have decided about a page, where each decision came from, and how later ones join earlier ones."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, Self, get_args

from kraken_readorder.page import Decisions, Order, Passage, Pins, Step

Source = Literal["review", "corrections", "editor"]
"""The review desk; a corrections file or the API's pins; a change that another program made to the file."""
Topic = Literal["pins", "roles", "breaks", "anchors"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


@dataclass(frozen=True)
class Review:
    """All that people have said about one page.

    `sources` names those that are not the review desk. A `checked` page is right as a whole. An `arranged` one was
    changed in another editor, where the person saw the links that they left alone. Both keep the order that they have.
    `captions` are those that people gave to streams, by a line of the stream.
    """

    decisions: Decisions = field(default_factory=Decisions)
    sources: Mapping[tuple[Topic, str], Source] = field(default_factory=dict)
    checked: bool = False
    arranged: bool = False
    captions: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return (len(self.decisions) + len(self.captions) or self.arranged) + self.checked

    @property
    def settled(self) -> bool:
        return self.checked or self.arranged

    def source(self, topic: Topic, line: str) -> Source:
        return self.sources.get((topic, line), "review")

    def adding(self, later: Decisions, source: Source = "review") -> Self:
        """With later decisions, which overrule the earlier ones that they contradict."""
        sources = {**self.sources, **{(topic, line): source for topic, line, _ in entries(later)}}
        return self.overruled_by(replace(self, decisions=later, sources=sources))

    def overruled_by(self, later: Review) -> Self:
        old, new = self.decisions, later.decisions
        decisions = Decisions(
            joined_pins(old.pins, new.pins),
            {**old.roles, **new.roles},
            {**old.breaks, **new.breaks},
            {**old.anchors, **new.anchors},
            old.continues if new.continues is None else new.continues,
        )
        sources = {**self.sources, **{(topic, line): later.source(topic, line) for topic, line, _ in entries(new)}}
        marks: dict[str, Any] = {"checked": self.checked or later.checked, "arranged": self.arranged or later.arranged}
        merged = replace(self, decisions=decisions, sources=sources, captions={**self.captions, **later.captions})
        return replace(merged, **marks)._keeping(lambda *_: True)

    def covers(self, other: Review) -> bool:
        """Whether this says all that the other does, from whatever source."""
        both = self.overruled_by(other)
        return replace(both, sources={}) == replace(self, sources={})

    def with_pins(self, pins: Pins) -> Self:
        """With the pins of a corrections file in place of all but those that stand for changes in an editor."""
        others = self._keeping(lambda topic, line, _: topic != "pins" or self.source(topic, line) == "editor")
        return others.adding(Decisions(pins), "corrections")

    def within(self, lines: Collection[str]) -> Self:
        """Without the decisions that name any other line."""

        def fits(topic: Topic, line: str, value: Any) -> bool:
            other = value if topic == "pins" else value.line if topic == "anchors" and value else None
            return line in lines and (other is None or other in lines)

        captions = {line: caption for line, caption in self.captions.items() if line in lines}
        return replace(self._keeping(fits), captions=captions)

    def _keeping(self, wanted: Callable[[Topic, str, Any], bool]) -> Self:
        kept: dict[str, Any] = {topic: {} for topic in TOPICS}
        sources = {}
        for topic, line, value in entries(self.decisions):
            if wanted(topic, line, value):
                kept[topic][line] = value
                if (source := self.source(topic, line)) != "review":
                    sources[topic, line] = source
        return replace(self, decisions=replace(self.decisions, **kept), sources=sources)

    def marking(self, order: Order) -> Order:
        """The order with no confidence, and no runner-up, in what a person decided."""
        decisions, following = self.decisions, successors(order)

        def step(old: Step) -> Step:
            return Step(old.line) if self.checked or (old.line, following[old.line]) in decisions.pins.items() else old

        def passage(old: Passage) -> Passage:
            if old.anchor and (self.checked or any(line in decisions.anchors for line in old.lines)):
                return replace(old, anchor=replace(old.anchor, confidence=None))
            return old

        streams = (
            replace(stream, steps=tuple(map(step, stream.steps)), passages=tuple(map(passage, stream.passages)))
            for stream in order.streams
        )
        return replace(order, streams=tuple(streams))


def entries(decisions: Decisions) -> Iterator[tuple[Topic, str, Any]]:
    """Each decision about a line, those of one topic in the sequence in which they were made."""
    return ((topic, line, value) for topic in TOPICS for line, value in getattr(decisions, topic).items())


def successors(order: Order) -> dict[str, str | None]:
    """What follows each line: the next one, or None at the end of its stream."""
    return {line: after for s in order.streams for line, after in pairwise([*s.lines, None]) if line is not None}


def joined_pins(earlier: Pins, later: Pins) -> dict[str, str | None]:
    """Both in sequence, without the earlier pins that a later one contradicts or closes into a loop."""
    entered = set(later.values()) - {None}
    pins = {line: after for line, after in earlier.items() if line not in later and after not in entered}
    pins.update(later)
    seen: set[str] = set()
    for start in later:
        path, line = [], pins.get(start)
        while line is not None and line != start and line not in seen:
            seen.add(line)
            path.append(line)
            line = pins.get(line)
        if line == start and (older := [each for each in path if each not in later]):
            del pins[older[0]]
    return pins


def holds(order: Order, decisions: Decisions) -> bool:
    """Whether the order is as the decisions demand."""
    passages = {line: passage for passage in order.passages for line in passage.lines}
    anchors = {line: p.anchor and replace(p.anchor, confidence=None) for line, p in passages.items()}
    found: dict[Topic, Mapping[str, object]] = {
        "pins": successors(order),
        "roles": {line: stream.role for stream in order.streams for line in stream.lines},
        "breaks": {line: passage.lines[0] == line for line, passage in passages.items()},
        "anchors": anchors,
    }
    return all(line in found[topic] and found[topic][line] == value for topic, line, value in entries(decisions))
