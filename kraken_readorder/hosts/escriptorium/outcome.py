"""What the user is told about one page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from kraken_readorder.formats.split import links
from kraken_readorder.page import Order, Page

Result = Literal["ordered", "unchanged", "undone", "exported", "skipped", "failed"]

QUOTED_CHARACTERS = 30


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str
    details: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.result}: {self.reason}"


def summarize(page: Page, order: Order, split_off: int) -> str:
    counts = {"line": len(order.lines), "stream": len(order.streams), "doubtful link": len(order.doubtful)}
    if split_off:
        counts["split-off block"] = split_off
    summary = ", ".join(_count(number, noun) for noun, number in counts.items())
    has_text = any(line.text for line in page.lines)
    return summary if has_text else f"{summary}; by layout alone, as the layer has no text here"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def describe(page: Page, order: Order) -> list[str]:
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
