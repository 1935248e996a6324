"""Give each path of a cover its role."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby

import numpy as np

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import CLASSES
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.page import ROLES, Role

Run = list[int]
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
