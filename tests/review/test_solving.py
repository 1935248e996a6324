"""A decision changes only what it must, whoever made the order that stands."""

import random
from itertools import chain

import pytest
from review.pages import column, columns, hold, write_page

from kraken_readorder import files
from kraken_readorder.decisions import Review, holds, joined_pins, successors
from kraken_readorder.page import Decisions, Order, Passage, Step, Stream
from kraken_readorder.review.actions import Break, Cast, Check, Link, Move, roles_of
from kraken_readorder.review.doubts import doubts_of
from kraken_readorder.review.solving import PageSolver, outline

A, B = column("a"), column("b")


def lines_of(order):
    return sorted(stream.lines for stream in order.streams)


@pytest.fixture
def standing(tmp_path, layout):
    """A solver for two columns, and an order of them that another model might have found."""

    def make(*streams):
        file = files.open_file(hold(write_page(tmp_path / "1.xml", columns()), *streams))
        return PageSolver(layout, file.pages[0]), file.orders[0]

    return make


def test_what_another_model_found_stays_with_its_doubts(standing):
    swapped = ["b0", Step("b2", 0.6), "b1", *B[3:]]
    solver, order = standing(A, swapped)
    order, _ = solver.act(Link("a3", None), order, Review())
    assert lines_of(order) == [A[:4], A[4:], ["b0", "b2", "b1", *B[3:]]]
    assert Step("b2", 0.6) in order.doubtful


def test_one_link_mends_columns_that_were_read_across(standing):
    solver, order = standing(list(chain(*zip(A, B, strict=True))))
    order, _ = solver.act(Link("a0", "a1"), order, Review())
    assert order.lines == A + B


def test_a_page_that_is_no_longer_checked_has_confidences_again(standing):
    solver, order = standing(A, B)
    order, review = solver.act(Check(False), *solver.act(Check(True), order, Review()))
    assert lines_of(order) == [A, B] and not review and order.streams[0].steps[0].confidence


def test_whether_a_stream_of_notes_ends_with_a_note_is_no_doubt(standing):
    solver, _ = standing(A, B)
    steps = (Step("a0", 0.3, None, 0.7), Step("a1", 0.3, None, 0.7), Step("a2", 0.3, "b0", 0.7), Step("a3", 1))
    notes = [Passage("note", lines) for lines in (("a0", "a1"), ("a2",), ("a3",))]
    doubts = doubts_of(solver.page, Order((Stream("note", steps, tuple(notes)),)), Review())
    assert [doubt.line for doubt in doubts] == ["a0", "a2"]


def test_a_solver_that_remembers_finds_what_a_fresh_one_does(samples, semantic):
    rng, page = random.Random(0), files.open_file(samples / "book/bees_1.xml").pages[0]
    solve, lines, pins = semantic.quick_solver(page), [line.id for line in page.lines], {}
    for _ in range(8):
        line, other = rng.sample(lines, 2)
        pins = joined_pins(pins, {line: rng.choice([other, None])})
        assert solve(None, Decisions(pins)) == semantic.order(page, pins, quick=True)


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_of_decisions_holds(samples, layout, seed):
    rng = random.Random(seed)
    page = files.open_file(samples / f"book/bees_{1 + seed % 4}.xml").pages[0]
    solver, order, review = PageSolver(layout, page), layout.order(page), Review()
    for _ in range(12):
        line, other = rng.sample(order.lines, 2)
        accept, move = Link(line, successors(order)[line]), Move([line], other, rng.random() < 0.5)
        cast = Cast([line], rng.choice(["main", "note", "gloss", "furniture"]))
        action = rng.choice([accept, move, cast, Link(line, other), Link(line, None), Break(line, True)])
        before = order
        order, review = solver.act(action, order, review)
        assert holds(order, review.decisions), action
        if action is accept:
            assert outline(order) == outline(before)
        if action is move:
            assert roles_of(order) == roles_of(before) | {line: roles_of(before)[other]}
