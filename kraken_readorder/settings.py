"""How pages are ordered. Every interface offers these settings, under the same names."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from typing import Literal, get_args

from kraken_readorder.errors import SettingsError
from kraken_readorder.page import DIRECTIONS, Direction

Method = Literal["semantic", "layout", "paper"]
METHODS: tuple[Method, ...] = get_args(Method)
Solver = Literal["exact", "max-regret", "greedy"]
SOLVERS: tuple[Solver, ...] = get_args(Solver)

DEFAULT_MODELS = {"semantic": "HuggingFaceTB/SmolLM2-135M", "paper": "EleutherAI/pythia-410m"}


@dataclass(frozen=True)
class Settings:
    """None means the method's own default. The last five fields are the signals of the `paper` method."""

    method: Method = "semantic"
    model: str | None = None
    device: str = "auto"
    direction: Direction | None = None
    profile: str | os.PathLike[str] | None = None
    solver: Solver | None = None
    causal_weight: float = 1.0
    next_sentence_model: str = "google-bert/bert-base-uncased"
    next_sentence_weight: float = 0.2
    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    embedding_weight: float = 0.0

    def __post_init__(self) -> None:
        for name, allowed in (("method", METHODS), ("direction", DIRECTIONS), ("solver", SOLVERS)):
            value = getattr(self, name)
            if value not in allowed and (value is not None or name == "method"):
                raise SettingsError(f"unknown {name} {value!r}: choose from {', '.join(allowed)}")
        weights = (self.causal_weight, self.next_sentence_weight, self.embedding_weight)
        if not all(math.isfinite(weight) and weight >= 0 for weight in weights) or not any(weights):
            raise SettingsError("signal weights must be 0 or more, and at least one must be above 0")
