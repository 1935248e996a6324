"""Put a page's lines together into the texts that a language model is asked about."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from kraken_readorder.language.text import Junction, joined

CONTEXT_LINES = 10


class Texts:
    """The lines' texts, read along the links that are sure so far."""

    def __init__(self, repaired: Sequence[str]) -> None:
        self.of = repaired
        self.letters = np.array([sum(map(str.isalpha, text)) for text in self.of])
        self.runs_on = np.array([text[-1:].isalpha() or text.endswith((",", ";", "-")) for text in self.of])
        self.before: dict[int, int] = {}
        self.after: dict[int, int] = {}

    def follow(self, u: np.ndarray, v: np.ndarray) -> None:
        self.after, self.before = (
            dict(zip(u.tolist(), v.tolist(), strict=True)),
            dict(zip(v.tolist(), u.tolist(), strict=True)),
        )

    def _run(self, line: int, step: dict[int, int], avoid: Sequence[int]) -> list[int]:
        run = [line]
        while len(run) < CONTEXT_LINES and (line := step.get(line, -1)) >= 0 and line not in (*run, *avoid):
            run.append(line)
        return run

    def junction(self, line: int, options: Sequence[int], deep: bool) -> Junction:
        """The text up to the end of this line, and the texts that start at each of its options."""
        before = self._run(line, self.before, options)[::-1]
        runs = [before, *(self._run(option, self.after, before) for option in options)]
        context, *texts = (joined(self.of[line] for line in run) for run in runs)
        return Junction(context, tuple(texts), deep)
