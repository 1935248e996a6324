"""From a path cover to streams: their sequence on the page, and their passages."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kraken_readorder.ordering.confidence import make_steps
from kraken_readorder.ordering.constraints import END, FREE, Constraints
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.passages import passages_of
from kraken_readorder.ordering.roles import Run, by_class, hold_roles
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.ordering.solvers import paths
from kraken_readorder.page import Decisions, Role, Stream

NOTES_IN_VIEW = 12
LEAST_END_PROBABILITY, FEWEST_LINES_OF_A_TEXT = 0.3, 5


class Reading(NamedTuple):
    """`opens` is each frame line's probability of opening a passage: exactly 0 or 1 where that is settled."""

    streams: list[Stream]
    opens: np.ndarray


def _place_initials(frame: Frame, runs_of: dict[str, list[Run]], pinned: Constraints) -> None:
    """Put each drop capital before the topmost line beside it."""
    text = np.array([line for run in runs_of["main"] for line in run], int)
    text = np.sort(text[~pinned.entered[text]])
    x0, y, capital_of = frame.x0[text], frame.y[text], {}
    for (capital,), foot in ((run, frame.y0[run[0]]) for run in runs_of["initial"]):
        left, right = frame.x0[capital], frame.x1[capital]
        top = foot - (frame.above[capital] or right - left)
        near = slice(*np.searchsorted(y, (top + 0.15, foot + 0.8)))
        beside = text[near][(x0[near] > (left + right) / 2) & (x0[near] < right + 2.5)].tolist()
        if beside and beside[0] not in capital_of and pinned.successor[capital] == FREE:
            capital_of[beside[0]] = capital
        else:
            runs_of["furniture"].append([capital])
    for run in runs_of["main"]:
        run[:] = [part for line in run for part in (capital_of.get(line), line) if part is not None]


def _in_columns(frame: Frame, runs: list[Run]) -> list[Run]:
    """Runs that stand side by side go from left to right, and the rest by their first lines, from the top."""
    spans = sorted((float(frame.x0[run].min()), float(frame.x1[run].max()), run) for run in runs)
    keyed, column, edge = [], 0, -np.inf
    for left, right, run in spans:
        column += left > edge - min(1, (right - left) / 2)
        edge = max(edge, right)
        keyed.append((column, round(float(frame.y0[run[0]]) - float(frame.y0[runs[0][0]])), left, run))
    return [run for *_, run in sorted(keyed)]


def _main_texts(scores: LinkScores, runs: list[Run]) -> list[Run]:
    """A path that stops where the network expects no end has only lost its link to a rival, and its text goes on."""
    texts: list[Run] = []
    for run in runs:
        if not texts or scores.end[texts[-1][-1]] >= LEAST_END_PROBABILITY:
            texts.append([])
        texts[-1] += run
    return texts


def _parted(scores: LinkScores, texts: list[Run], pinned: Constraints) -> list[Run]:
    """A path that runs over a likely end holds two texts, which stay next to each other."""
    ends = (scores.end >= LEAST_END_PROBABILITY) & (pinned.successor == FREE)
    is_text = scores.taken_for("main")
    parts: list[Run] = []
    for text in texts:
        parts.append([])
        for n, line in enumerate(text, 1):
            parts[-1].append(line)
            long_enough = min(len(parts[-1]), len(text) - n) >= FEWEST_LINES_OF_A_TEXT
            if ends[line] and long_enough and is_text[line] and is_text[text[n]]:
                parts.append([])
    return parts


def _stack_notes(frame: Frame, runs: list[Run], pinned: Constraints) -> list[Run]:
    """Notes that stand one under the other, as in a margin, make one stream."""
    x0, x1, y = frame.x0, frame.x1, frame.y
    stacks: list[Run] = []
    in_view: list[tuple[float, float, Run]] = []
    for run in runs:
        left, right = float(x0[run[:3]].min()), float(x1[run[:3]].max())
        for n, (a, b, stack) in enumerate(in_view):
            under = min(b, right) - max(a, left) > 0.1 * max(b - a, right - left) and y[stack[-1]] < y[run[0]]
            if under and pinned.successor[stack[-1]] != END:
                stack += run
                del in_view[n]
                break
        else:
            stacks.append(stack := list(run))
        in_view = [(float(x0[run[-3:]].min()), float(x1[run[-3:]].max()), stack), *in_view[:NOTES_IN_VIEW]]
    return stacks


def _gathered(runs: list[Run], pinned: Constraints) -> list[Run]:
    """One stream, unless a person ended it somewhere."""
    streams: list[Run] = []
    for run in runs:
        if not streams or pinned.successor[streams[-1][-1]] == END:
            streams.append([])
        streams[-1] += run
    return streams


def _along_the_text(
    frame: Frame, glosses: list[Run], main: list[Run], below: np.ndarray, pinned: Constraints
) -> list[Run]:
    """Glosses go in the order of the lines that they stand over. One with none follows the gloss before it."""
    place = {line: n for n, line in enumerate(line for run in main for line in run)}
    keyed: list[tuple[int, float, Run]] = []
    at = -1
    for run in glosses:
        for line in run:
            under = int(below[line])
            at = place.get(under, place.get(int(below[under]), at)) if under >= 0 else at
            if line != run[0] and (at == keyed[-1][0] or pinned.entered[line]):
                keyed[-1][2].append(line)
            else:
                keyed.append((at, frame.x0[line], [line]))
    return [run for *_, run in sorted(keyed)]


def _openings(scores: LinkScores, successor: np.ndarray, by_role: Mapping[Role, list[Run]]) -> np.ndarray:
    """The network's probabilities that lines open a passage, and 1 wherever two paths were put into one stream."""
    opens, initial = scores.opens.clip(1e-4, 1 - 1e-4), scores.taken_for("initial")
    for role, runs in by_role.items():
        for before, line in (link for run in runs for link in pairwise(run)):
            if initial[before] and role == "main":  # A drop capital belongs to the line that it begins.
                opens[before], opens[line] = opens[line], 0
            elif successor[before] != line and role != "main":
                opens[line] = 1
    return opens


def make_streams(
    frame: Frame,
    scores: LinkScores,
    successor: np.ndarray,
    below: np.ndarray,
    pinned: Constraints,
    decisions: Decisions,
    asked: bool = False,
) -> Reading:
    """Main text first, then notes, glosses and furniture. `below` is each line's lower neighbour.

    Only where the pretrained model was `asked` is an end inside a path believed: elsewhere most such ends are false.
    """
    number, runs_of = {line.id: n for n, line in enumerate(frame.lines)}, by_class(frame, scores, paths(successor))
    if roles := {number[line]: role for line, role in decisions.roles.items() if line in number}:
        runs_of = hold_roles(runs_of, roles)
    _place_initials(frame, runs_of, pinned)
    main = _main_texts(scores, _in_columns(frame, runs_of["main"]))
    main = _parted(scores, main, pinned) if asked else main
    furniture = sorted(runs_of["furniture"], key=lambda run: (frame.y0[run[0]] // 2, frame.x0[run[0]]))
    by_role: dict[Role, list[Run]] = {
        "main": main,
        "note": _in_columns(frame, _stack_notes(frame, runs_of["note"], pinned)),
        "gloss": _gathered(_along_the_text(frame, runs_of["gloss"], main, below, pinned), pinned),
        "furniture": _gathered(furniture, pinned),
    }
    openings = _openings(scores, successor, by_role)
    for line in decisions.breaks.keys() & number.keys():
        openings[number[line]] = decisions.breaks[line]
    opens = openings > 0.5
    steps = make_steps(frame, scores, successor, by_role, opens)
    streams = [
        Stream(role, tuple(steps[line] for line in run), passages_of(frame, scores, role, run, opens))
        for role, runs in by_role.items()
        for run in runs
    ]
    return Reading(streams, openings)
