"""A person's decision holds, and changes only what it must."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from ordering.drawn import box, column, numbers, page_of
from ordering.test_properties import generated

from kraken_readorder import Decisions, formats


def annotated():
    """Twelve lines of text, a margin note of three (12 to 14) and a page number (15)."""
    note = [box(1200, 1430 - 20 * n, 3 + 0.7 * n, 0.7, "see the deed") for n in range(3)]
    text = [replace(line, text="and the river rose over the lower field") for line in column(100, 1100, 0, 12)]
    return page_of([*text, *note, box(1050, 1100, -2.5, text="17")])


def shape(order):
    return [(stream.role, [(p.kind, p.lines) for p in stream.passages]) for stream in order.streams]


@pytest.mark.parametrize(
    ("pins", "inserted"),
    [({"5": "15"}, [15]), ({"15": "6"}, [15]), ({"5": "12"}, [12, 13, 14]), ({"14": "6"}, [12, 13, 14])],
)
def test_what_is_pinned_to_the_text_is_inserted_into_it(layout, pins, inserted):
    order = layout.order(annotated(), pins)
    assert numbers(order)[0] == [*range(6), *inserted, *range(6, 12)]
    assert [stream.role for stream in order.streams].count("main") == 1


def test_a_pinned_drop_capital_does_not_cut_the_text(layout, shared):
    (page,) = formats.load(shared / "real_files" / "cremma-fro.xml").pages()
    before, after = (layout.order(page, pins) for pins in ({}, {"eSc_line_1a187290": "eSc_line_940e6960"}))
    assert [stream.role for stream in after.streams].count("main") == 1
    assert ("eSc_line_1a187290", "eSc_line_940e6960") in pairwise(after.streams[0].lines)
    assert set(before.streams[0].lines) <= set(after.streams[0].lines)


@pytest.mark.parametrize("seed", range(15))
def test_accepting_links_that_stand_changes_nothing(layout, seed):
    page, rng = generated(seed), random.Random(seed)
    pins = dict([rng.sample([line.id for line in page.lines], 2)]) if seed % 2 else {}
    order = layout.order(page, pins)
    standing = [link for stream in order.streams for link in pairwise([*stream.lines, None])]
    accepted = pins | dict(rng.sample(standing, min(8, len(standing))))
    again = layout.order(page, accepted)
    assert shape(again) == shape(order)
    assert {step.line for s in again.streams for step in s.steps if step.confidence is None} == set(accepted)


def test_lines_given_another_role_leave_the_text_which_closes_up(layout):
    order = layout.order(annotated(), decisions=Decisions(roles={"4": "gloss", "5": "gloss", "15": "note"}))
    assert numbers(order)[0] == [0, 1, 2, 3, *range(6, 12)]
    roles = {line: stream.role for stream in order.streams for line in stream.lines}
    assert [roles[line] for line in ("4", "5", "12", "15")] == ["gloss", "gloss", "note", "note"]


def test_a_role_takes_the_lines_pinned_to_it_along(layout):
    order = layout.order(annotated(), decisions=Decisions(pins={"4": "5"}, roles={"4": "gloss"}))
    assert [stream.lines for stream in order.streams if stream.role == "gloss"] == [["4", "5"]]


def test_passages_are_split_and_joined(layout):
    breaks = {str(n): n in (4, 13) for n in range(15)}
    passages = layout.order(annotated(), decisions=Decisions(breaks=breaks)).passages
    assert [passage.lines[0] for passage in passages] == ["0", "4", "12", "13", "15"]
