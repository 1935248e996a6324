"""The one function that runs the steps, and the models that it keeps between pages."""

from __future__ import annotations

from collections import Counter
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from kraken_readorder.errors import InputError
from kraken_readorder.language.models import LanguageModels
from kraken_readorder.ordering.alternation import plain_reading
from kraken_readorder.ordering.frame import Frame, detect_direction, has_position, make_frame
from kraken_readorder.ordering.graph import page_graph, pool_graph
from kraken_readorder.ordering.inquiry import inquire
from kraken_readorder.ordering.network import Graph
from kraken_readorder.ordering.paper import paper_verdict
from kraken_readorder.ordering.pins import Pinned
from kraken_readorder.ordering.solvers import SOLVE
from kraken_readorder.ordering.streams import make_streams
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.ordering.verdict import Verdict, layout_verdict
from kraken_readorder.page import Direction, Order, Page, Pins, Step, Stream
from kraken_readorder.profile import Profile, complete_profile
from kraken_readorder.settings import Settings


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController().select(internal_api=["openblas", "blis"])


class Engine:
    def __init__(self, settings: Settings, profile: Profile | None = None) -> None:
        self.settings = settings
        self.profile = profile or complete_profile(settings.profile)
        self.language = LanguageModels(settings, self.profile)

    def _weigh(self, page: Page, frame: Frame, pinned: Pinned) -> tuple[Graph, Verdict]:
        if self.settings.method == "paper":
            pool = pool_graph(page, frame, pinned.links)[0]
            return pool, paper_verdict(frame, pool, self.language)
        graph = page_graph(page, frame, self.profile.layout, pinned.links)
        evidence = pinned.evidence(graph.u, graph.v)
        if self.settings.method == "layout":
            return graph, plain_reading(layout_verdict(self.profile.layout, graph, evidence), graph, evidence)
        texts = Texts(frame)
        return graph, inquire(texts, graph, self.profile.layout, evidence, self.language.witness(texts.of))

    def order(self, page: Page, pins: Pins, direction: Direction | None) -> Order:
        if repeated := [name for name, count in Counter(line.id for line in page.lines).items() if count > 1]:
            raise InputError(f"two lines have the id {repeated[0]!r}")
        settings, streams = self.settings, []
        calls = self.language.calls
        nowhere = tuple(Step(line.id, 0.0) for line in page.lines if not has_position(line))
        if len(nowhere) < len(page.lines):
            frame = make_frame(page, direction)
            direction, pinned = frame.direction, Pinned(frame, pins)
            # The matrices are small: more threads only wait for each other, and round differently.
            with _thread_pools().limit(limits=1), np.errstate(under="ignore"):
                graph, verdict = self._weigh(page, frame, pinned)
            verdict = pinned.impose(verdict)
            solve = SOLVE[settings.solver or ("max-regret" if settings.method == "paper" else "exact")]
            successor = solve(len(frame.lines), verdict.u, verdict.v, verdict.gain)
            streams = make_streams(frame, verdict, successor, graph.neighbours[1], pinned)
        if nowhere:  # Nothing is known about these lines but their sequence, so they keep it.
            streams.append(Stream("note" if streams else "main", nowhere))
        model, revision = self.language.identity() if self.language.calls > calls else (None, None)
        return Order(tuple(streams), direction or detect_direction(page, False), settings.method, model, revision)
