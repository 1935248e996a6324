"""The steps from a page to its order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from kraken_readorder.errors import InputError
from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.language.continuity import same_subject_log_odds
from kraken_readorder.language.fusion import log_odds
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.language.text import Junction
from kraken_readorder.ordering.constraints import Constraints
from kraken_readorder.ordering.cues import in_usual_case
from kraken_readorder.ordering.departure import blend, departure, is_doubtful
from kraken_readorder.ordering.ensemble import unstacked, with_peers
from kraken_readorder.ordering.frame import Frame, detect_direction, has_position, make_frame
from kraken_readorder.ordering.graph import Pool
from kraken_readorder.ordering.network import Evidence, Graph, Weights
from kraken_readorder.ordering.paper import paper_scores
from kraken_readorder.ordering.pinning import hold_pins, with_roles_along_pins
from kraken_readorder.ordering.queries import is_worth_asking, query
from kraken_readorder.ordering.scores import LinkScores, network_scores
from kraken_readorder.ordering.solvers import SOLVE
from kraken_readorder.ordering.streams import Reading, make_streams
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.page import Context, Decisions, Direction, Order, Page, Pins, Step, Stream
from kraken_readorder.pins import check_pins
from kraken_readorder.profile import Profile, complete_profile
from kraken_readorder.settings import Settings

MOST_REMEMBERED_SCORES = 32


class Heard(NamedTuple):
    """A graph, the evidence on its links, and the network's scores for both."""

    graph: Graph
    evidence: Evidence
    scores: LinkScores


class Opinion(NamedTuple):
    """A page's scores, how to get those that follow once the network has heard some pins, and whether the pretrained
    model was asked for them."""

    scores: LinkScores
    rescore: Callable[[Constraints], LinkScores]
    asked: bool = False


class Remembered(NamedTuple):
    """A page's graph, its scores by the pins heard, and `Opinion.asked`."""

    graph: Graph
    scores_after: Callable[[tuple[tuple[str, str | None], ...]], LinkScores]
    asked: bool


Memo = dict[Direction, Remembered]
"""Kept by a caller who orders one page again and again in one context."""


class Ordered(NamedTuple):
    """An order, the frame that it was found in, and `Reading.opens`. Where no line has a position, the order alone."""

    order: Order
    frame: Frame | None
    opens: np.ndarray | None


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController().select(internal_api=["openblas", "blis"])


def _check(page: Page, pins: Pins) -> None:
    if repeated := [name for name, count in Counter(line.id for line in page.lines).items() if count > 1]:
        raise InputError(f"two lines have the id {repeated[0]!r}")
    placed = {line.id for line in page.lines if has_position(line)} if pins else set()
    for name in (*pins, *pins.values()):
        if name is not None and name not in placed:
            raise InputError(f"a correction names the line {name!r}, which is not on the page or has no position")
    try:
        check_pins(pins)
    except InputError as error:
        raise InputError(f"the corrections contradict each other: {error}") from error


def _as_decided(stream: Stream, pins: Pins) -> Stream:
    """A step that a person decided has no confidence."""
    return replace(stream, steps=tuple(Step(step.line) if step.line in pins else step for step in stream.steps))


class Engine:
    def __init__(self, settings: Settings, profile: Profile | None = None) -> None:
        self.settings, self.pretrained = settings, PretrainedModels(settings)
        self.profile = profile or complete_profile(settings.profile, with_language=settings.method == "semantic")

    @cached_property
    def _peers(self) -> list[Weights]:
        return unstacked(self.profile.peers)

    def _hear(self, graph: Graph, evidence: Evidence) -> Heard:
        return Heard(graph, evidence, network_scores(self.profile.layout, graph, evidence))

    def _score_pool(self, pool: Pool, scorer: CheapScorer | None = None) -> Heard:
        return self._hear(*pool.pruned(self.profile.layout, scorer))

    def _ask(self, texts: Texts, cheap: Heard) -> Heard:
        measure = self.pretrained.measurer(texts.of)

        def answer(junctions: list[Junction], cheap_odds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            rows = measure(junctions)
            return log_odds(self.profile.fusion, np.column_stack([rows, cheap_odds])), same_subject_log_odds(rows)

        return Heard(cheap.graph, *query(texts, cheap.graph, self.profile.layout, cheap.evidence, cheap.scores, answer))

    def _opinion(self, heard: Heard, peers: Sequence[Weights] = ()) -> Opinion:
        graph, evidence, scores = heard

        def rescore(pins: Constraints) -> LinkScores:
            pinned = pins.as_evidence(graph, evidence)
            return with_peers(self._hear(graph, pinned).scores, peers, graph, pinned)

        return Opinion(with_peers(scores, peers, graph, evidence), rescore)

    def _by_text(self, pool: Pool, frame: Frame, context: Context, quick: bool) -> Opinion:
        """Layout and text together; the pretrained model only if it can read the page and is likely to change it."""
        others = ([line.text for line in other.lines] if isinstance(other, Page) else other for other in context)
        scorer = CheapScorer([line.text for line in frame.lines], chain.from_iterable(others), self.profile.text_model)
        heard = self._score_pool(pool, scorer)
        if not is_doubtful(heard.scores):
            return self._opinion(heard)
        by_layout, texts = self._opinion(self._score_pool(pool), self._peers), Texts(scorer.texts)
        asked = (
            not quick
            and is_worth_asking(texts, heard.graph, heard.scores)
            and not departure(heard.scores, heard.evidence, by_layout.scores).like_a_list
            and self.pretrained.reads([line.text for line in frame.lines])
        )
        heard = self._ask(texts, heard) if asked else heard
        by_text = self._opinion(heard, self._peers)
        trust = departure(by_text.scores, heard.evidence, by_layout.scores).trust
        return Opinion(
            blend(by_text.scores, by_layout.scores, trust),
            lambda pins: blend(by_text.rescore(pins), by_layout.rescore(pins), trust),
            asked,
        )

    def _score(self, pool: Pool, frame: Frame, context: Context, quick: bool) -> Opinion:
        if self.settings.method == "paper":
            published = paper_scores(frame, pool.graph, self.pretrained)
            return Opinion(published, lambda _: published)
        if self.settings.method == "semantic" and any(line.text for line in frame.lines):
            return self._by_text(pool, frame, context, quick)
        return self._opinion(self._score_pool(pool))

    def _read(
        self, page: Page, frame: Frame, context: Context, decisions: Decisions, quick: bool, memo: Memo
    ) -> Reading:
        frame = replace(frame, lines=in_usual_case(frame.lines))
        if frame.direction not in memo:
            pool = Pool(page, frame)
            unpinned, rescore, asked = self._score(pool, frame, context, quick)

            @lru_cache(MOST_REMEMBERED_SCORES)
            def remembered(heard: tuple[tuple[str, str | None], ...]) -> LinkScores:
                return rescore(Constraints(frame, dict(heard))) if heard else unpinned

            memo[frame.direction] = Remembered(pool.graph, remembered, asked)
        graph, scores_after, asked = memo[frame.direction]
        cover = SOLVE[self.settings.solver or ("max-regret" if self.settings.method == "paper" else "exact")]

        def solve(held: Pins, heard: Pins) -> Reading:
            constraints = Constraints(frame, held)
            scores = constraints.impose(scores_after(tuple(heard.items())))
            successor = cover(len(frame.lines), scores.u, scores.v, scores.gain)
            return make_streams(frame, scores, successor, graph.neighbours.down, constraints, decisions, asked)

        initials = np.flatnonzero(scores_after(()).taken_for("initial"))
        streams, opens = hold_pins(decisions.pins, solve, {frame.lines[line].id for line in initials})
        return Reading([_as_decided(one, decisions.pins) for one in streams] if decisions.pins else streams, opens)

    def order(
        self,
        page: Page,
        direction: Direction | None = None,
        context: Context = (),
        decisions: Decisions | None = None,
        quick: bool = False,
        memo: Memo | None = None,
    ) -> Ordered:
        """The page's streams and passages, still without anchors. See `Orderer.order`."""
        decisions, calls = Decisions() if decisions is None else decisions, self.pretrained.calls
        streams: list[Stream] = []
        _check(page, decisions.pins)
        frame = opens = None
        nowhere = tuple(Step(line.id, 0.0) for line in page.lines if not has_position(line))
        if len(nowhere) < len(page.lines):
            frame = make_frame(page, direction)
            direction = frame.direction
            # The matrices are small: more threads only wait for each other, and round differently.
            with _thread_pools().limit(limits=1), np.errstate(under="ignore"):
                held, memo = with_roles_along_pins(decisions), {} if memo is None else memo
                streams, opens = self._read(page, frame, context, held, quick, memo)
        if nowhere:  # Nothing is known about these lines but their sequence, so they keep it.
            streams.append(Stream("note" if streams else "main", nowhere))
        model, revision = self.pretrained.identity() if self.pretrained.calls > calls else (None, None)
        direction = direction or detect_direction(page, False)
        return Ordered(Order(tuple(streams), direction, self.settings.method, model, revision), frame, opens)
