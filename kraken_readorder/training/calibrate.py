"""Fit the fusion: what the language models' measurements say about whether a link is true.

The data are groups of three true links, with each first line measured against each second line. Comparing a pair of
true links with the same pair crossed over cancels whatever is peculiar to one line, as the path cover also does.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import torch

from kraken_readorder.language.fusion import log_odds
from kraken_readorder.language.models import LanguageModels
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.profile import Arrays
from kraken_readorder.training.corpus import Labelled

GROUP, HIDDEN = 3, 16


def measure_groups(pages: Iterable[Labelled], models: LanguageModels, per_page: int, rng: Random) -> np.ndarray:
    """Measurements by group, first line, second line and feature. The true links lie on the diagonals."""
    groups = []
    for labelled in pages:
        frame = make_frame(labelled.page, labelled.direction)
        texts, number = Texts(frame), {line.id: n for n, line in enumerate(frame.lines)}
        links = [(number[a], number[b]) for chain in labelled.chains for a, b in pairwise(chain.lines)]
        usable = sorted((u, v) for u, v in links if min(texts.letters[[u, v]]) >= 2)
        if len(usable) < 3 * GROUP:
            continue
        # On some pages little is sure yet, and texts are one line long.
        known = rng.choice((0.3, 1, 1))
        texts.follow(*np.array([link for link in links if rng.random() < known] or links).T)
        junctions = []
        for _ in range(per_page):
            start = rng.randrange(len(usable) - 3 * GROUP + 1)
            pool = usable[start : start + 3 * GROUP] if rng.random() < 0.5 else usable
            chosen: list[tuple[int, int]] = []
            for link in rng.sample(pool, len(pool)):
                if len(chosen) < GROUP and not set(link).intersection(line for other in chosen for line in other):
                    chosen.append(link)
            deep, alone = rng.random() < 0.45, rng.random() < 0.25
            junctions += [texts.junction(u, [v for _, v in chosen], deep, alone) for u, _ in chosen]
        measured = models.measurer(texts.of)(junctions)
        groups.append(measured.reshape(per_page, GROUP, GROUP, -1))
    return np.concatenate(groups) if groups else np.zeros((0, GROUP, GROUP, 0), np.float32)


def _margins(odds: Any) -> Any:
    """By how much each pair of true links beats the same pair crossed over."""
    a, b = np.triu_indices(GROUP, 1)
    return odds[:, a, a] + odds[:, b, b] - odds[:, a, b] - odds[:, b, a]


def crossed_pairs(fusion: Arrays, groups: np.ndarray) -> tuple[int, int]:
    """How many pairs of true links language alone would cross over, and how many there are."""
    margins = _margins(log_odds(fusion, groups[..., : len(fusion["direct"])]))
    return int((margins <= 0).sum()), margins.size


def fit_fusion(groups: np.ndarray, start: Arrays | None = None) -> Arrays:
    """Stays near `start`, as far as the data allow. Features that it does not know begin with no weight."""
    measured, features, rng = torch.from_numpy(groups), groups.shape[-1], np.random.default_rng(0)
    shapes = {"hidden": (features, HIDDEN), "hidden.bias": HIDDEN, "output": HIDDEN, "direct": features, "bias": 1}
    anchors = {name: torch.zeros(shape) for name, shape in shapes.items()}
    for name, value in (start or {}).items():
        anchors[name][: len(value)] = torch.tensor(value)
    weights = {
        name: (anchor + torch.tensor(rng.normal(0, 0.1, anchor.shape)).float()).requires_grad_()
        for name, anchor in anchors.items()
    }
    optimiser, true, softplus = (
        torch.optim.Adam(weights.values(), lr=0.02),
        torch.eye(GROUP),
        torch.nn.functional.softplus,
    )
    # A collection gives a few hundred groups: enough for a weight a feature, but a free hidden layer would overfit.
    stiffness = {**dict.fromkeys(shapes, 45.0 if start else 4.5), "direct": 1.5}
    for _ in range(400):
        optimiser.zero_grad()
        odds = log_odds(weights, measured, torch.tanh)
        # The second term sets the level: 0 is as likely true as not. Alone, a link is less certain than in a pair.
        alone = softplus((1 - 2 * true) * 0.55 * odds) * (true + (1 - true) / (GROUP - 1))
        loss = softplus(-_margins(odds)).sum() + 0.4 * alone.sum()
        penalty = sum(stiffness[name] * ((weights[name] - anchor) ** 2).sum() for name, anchor in anchors.items())
        ((loss + penalty) / len(groups)).backward()
        optimiser.step()
    return {name: value.detach().numpy() for name, value in weights.items()}
