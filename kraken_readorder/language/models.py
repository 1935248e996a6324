"""The pretrained models of one run. Each is loaded when a page first needs it, and torch with it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kraken_readorder.language.cohesion import Cohesion
from kraken_readorder.language.continuity import Continuity
from kraken_readorder.language.text import Junction, JunctionMeasure, Scorer
from kraken_readorder.settings import DEFAULT_MODELS, Settings

if TYPE_CHECKING:
    from kraken_readorder.language.causal import CausalModel

PLAIN_WORD = re.compile("[\0-ÿŒœ\u0364\u2010-\u2049\u2e17]+")
"""Western European letters, the old umlaut and punctuation, with no sign of abbreviation."""
READABLE_SHARE = 0.95
"""The default model is asked only where so many of a page's words are plain."""


class PretrainedModels:
    """`calls` counts the queries that reached the causal model."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.name = settings.model or DEFAULT_MODELS.get(settings.method, "")
        self.calls = 0

    @cached_property
    def causal(self) -> CausalModel:
        from kraken_readorder.language.causal import CausalModel

        return CausalModel(self.name, self.settings.device)

    def reads(self, texts: Sequence[str]) -> bool:
        """Whether asking is of use for these unrepaired texts. A model that the user chose is taken to read them."""
        words = unicodedata.normalize("NFKC", " ".join(texts)).split()
        plain = sum(bool(PLAIN_WORD.fullmatch(word)) for word in words)
        return bool(self.settings.model) or plain >= READABLE_SHARE * len(words)

    def identity(self) -> tuple[str, str | None]:
        """The causal model's name and revision. Of a folder, only the last part goes into users' files."""
        return Path(self.name).resolve().name if Path(self.name).is_dir() else self.name, self.causal.revision

    def measurer(self, texts: Sequence[str]) -> JunctionMeasure:
        """For the page with these repaired texts: a row of features for every option of every junction."""

        @cache
        def parts() -> tuple[Continuity, Cohesion]:
            return Continuity(self.causal, texts), Cohesion(texts)

        def measure(junctions: Sequence[Junction]) -> np.ndarray:
            self.calls += 1
            return np.hstack([part.measure(junctions) for part in parts()])

        return measure

    @cached_property
    def _signals(self) -> list[tuple[float, Scorer]]:
        from kraken_readorder.language.sentences import Embedding, NextSentence

        settings = self.settings
        choices: list[tuple[float, Callable[[], Scorer]]] = [
            (settings.causal_weight, lambda: self.causal),
            (settings.next_sentence_weight, lambda: NextSentence(settings.next_sentence_model, settings.device)),
            (settings.embedding_weight, lambda: Embedding(settings.embedding_model, settings.device)),
        ]
        return [(weight, make()) for weight, make in choices if weight]

    def score(self, junctions: Sequence[Junction]) -> np.ndarray:
        """The published method's score: the weighted sum of its signals."""
        self.calls += bool(self.settings.causal_weight)
        return np.sum([weight * scorer.score(junctions) for weight, scorer in self._signals], axis=0)
