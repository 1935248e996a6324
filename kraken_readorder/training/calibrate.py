"""Fit the small networks that turn a text model's measures into log odds.

The data are groups of three true links, with each first line measured against each second line. Comparing a pair of
true links with the same pair crossed over cancels whatever is peculiar to one line, as the path cover also does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch

from kraken_readorder.language.cheap import Arrays, CheapScorer, TextModel
from kraken_readorder.language.fusion import log_odds
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.training.examples import true_links
from kraken_readorder.training.mixture import Lesson

GROUP = 3
CHEAP_HIDDEN, PRETRAINED_HIDDEN = 48, 16
BATCH = 512


class _Groups(NamedTuple):
    """Some groups of one page. `links` has all its true links; `u` and `v` have a row for each group."""

    scorer: CheapScorer
    links: np.ndarray
    u: np.ndarray
    v: np.ndarray

    def crossed(self) -> tuple[np.ndarray, np.ndarray]:
        return np.repeat(self.u, GROUP, axis=1).ravel(), np.tile(self.v, GROUP).ravel()


def _groups(lessons: Iterable[Lesson], model: TextModel, per_page: int, rng: Random) -> Iterator[_Groups]:
    for labelled, context in lessons:
        frame = make_frame(labelled.page, labelled.direction)
        links = true_links(labelled, frame)
        usable = sorted(
            (u, v) for u, v in links.T.tolist() if frame.lines[u].text.strip() and frame.lines[v].text.strip()
        )
        if len(usable) < 3 * GROUP:
            continue
        groups = []
        for _ in range(min(per_page, len(usable) // 2)):
            start = rng.randrange(len(usable) - 3 * GROUP + 1)
            pool = usable[start : start + 3 * GROUP] if rng.random() < 0.5 else usable
            chosen: list[tuple[int, int]] = []
            for link in rng.sample(pool, 3 * GROUP):
                if len(chosen) < GROUP and not set(link).intersection(line for other in chosen for line in other):
                    chosen.append(link)
            groups.append(chosen)
        scorer = CheapScorer([line.text for line in frame.lines], context or (), model)
        yield _Groups(scorer, links, *np.array(groups).transpose(2, 0, 1))


def _stacked(measured: list[np.ndarray]) -> np.ndarray:
    """By group, first line, second line and feature. The true links lie on the diagonals."""
    if not measured:
        return np.zeros((0, GROUP, GROUP, 0), np.float32)
    return np.concatenate(measured).reshape(-1, GROUP, GROUP, measured[0].shape[1])


def cheap_measures(lessons: Iterable[Lesson], model: TextModel, per_page: int, rng: Random) -> np.ndarray:
    pages = _groups(lessons, model, per_page, rng)
    return _stacked([np.hstack(list(page.scorer.measure(*page.crossed()).values())) for page in pages])


def pretrained_measures(
    lessons: Iterable[Lesson], model: TextModel, pretrained: PretrainedModels, per_page: int, rng: Random
) -> np.ndarray:
    """The pretrained model's measures, and last the cheap models' log odds."""
    measured = []
    for page in _groups(lessons, model, per_page, rng):
        texts = Texts(page.scorer.texts)
        # On some pages little is sure yet, and texts are one line long.
        known = rng.choice((0.2, 1))
        texts.follow(*page.links[:, [rng.random() < known for _ in page.links.T]])
        junctions = []
        for tails, heads in zip(page.u.tolist(), page.v.tolist(), strict=True):
            deep = rng.random() < 0.3
            junctions += [texts.junction(line, heads, deep) for line in tails]
        cheap = page.scorer.log_odds(*page.crossed())
        measured.append(np.column_stack([pretrained.measurer(texts.of)(junctions), cheap]))
    return _stacked(measured)


def _margins(odds: Any) -> Any:
    """By how much each pair of true links beats the same pair crossed over."""
    a, b = np.triu_indices(GROUP, 1)
    return odds[:, a, a] + odds[:, b, b] - odds[:, a, b] - odds[:, b, a]


def crossed_pairs(weights: Arrays, groups: np.ndarray) -> tuple[int, int]:
    """How many pairs of true links the text alone would cross over, and how many there are."""
    margins = _margins(log_odds(weights, groups))
    return int((margins <= 0).sum()), margins.size


def fit_log_odds(groups: np.ndarray, hidden: int, start: Arrays | None = None) -> Arrays:
    """Stays near `start`, or near 0, as far as the data allow."""
    measured, features, rng = torch.from_numpy(groups), groups.shape[-1], np.random.default_rng(0)
    shapes = {"hidden": (features, hidden), "hidden.bias": hidden, "output": hidden, "direct": features, "bias": 1}
    anchors = {name: torch.tensor(start[name]) if start else torch.zeros(shape) for name, shape in shapes.items()}
    spread = 0 if start else 0.1
    weights = {
        name: (anchor + torch.tensor(rng.normal(0, spread, anchor.shape)).float()).requires_grad_()
        for name, anchor in anchors.items()
    }
    optimiser, true, softplus = torch.optim.Adam(weights.values()), torch.eye(GROUP), torch.nn.functional.softplus
    # A few hundred groups are enough for a weight a feature, but a free hidden layer would overfit them.
    stiffness = {**dict.fromkeys(shapes, 45.0 if start else 4.5), "direct": 1.5}
    steps = 400 + 20 * len(groups) // BATCH
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.015 * min(1, 2 - 2 * step / steps)
        optimiser.zero_grad()
        batch = measured[rng.integers(len(groups), size=BATCH)] if len(groups) > BATCH else measured
        odds = log_odds(weights, batch, torch.tanh)
        # The second term sets the level: 0 is as likely true as not.
        alone = softplus((1 - 2 * true) * odds) * (true + (1 - true) / (GROUP - 1))
        loss = softplus(-_margins(odds)).sum() + 0.4 * alone.sum()
        penalty = sum(stiffness[name] * ((weights[name] - anchor) ** 2).sum() for name, anchor in anchors.items())
        (loss / len(batch) + penalty / len(groups)).backward()
        optimiser.step()
    return {name: value.detach().numpy() for name, value in weights.items()}
