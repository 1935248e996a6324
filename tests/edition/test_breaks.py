import numpy as np
import pytest
from edition.test_anchors import TEXT, line

from kraken_readorder import Decisions, Orderer, Page, Passage, Settings
from kraken_readorder.anchoring import recut_notes
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.training.anchors.examples import order_of

MARGIN = [
    "Runnel is a brook",
    "too small for fish.",
    "Runnels dry up in",
    "the heat of summer.",
    "Weary means tired",
    "out by a long flight",
    "It is said of bees",
    "and of their keepers.",
]
PAGE = Page(
    [line(f"m{n}", text, 400, 200 + 100 * n) for n, text in enumerate(TEXT)]
    + [line(f"n{n}", text, 50, 200 + 50 * n, 14) for n, text in enumerate(MARGIN)]
)


def starts(order):
    return [passage.lines[0] for passage in order.passages if passage.lines[0].startswith("n")]


def recut(kind="note", **settled):
    frame = make_frame(PAGE)
    order = order_of([f"m{n}" for n in range(8)], [Passage(kind, tuple(f"n{n}" for n in range(8)))])
    return recut_notes(order, frame, np.array([settled.get(line.id, 0.1) for line in frame.lines]))


def test_a_new_lemma_opens_a_note_and_another_capital_does_not():
    assert starts(recut()) == ["n0", "n4"]


@pytest.mark.parametrize("order", [recut(n4=0), recut("footnote")])
def test_what_is_settled_and_what_is_not_in_a_margin_stays(order):
    assert starts(order) == ["n0"]


def test_decided_breaks_hold():
    decisions = Decisions(breaks={f"n{n}": n == 5 for n in range(1, 8)})
    assert starts(Orderer(Settings(method="layout")).order(PAGE, decisions=decisions)) == ["n0", "n5"]
