"""Give each path of a cover its role."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

import numpy as np

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import CLASSES
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.page import KINDS, ROLES, Role

Run = list[int]
FEWEST_LINES_OF_A_TEXT, MOST_TEXTS_COMPARED = 5, 6
FEWEST_CHARACTERS_OF_A_TEXT = 15


def by_class(frame: Frame, scores: LinkScores, runs: list[Run]) -> dict[str, list[Run]]:
    """A path takes the class that is likeliest for most of its length. Only a single line can be a drop capital."""
    weighed = scores.classes * np.sqrt(frame.x1 - frame.x0 + 0.1)[:, None]
    runs_of: dict[str, list[Run]] = {name: [] for name in CLASSES}
    for run in runs:
        runs_of[CLASSES[weighed[run].sum(axis=0)[: None if len(run) == 1 else len(ROLES)].argmax()]].append(run)
    if not runs_of["main"]:  # A page with a note or a line of some length has a main text.
        loose = runs_of["gloss"] + runs_of["furniture"]
        written = [run for run in loose if sum(len(frame.lines[n].text) for n in run) >= FEWEST_CHARACTERS_OF_A_TEXT]
        if longest := max(runs_of["note"] or written, key=len, default=None):
            runs_of = {name: [run for run in own if run is not longest] for name, own in runs_of.items()}
            runs_of["main"] = [longest]
    return runs_of


def _surrounds(frame: Frame, outer: Run, inner: Run) -> bool:
    """Whether a text runs beside another on both sides, and right across above or below it."""
    left, right, top, bottom = frame.x0[inner].min(), frame.x1[inner].max(), frame.y[inner].min(), frame.y[inner].max()
    x0, x1, y = frame.x0[outer], frame.x1[outer], frame.y[outer]
    beside = (y >= top) & (y <= bottom)
    sides = min(np.count_nonzero(beside & (x1 < left)), np.count_nonzero(beside & (x0 > right)))
    return bool(sides >= FEWEST_LINES_OF_A_TEXT and ((x0 < left - 2) & (x1 > right + 2)).any())


def with_commentaries(frame: Frame, scores: LinkScores, runs_of: dict[str, list[Run]]) -> LinkScores:
    """A text around another is its commentary, also in the same hand. Such runs are moved to the notes."""
    texts = sorted(runs_of["main"], key=len)[-MOST_TEXTS_COMPARED:]
    texts = [run for run in texts if len(run) >= FEWEST_LINES_OF_A_TEXT]
    for outer in texts:
        if any(inner is not outer and _surrounds(frame, outer, inner) for inner in texts):
            runs_of["main"].remove(outer)
            runs_of["note"] = sorted([*runs_of["note"], outer])
            scores = replace(scores, kinds=scores.kinds.copy())
            scores.kinds[outer, KINDS.index("commentary")] = 1
    return scores


def hold_roles(runs_of: dict[str, list[Run]], roles: Mapping[int, Role]) -> dict[str, list[Run]]:
    """Lines that a person gave another role leave their run, which closes up."""
    held: dict[str, list[Run]] = {name: [] for name in CLASSES}
    for name, run in ((name, run) for name, runs in runs_of.items() for run in runs):
        rest: Run = []
        for role, lines in groupby(run, lambda line: roles.get(line, name)):  # noqa: B023
            if role == name:
                rest += lines
            else:
                held[role].append(list(lines))
        held[name] += [rest] * bool(rest)
    return {name: sorted(runs) for name, runs in held.items()}
