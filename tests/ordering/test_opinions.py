"""What is made of the network's scores: the peers' vote, the blend of two opinions, confidence, and when to ask."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from ordering.drawn import column, page_of

from kraken_readorder import Decisions, Settings
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.ordering.constraints import Constraints
from kraken_readorder.ordering.departure import Departure, blend, departure
from kraken_readorder.ordering.ensemble import stacked, unstacked, with_peers
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.graph import Pool
from kraken_readorder.ordering.network import CLASSES, Evidence
from kraken_readorder.ordering.queries import is_worth_asking
from kraken_readorder.ordering.scores import LinkScores, network_scores
from kraken_readorder.ordering.streams import make_streams
from kraken_readorder.ordering.texts import Texts
from kraken_readorder.page import KINDS
from kraken_readorder.profile import complete_profile

LINES = 12


def chain(step=1, sure=1.0, lines=LINES):
    """Main text in which each line is followed by the one so many lines on."""
    u, of_lines = np.arange(lines - step), np.zeros(lines)
    link, classes = np.full(len(u), sure), np.eye(len(CLASSES))[[CLASSES.index("main")] * lines]
    end = np.arange(lines) >= lines - step
    return LinkScores(u, u + step, link, link, 1.0 * end, classes, np.zeros((lines, len(KINDS))), of_lines, link)


def streams_of(scores, pins=None, asked=False):
    frame, decisions = make_frame(page_of(column(100, 1100, 0, LINES)), "ltr"), Decisions(pins=pins or {})
    successor = np.append(np.arange(1, LINES), -1)
    pinned = Constraints(frame, decisions.pins)
    return make_streams(frame, scores, successor, successor, pinned, decisions, asked).streams


@pytest.mark.parametrize(("sure", "log_odds", "trusted"), [(0.99, 3, True), (0.6, 0, False), (0.99, -3, False)])
def test_the_text_overrules_layout_only_with_sure_links_that_read_on(sure, log_odds, trusted):
    by_text, by_layout = chain(2, sure), chain(1)
    evidence = Evidence(np.full(len(by_text.u), log_odds), np.ones(len(by_text.u), bool))
    both = blend(by_text, by_layout, departure(by_text, evidence, by_layout).trust)
    assert set((both.v - both.u)[both.link > 0.5]) == {2 if trusted else 1}
    assert len(both.u) == len(by_text.u) + len(by_layout.u)


def test_a_list_s_lack_of_continuity_proves_no_other_order():
    assert Departure(links=20, log_odds=0, errors=9, replaced_log_odds=-60).trust < 0.1
    assert Departure(links=20, log_odds=5, errors=2, replaced_log_odds=-20).trust > 0.9


@pytest.mark.parametrize(
    ("line", "pins", "asked", "lengths"),
    [(5, {}, True, [6, 6]), (5, {}, False, [12]), (5, {"5": "6"}, True, [12]), (1, {}, True, [12])],
)
def test_a_likely_end_parts_two_texts_and_keeps_their_sequence(line, pins, asked, lengths):
    scores = chain()
    scores.end[line] = 0.8
    streams = streams_of(scores, pins, asked)
    assert [len(stream.lines) for stream in streams] == lengths
    assert [int(line) for stream in streams for line in stream.lines] == list(range(LINES))


def test_a_link_that_the_pruner_doubts_is_the_least_sure():
    scores = chain(sure=0.999)
    [stream] = streams_of(replace(scores, pruner=np.where(scores.u == 4, 0.2, 0.999)))
    assert min(stream.steps[:-1], key=lambda step: step.confidence).line == "4"


@pytest.mark.parametrize(
    ("lines", "texts", "stray", "asked"),
    [(100, 2, 0, True), (100, 1, 0, False), (100, 2, 1, False), (5000, 2, 0, False)],
)
def test_the_pretrained_model_is_for_several_texts_with_many_doubts_for_their_size(lines, texts, stray, asked):
    scores = chain(texts, lines=lines)
    scores.link[:20] = 0.5
    block = (np.arange(lines) >= lines - stray).astype(int)
    graph = SimpleNamespace(u=scores.u, v=scores.v, groups=SimpleNamespace(block=block))
    assert is_worth_asking(Texts(["and the river rose over the"] * lines), graph, scores) == asked


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("“Don’t,” she said — “it’s late.”", True),
        ("Die Koͤnige muͤſſen wie⸗", True),
        ("⁊ dixit q̃ oĩa ꝑ ipsum facta sunt", False),
        ("ἐν ἀρχῇ ἦν ὁ λόγος", False),
    ],
)
def test_the_default_model_reads_western_print_but_not_abbreviations_or_other_scripts(text, read):
    assert PretrainedModels(Settings()).reads([text]) == read
    assert PretrainedModels(Settings(model="my/own")).reads([text])


def test_peers_that_disagree_lower_a_link_s_probability_by_their_share():
    profile, page = complete_profile(None), page_of(column(100, 1100, 0, LINES))
    graph, evidence = Pool(page, make_frame(page, "ltr")).pruned(profile.layout)
    never = {**profile.layout, "final.link.bias": np.float32([-1000])}
    scores = network_scores(profile.layout, graph, evidence)
    voted = with_peers(scores, unstacked(stacked([profile.layout, never])), graph, evidence)
    assert scores.link.max() > 0.99
    assert voted.link == pytest.approx(0.75 * scores.link, abs=0.01)
