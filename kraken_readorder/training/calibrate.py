"""Fit the fusion: what a language model's measurements say about whether a link is true."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from kraken_readorder.language.fusion import likelihood_ratio
from kraken_readorder.language.models import LanguageModels
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.inquiry import Texts
from kraken_readorder.profile import Arrays
from kraken_readorder.training.corpus import Labelled

RIVALS, HIDDEN = 2, 24


class Answers(NamedTuple):
    """A row per option. Each junction's true option weighs as much as its rivals together, so no prior is learned."""

    measured: np.ndarray
    true: np.ndarray
    weight: np.ndarray


def ask_about(pages: Iterable[Labelled], models: LanguageModels, per_page: int, rng: Random) -> Answers:
    """Measure true links of the pages against rivals: lines a little further on, and lines from anywhere."""
    measured, true, weight = [], [], []
    for labelled in pages:
        frame = make_frame(labelled.page, labelled.direction)
        texts, number = Texts(frame), {line.id: n for n, line in enumerate(frame.lines)}
        links = [(number[a], number[b]) for chain in labelled.chains for a, b in zip(chain.lines, chain.lines[1:])]
        legible = np.flatnonzero(texts.letters >= 2).tolist()
        usable = [(u, v) for u, v in links if min(texts.letters[[u, v]]) >= 2]
        if len(legible) < 8 or not usable:
            continue
        # On some pages little is sure yet, and texts are one line long.
        known = rng.choice((0.3, 1, 1))
        texts.follow(*np.array([link for link in links if rng.random() < known] or links).T)
        junctions = []
        for u, v in rng.sample(usable, min(per_page, len(usable))):
            near = [line for line in legible if u < line < u + 10 and line != v]
            far = [line for line in legible if line not in (u, v, texts.before.get(u))]
            rivals = sorted({rng.choice(near if near and rng.random() < 0.6 else far) for _ in range(RIVALS)})
            junctions.append(texts.junction(u, [v, *rivals], deep=rng.random() < 0.4))
            true += [True] + [False] * len(rivals)
            weight += [1.0] + [1 / len(rivals)] * len(rivals)
        measured.append(models.measurer([line.text for line in frame.lines])(junctions))
    return Answers(np.concatenate(measured), np.array(true), np.array(weight, np.float32))


def fit_fusion(answers: Answers) -> Arrays:
    measured, weight = torch.from_numpy(answers.measured), torch.from_numpy(answers.weight)
    sign, features, rng = torch.from_numpy(np.where(answers.true, -1, 1)), measured.shape[1], np.random.default_rng(0)
    shapes = {"hidden": (features, HIDDEN), "hidden.bias": HIDDEN, "output": HIDDEN, "direct": features, "bias": 1}
    weights = {name: torch.tensor(rng.normal(0, 0.2, shape)).float().requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.Adam(weights.values(), lr=0.02)
    for _ in range(1200):
        optimiser.zero_grad()
        loss = torch.nn.functional.softplus(sign * likelihood_ratio(weights, measured, torch.tanh)) @ weight
        penalty = 1.2 * sum((value**2).sum() for value in weights.values())
        ((loss + penalty) / len(weight)).backward()
        optimiser.step()
    return {name: value.detach().numpy() for name, value in weights.items()}
