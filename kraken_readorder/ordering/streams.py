"""From a path cover to streams: roles, their sequence on the page, and each link's confidence."""

from __future__ import annotations

import numpy as np

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import KINDS
from kraken_readorder.ordering.pins import END, FREE, Pinned
from kraken_readorder.ordering.solvers import paths
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.ordering.verdict import Verdict
from kraken_readorder.page import PLAIN_KIND, ROLES, Passage, Step, Stream

Run = list[int]
NOTES_IN_VIEW = 12
LEAST_RUNNER_UP = 0.005


def _by_kind(frame: Frame, verdict: Verdict, runs: list[Run]) -> dict[str, list[Run]]:
    votes = verdict.kinds * np.sqrt(frame.x1 - frame.x0 + 0.1)[:, None]
    kinds: dict[str, list[Run]] = {kind: [] for kind in KINDS}
    for run in runs:
        kinds[KINDS[votes[run].sum(axis=0)[: None if len(run) == 1 else len(ROLES)].argmax()]].append(run)
    if not kinds["main"] and kinds["note"]:
        kinds["main"].append(max(kinds["note"], key=len))
        kinds["note"].remove(kinds["main"][0])
    return kinds


def _place_initials(frame: Frame, kinds: dict[str, list[Run]], pinned: Pinned) -> None:
    """Put each drop capital before the topmost line beside it."""
    text = np.array([line for run in kinds["main"] for line in run], int)
    text = np.sort(text[~pinned.entered[text]])
    x0, y, capital_of = frame.x0[text], frame.y[text], {}
    for (capital,), foot in ((run, frame.y0[run[0]]) for run in kinds["initial"]):
        left, right = frame.x0[capital], frame.x1[capital]
        top = foot - (frame.above[capital] or right - left)
        near = slice(*np.searchsorted(y, (top + 0.15, foot + 0.8)))
        beside = text[near][(x0[near] > (left + right) / 2) & (x0[near] < right + 2.5)].tolist()
        if beside and beside[0] not in capital_of and pinned.successor[capital] == FREE:
            capital_of[beside[0]] = capital
        else:
            kinds["furniture"].append([capital])
    for run in kinds["main"]:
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


def _stack_notes(frame: Frame, runs: list[Run], pinned: Pinned) -> list[Run]:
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


def _gathered(runs: list[Run], pinned: Pinned) -> list[Run]:
    """One stream, unless a person ended it somewhere."""
    streams: list[Run] = []
    for run in runs:
        if not streams or pinned.successor[streams[-1][-1]] == END:
            streams.append([])
        streams[-1] += run
    return streams


def _along_the_text(frame: Frame, glosses: list[Run], main: list[Run], below: np.ndarray, pinned: Pinned) -> list[Run]:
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


def _steps(frame: Frame, verdict: Verdict, successor: np.ndarray, streams: list[Run], aside: np.ndarray) -> list[Step]:
    """Where one note, gloss or piece of furniture ends, any other may come next, so those choices count as one."""
    count, u, v = len(successor), verdict.u, verdict.v
    following = np.full(count, -1)
    for stream in streams:
        following[stream[:-1]] = stream[1:]
    begins, ends = np.ones(count, bool), successor < 0
    begins[successor[~ends]] = False
    taken = (successor[u] == v) | (following[u] == v) | (ends[u] & aside[u] & begins[v] & aside[v])
    confidence = np.bincount(u, verdict.link * taken, count) + verdict.end * ends
    rival, odds = np.full(count, -1), verdict.end * ~ends
    best = (ranks(u, -verdict.link * ~taken) == 0) & ~taken & (verdict.link > odds[u])
    rival[u[best]], odds[u[best]] = v[best], verdict.link[best]
    rows = zip(
        frame.lines, np.minimum(confidence, 1).tolist(), rival.tolist(), np.minimum(odds, 1 - confidence).tolist()
    )
    return [
        Step(line.id, round(sure, 4), frame.lines[other].id if other >= 0 else None, round(chance, 4))
        if chance >= LEAST_RUNNER_UP
        else Step(line.id, round(sure, 4))
        for line, sure, other, chance in rows
    ]


def make_streams(
    frame: Frame, verdict: Verdict, successor: np.ndarray, below: np.ndarray, pinned: Pinned
) -> list[Stream]:
    """Main text first, then notes, glosses and furniture. `below` is each line's lower neighbour."""
    kinds = _by_kind(frame, verdict, paths(successor))
    _place_initials(frame, kinds, pinned)
    main = _in_columns(frame, kinds["main"])
    by_role = (
        main,
        _in_columns(frame, _stack_notes(frame, kinds["note"], pinned)),
        _gathered(_along_the_text(frame, kinds["gloss"], main, below, pinned), pinned),
        _gathered(sorted(kinds["furniture"], key=lambda run: (frame.y0[run[0]] // 2, frame.x0[run[0]])), pinned),
    )
    aside = np.ones(len(successor), bool)
    aside[[line for run in main for line in run]] = False
    steps = _steps(frame, verdict, successor, [run for runs in by_role for run in runs], aside)
    streams = []
    for role, runs in zip(ROLES, by_role):
        for run in runs:
            cuts = [n for n in range(1, len(run)) if role != "main" and successor[run[n - 1]] != run[n]]
            passages = (Passage(PLAIN_KIND[role], tuple(steps[n].line for n in part)) for part in np.split(run, cuts))
            streams.append(Stream(role, tuple(steps[line] for line in run), tuple(passages)))
    return streams
