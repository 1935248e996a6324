"""Decide which links to ask the language models about, and hand their answers to the layout model.

It works in rounds. The first asks about a few of the most doubtful lines and audits a few sure ones. The layout model
then thinks again, which often settles a page's whole pattern. Later rounds ask about what is still open, and read
further into both texts where a glance did not decide.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from kraken_readorder.language.text import Junction, joined, repair, runs_on
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.network import KINDS, Graph, Weights
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.ordering.verdict import Verdict, blend, layout_verdict, plain_reading

Witness = Callable[[Sequence[Junction]], np.ndarray]
"""Gives the log odds of every option of every junction, end to end."""

ROUNDS = (5, 10, 24, 48, 48, 48, 48)
"""The most lines asked about in each round, per 200 lines or part of them."""
OPEN, STILL_OPEN, WORTH_ASKING, MOST_OPTIONS = 0.05, 0.12, 0.01, 5
AUDITS, RIVAL_WINS, FEWEST_LETTERS = 2, 2.5, 10
TELLING = 0.45
"""Below this mean size of its answers, a language model cannot read the page, and is asked no more."""
AFTER_A_STOP = 0.55
CONVINCING = 2.0
"""The log odds with which language must speak for its changes to count as much as layout."""
SURE, CONTEXT_LINES = 0.8, 6


class Texts:
    """The lines' texts, read along the links that are sure so far."""

    def __init__(self, frame: Frame) -> None:
        self.of = [repair(line.text) for line in frame.lines]
        self.letters = np.array([sum(map(str.isalpha, text)) for text in self.of])
        self.before: dict[int, int] = {}
        self.after: dict[int, int] = {}

    def follow(self, u: np.ndarray, v: np.ndarray) -> None:
        self.after, self.before = dict(zip(u.tolist(), v.tolist())), dict(zip(v.tolist(), u.tolist()))

    def _run(self, line: int, step: dict[int, int], avoid: Sequence[int]) -> list[str]:
        run = [line]
        while len(run) < CONTEXT_LINES and (line := step.get(line, -1)) >= 0 and line not in (*run, *avoid):
            run.append(line)
        return [self.of[line] for line in run]

    def junction(self, line: int, options: Sequence[int], deep: bool) -> Junction:
        context = joined(self._run(line, self.before, options)[::-1])
        return Junction(context, tuple(joined(self._run(option, self.after, [line])) for option in options), deep)


class _Inquiry:
    def __init__(self, frame: Frame, graph: Graph, evidence: np.ndarray) -> None:
        self.graph, self.texts, self.evidence = graph, Texts(frame), evidence.copy()
        self.count, u, v = len(frame.lines), graph.u, graph.v
        legible = self.texts.letters >= np.minimum(FEWEST_LETTERS, max(1, np.median(self.texts.letters) // 2))
        self.askable = legible[u] & legible[v] & (evidence[:, 1] == 0)
        # After a full stop or a figure anything may follow, and a heading or a new article often does.
        self.trust = np.array([1 if runs_on(text) else AFTER_A_STOP for text in self.texts.of])
        self.depth = np.zeros(len(u), int)
        self.reopened = np.zeros(self.count, bool)

    def _any(self, links: np.ndarray) -> np.ndarray:
        return np.bincount(self.graph.u, links, self.count) > 0

    def _audited(self, verdict: Verdict, place: np.ndarray, doubt: np.ndarray) -> np.ndarray:
        """Sure lines of the largest blocks, with text enough to judge by and a rival that has some too."""
        block = self.graph.groups[0]
        fit = self._any(self.askable & (place == 0) & (verdict.link > SURE)) & self._any(self.askable & (place == 1))
        lines = np.flatnonzero(fit & (doubt < OPEN) & (self.texts.letters >= np.median(self.texts.letters)))
        lines = lines[np.bincount(block)[block[lines]] >= 4]
        wanted = min(len(lines), AUDITS + self.count // 300)
        return lines[((np.arange(wanted) + 0.5) * len(lines) / max(wanted, 1)).astype(int)]

    def questions(self, verdict: Verdict, most: int, audit: bool) -> list[tuple[np.ndarray, bool]]:
        """For each line to ask about: its links, and whether to read deeply."""
        u, link, kinds = self.graph.u, verdict.link, verdict.kinds
        place = ranks(u, -link)
        doubt = np.bincount(u, np.minimum(link, 1 - link) * self.askable, self.count)
        # Whether one note runs on into the next changes little, and glosses and furniture are not linked at all.
        rivalry = np.bincount(u, link * (place > 0) * self.askable, self.count)
        doubt = doubt * kinds[:, KINDS.index("main")] + rivalry * kinds[:, KINDS.index("note")]
        doubt *= self.trust**2
        audited = self._audited(verdict, place, doubt) if audit else np.zeros(0, int)
        challenged = self.reopened.copy()
        challenged[audited] = True
        wanted = self.askable & (place < MOST_OPTIONS) & ((link > WORTH_ASKING) | (challenged[u] & (place < 3)))
        fresh = self._any(wanted & (self.depth == 0))
        shallow = self._any(wanted & (self.depth < 2))
        urgency = np.where(
            fresh, (doubt > OPEN) * doubt + 0.1 * self.reopened, shallow * (doubt > STILL_OPEN) * doubt / 2
        )
        # Equally doubtful neighbours would tell the same thing, so the choice is scattered over the page.
        scatter = 1 + 0.3 * (np.arange(self.count) * 0.618034 % 1)
        lines = np.argsort(-urgency * scatter, kind="stable")[: min(most, np.count_nonzero(urgency))]
        been_deep, starts = self._any(self.depth == 2), np.searchsorted(u, np.arange(self.count + 1))
        asked = []
        for line in np.union1d(lines, audited).tolist():
            deep = bool(been_deep[line] or not fresh[line])
            own = np.arange(starts[line], starts[line + 1])
            asked.append((own[wanted[own] & (self.depth[own] <= deep)], deep))
        return asked

    def ask(self, witness: Witness, verdict: Verdict, questions: list[tuple[np.ndarray, bool]]) -> None:
        u, v, block = self.graph.u, self.graph.v, self.graph.groups[0]
        self.texts.follow(u[verdict.link > SURE], v[verdict.link > SURE])
        answers = witness([self.texts.junction(int(u[links[0]]), v[links].tolist(), deep) for links, deep in questions])
        asked = np.concatenate([links for links, _ in questions])
        self.evidence[asked] = np.column_stack([answers * self.trust[u[asked]], np.ones(len(asked))])
        upset = []
        for links, deep in questions:
            self.depth[links] = 1 + deep
            favourite, ratio = verdict.link[links].argmax(), self.evidence[links, 0]
            if verdict.link[links[favourite]] > 1 - OPEN and min(ratio.max(), -ratio[favourite]) > RIVAL_WINS / 2:
                upset.append(u[links[0]])
        # Where a rival beat a sure link, more of that block is audited, for as long as rivals keep winning.
        self.reopened = np.isin(block, block[upset]) & ~self._any(self.depth > 0)
        self.reopened &= np.cumsum(self.reopened) <= 4 * len(upset)


def inquire(frame: Frame, graph: Graph, weights: Weights, evidence: np.ndarray, witness: Witness) -> Verdict:
    """The verdict of layout and language together, starting from the evidence given."""
    inquiry, verdict = _Inquiry(frame, graph, evidence), layout_verdict(weights, graph, evidence)
    by_layout = plain_reading(verdict, graph, evidence)
    for n, most in enumerate(ROUNDS):
        questions = inquiry.questions(verdict, most * (1 + inquiry.count // 200), audit=n == 0)
        if not questions:
            break
        inquiry.ask(witness, verdict, questions)
        verdict = layout_verdict(weights, graph, inquiry.evidence)
        if n and np.abs(inquiry.evidence[inquiry.depth > 0, 0]).mean() < TELLING:
            break
    # Language overrules layout only as far as its answers speak for the change.
    support = float((verdict.link - by_layout.link) @ inquiry.evidence[:, 0])
    return blend(by_layout, verdict, (1 + np.tanh(support - CONVINCING)) / 2)
