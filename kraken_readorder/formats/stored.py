"""Orders and decisions as compact JSON data, for any place that stores them. Lines are given by their position."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

from msgspec import Meta, Struct

from kraken_readorder.decisions import Review, Source, Topic, entries
from kraken_readorder.page import Anchor, Decisions, Direction, Kind, Order, Passage, Role, Step, Stream

Count = Annotated[int, Meta(ge=0)]
Chance = Annotated[float, Meta(ge=0, le=1)]
XmlText = Annotated[str, Meta(pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]*\Z")]
StoredAnchor = tuple[Count, Count | None, Count | None, Chance | None]
"""Line, start, end and confidence."""

_MOST_MENTIONS = 16
"""No record lists a member more often, and a short text must not fill the memory."""


class StoredStream(Struct, array_like=True):
    role: Role
    lines: str
    confidences: list[Chance | None]
    runners_up: list[tuple[Count, Count | None, Chance]]
    """Place in the stream, line or None for the end, and confidence."""
    passages: list[tuple[Kind, Annotated[int, Meta(ge=1)], StoredAnchor | None]] = []
    """Kind, number of lines, and anchor."""


class StoredReview(Struct, omit_defaults=True):
    pins: list[tuple[Count, Count | None, Source]] = []
    roles: list[tuple[Count, Role, Source]] = []
    breaks: list[tuple[Count, bool, Source]] = []
    anchors: list[tuple[Count, StoredAnchor | None, Source]] = []
    continues: bool | None = None
    checked: bool = False
    arranged: bool = False


class StoredPage(Struct, omit_defaults=True):
    method: XmlText
    model: XmlText | None
    revision: XmlText | None
    direction: Direction
    streams: list[StoredStream]
    review: StoredReview | None = None


def rounded(order: Order) -> Order:
    """The order as it is stored: confidences from 0 to 1 in three digits, and no empty stream."""

    def chance(value: float) -> float:
        return round(min(1.0, max(0.0, float(value))), 3)

    def step(step: Step) -> Step:
        rival = chance(step.runner_up_confidence)
        confidence = None if step.confidence is None else chance(step.confidence)
        return Step(step.line, confidence, step.runner_up if rival else None, rival)

    def passage(old: Passage) -> Passage:
        if old.anchor is None or old.anchor.confidence is None:
            return old
        return replace(old, anchor=replace(old.anchor, confidence=chance(old.anchor.confidence)))

    streams = (
        replace(stream, steps=tuple(map(step, stream.steps)), passages=tuple(map(passage, stream.passages)))
        for stream in order.streams
        if stream.steps
    )
    return replace(order, streams=tuple(streams))


class Positions:
    """Stores what names these ids, and loads it again. Loading raises ValueError or LookupError for damaged data."""

    def __init__(self, ids: Sequence[str]) -> None:
        self.ids = ids
        self.of = {name: n for n, name in enumerate(ids)}
        self._mentions_left = _MOST_MENTIONS * len(ids)

    def spans(self, names: Iterable[str]) -> str:
        """Positions as in '0-11 14 12-13'."""
        runs = groupby(enumerate(self.of[name] for name in names), lambda pair: pair[1] - pair[0])
        stretches = ([n for _, n in run] for _, run in runs)
        return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in stretches)

    def names(self, spans: str) -> list[str]:
        result: list[str] = []
        for span in spans.split():
            first, _, last = span.partition("-")
            run = [self.ids[n] for n in range(int(first), int(last or first) + 1)]
            self._mentions_left -= len(run)
            if self._mentions_left < 0:
                raise ValueError(spans)
            result += run
        return result

    def store(self, order: Order, review: Review | None = None) -> StoredPage:
        """Captions are not stored, since they may quote the page."""
        streams = list(map(self._store_stream, order.streams))
        decided = self._store_review(review) if review else None
        return StoredPage(order.method, order.model, order.revision, order.direction, streams, decided)

    def load(self, page: StoredPage) -> tuple[Order, Review]:
        order = Order(tuple(map(self._stream, page.streams)), page.direction, page.method, page.model, page.revision)
        return order, self._review(page.review or StoredReview())

    def _store_stream(self, stream: Stream) -> StoredStream:
        runners_up = [
            (n, self.of.get(step.runner_up or ""), step.runner_up_confidence)
            for n, step in enumerate(stream.steps)
            if step.runner_up_confidence
        ]
        passages = [(each.kind, len(each.lines), self._store_anchor(each.anchor)) for each in stream.passages]
        confidences = [step.confidence for step in stream.steps]
        return StoredStream(stream.role, self.spans(stream.lines), confidences, runners_up, passages)

    def _stream(self, stored: StoredStream) -> Stream:
        lines = self.names(stored.lines)
        second = {n: (self._line(line), chance) for n, line, chance in stored.runners_up}
        steps = (
            Step(line, confidence, *second.get(n, (None, 0.0)))
            for n, (line, confidence) in enumerate(zip(lines, stored.confidences, strict=True))
        )
        passages, start = [], 0
        for kind, count, anchor in stored.passages:
            passages.append(Passage(kind, tuple(lines[start : start + count]), self._anchor(anchor)))
            start += count
        if passages and start != len(lines):
            raise ValueError(stored.passages)
        return Stream(stored.role, tuple(steps), tuple(passages))

    def _store_review(self, review: Review) -> StoredReview:
        stored = StoredReview(continues=review.decisions.continues, checked=review.checked, arranged=review.arranged)
        for topic, line, value in entries(review.decisions):
            if topic == "pins" and value is not None:
                value = self.of[value]
            elif topic == "anchors":
                value = self._store_anchor(value)
            getattr(stored, topic).append((self.of[line], value, review.source(topic, line)))
        return stored

    def _review(self, stored: StoredReview) -> Review:
        sources: dict[tuple[Topic, str], Source] = {}

        def decided(topic: Topic, read: Any = lambda value: value) -> dict[str, Any]:
            rows = getattr(stored, topic)
            sources.update({(topic, self.ids[line]): source for line, _, source in rows if source != "review"})
            return {self.ids[line]: read(value) for line, value, _ in rows}

        pins, anchors = decided("pins", self._line), decided("anchors", self._anchor)
        decisions = Decisions(pins, decided("roles"), decided("breaks"), anchors, stored.continues)
        return Review(decisions, sources, stored.checked, stored.arranged)

    def _line(self, position: int | None) -> str | None:
        return None if position is None else self.ids[position]

    def _store_anchor(self, anchor: Anchor | None) -> StoredAnchor | None:
        return (self.of[anchor.line], anchor.start, anchor.end, anchor.confidence) if anchor else None

    def _anchor(self, stored: StoredAnchor | None) -> Anchor | None:
        return None if stored is None else Anchor(self.ids[stored[0]], *stored[1:])
