"""Decide which links to ask the language models about, and hand their answers to the layout model.

It works in rounds. The first asks about a few of the most doubtful lines and audits a few sure ones. The layout model
then thinks again, which often settles a page's whole pattern. Later rounds ask about what is still open, and read
further into both texts where a glance did not decide.
"""

from __future__ import annotations

import numpy as np

from kraken_readorder.language.text import Witness, runs_on
from kraken_readorder.ordering.alternation import Trial, plain_reading, strides, try_alternation
from kraken_readorder.ordering.network import KINDS, Graph, Weights
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.ordering.verdict import Verdict, blend, layout_verdict

ROUNDS = (5, 10, 24, 48, 48, 48, 48)
"""The most lines asked about in each round, per 200 lines or part of them."""
OPEN, STILL_OPEN, OPEN_BLOCK, WORTH_ASKING, MOST_OPTIONS = 0.05, 0.12, 0.25, 0.01, 5
AUDITS, RIVAL_WINS, FEWEST_LETTERS = 2, 2.5, 10
TELLING = 0.45
"""Below this mean size of its answers, a language model cannot read the page, and is asked no more."""
AFTER_A_STOP = 0.55
CONVINCING, PROVEN = 2.0, 3.0
"""The log odds with which language must speak for a change to weigh as much as layout; this much more proves it."""
LUCK = 1.1
"""By so much the best of a line's options beats layout's choice even where the answers are mere noise."""
LIST_LIKE, SURELY_A_LIST = -0.5, -20
"""The mean log odds of chosen links below which lines are unrelated, and the fluency at which asking stops."""
MISLED = 2.0
"""Where the network expects this many leaps in a block whose texts do not alternate, the answers have misled it."""
SURE = 0.8


class _Inquiry:
    def __init__(self, texts: Texts, graph: Graph, evidence: np.ndarray, by_layout: Verdict) -> None:
        self.graph, self.texts, self.evidence, self.by_layout = graph, texts, evidence.copy(), by_layout
        self.count, u, v = len(texts.of), graph.u, graph.v
        legible = self.texts.letters >= np.minimum(FEWEST_LETTERS, max(1, np.median(self.texts.letters) // 2))
        self.askable = legible[u] & legible[v] & (evidence[:, 1] == 0)
        # After a full stop or a figure anything may follow, and a heading or a new article often does.
        self.trust = np.array([1 if runs_on(text) else AFTER_A_STOP for text in self.texts.of])
        self.depth = np.zeros(len(u), int)
        self.reopened = np.zeros(self.count, bool)

    def _any(self, links: np.ndarray) -> np.ndarray:
        return np.bincount(self.graph.u, links, self.count) > 0

    def support(self, verdict: Verdict) -> float:
        """How far the answers speak for this verdict against that of layout alone, beyond what their noise might."""
        change, u = verdict.link - self.by_layout.link, self.graph.u
        # An answer does not speak against a rival that was never heard, such as a short line in between.
        unheard = np.bincount(u, np.abs(change) * ~self.askable, self.count)[u]
        change = np.sign(change) * np.maximum(np.abs(change) - unheard, 0) * (self.depth > 0)
        picked = np.maximum(change, 0) @ (strides(verdict, self.graph) < 2)  # Leaps have a trial of their own.
        noise = max(CONVINCING * max(1, change @ change / 3) ** 0.5, LUCK * picked)
        return float(change @ self.evidence[:, 0] - noise)

    def fluency(self, verdict: Verdict) -> float:
        """How far the answers say that this verdict's streams are running text, and not the best way through a list."""
        return float((verdict.link * (self.depth > 0)) @ (self.evidence[:, 0] - LIST_LIKE) + CONVINCING)

    def trial(self, verdict: Verdict) -> Trial:
        return try_alternation(verdict, self.graph, self.evidence[:, 0], self.depth > 0)

    def dismiss(self, lines: np.ndarray) -> bool:
        """Forget the answers on the links among these lines, and ask no more. Returns whether there were any."""
        block = self.graph.groups[0]
        links = lines[self.graph.u] & (block[self.graph.u] == block[self.graph.v]) & self.askable
        heard = bool(self.depth[links].any())
        self.evidence[links], self.depth[links], self.askable[links] = 0, 0, False
        return heard

    def _disputed(self, verdict: Verdict) -> np.ndarray:
        """Both sides of each change that the answers do not yet prove, and of each suspicion of alternating texts."""
        changed = (np.abs(verdict.link - self.by_layout.link) > 0.3) & (self.support(verdict) < PROVEN)
        return self.askable & (changed | self.trial(verdict).wanted)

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
        disputed = self._disputed(verdict)
        wanted |= disputed
        fresh = self._any(wanted & (self.depth == 0))
        shallow = self._any(wanted & (self.depth < 2))
        # A slight doubt on every line of a block is a doubt about its whole pattern, where much is at stake.
        block = self.graph.groups[0]
        is_open = (doubt > OPEN) | ((doubt > WORTH_ASKING) & (np.bincount(block, doubt)[block] > OPEN_BLOCK))
        urgency = np.where(fresh, is_open * doubt + 0.1 * self.reopened, shallow * (doubt > STILL_OPEN) * doubt / 2)
        urgency += 0.06 * self._any(disputed & (self.depth == 0)) + 0.02 * self._any(disputed & (self.depth == 1))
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
        leaping = strides(verdict, self.graph) > 1
        answers = witness(
            [
                self.texts.junction(int(u[links[0]]), v[links].tolist(), deep, leaping[links].any())
                for links, deep in questions
            ]
        )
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


def inquire(texts: Texts, graph: Graph, weights: Weights, evidence: np.ndarray, witness: Witness) -> Verdict:
    """The verdict of layout and language together, starting from the evidence given."""
    verdict = layout_verdict(weights, graph, evidence)
    inquiry = _Inquiry(texts, graph, evidence, plain_reading(verdict, graph, evidence))
    for n, most in enumerate(ROUNDS):
        questions = inquiry.questions(verdict, most * (1 + inquiry.count // 200), audit=n == 0)
        if not questions:
            break
        inquiry.ask(witness, verdict, questions)
        verdict = layout_verdict(weights, graph, inquiry.evidence)
        trial = inquiry.trial(verdict)
        if inquiry.dismiss((trial.expected > MISLED) & trial.settled & ~trial.alternates):
            verdict = layout_verdict(weights, graph, inquiry.evidence)
        if n and np.abs(inquiry.evidence[inquiry.depth > 0, 0]).sum() < TELLING * np.count_nonzero(inquiry.depth):
            break
        if n > 1 and inquiry.fluency(verdict) < SURELY_A_LIST:
            break
    trial = inquiry.trial(verdict)
    if inquiry.dismiss((trial.expected > MISLED) & ~trial.alternates):
        verdict = layout_verdict(weights, graph, inquiry.evidence)
    verdict = plain_reading(verdict, graph, evidence, trial.alternates)
    # Language overrules layout only as far as its answers speak for the change.
    support = min(inquiry.support(verdict), inquiry.fluency(verdict))
    return blend(inquiry.by_layout, verdict, (1 + np.tanh(support)) / 2)
