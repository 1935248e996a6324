"""Each page of a run gets the text of its neighbours."""

from pathlib import Path

import pytest
from cli.command_line import JOURNAL, contents, invoke, unmarked, write_page

from kraken_readorder import Orderer, formats
from kraken_readorder.batch import run
from kraken_readorder.batch.pools import in_this_process


@pytest.fixture
def seen(monkeypatch, layout):
    """By the first word of each page, those of its context."""
    seen, order = {}, Orderer.order

    def watched(_, page, *, context, decisions):
        seen[page.lines[0].text] = [lines[0] for lines in context]
        return order(layout, page, decisions=decisions)

    monkeypatch.setattr(Orderer, "order", watched)
    monkeypatch.setattr(run, "local_pool", lambda *_: in_this_process)
    for n in range(12):
        write_page(f"in/f{n}.xml", str(n), "text")
    return seen


def test_neighbours_are_those_of_the_folder_and_are_read_once(seen, monkeypatch):
    write_page("in/other/f0.xml", "other", "text")
    Path("in/f3.xml").write_text("<PcGts")
    loaded, load = [], formats.load
    monkeypatch.setattr(formats, "load", lambda path: loaded.append(path) or load(path))
    invoke("reorder", "in", "-o", "out")
    assert (seen["0"], seen["7"], seen["other"]) == (["1", "2", "4"], ["4", "5", "6", "8", "9", "10", "11"], [])
    assert len(loaded) == len(set(loaded))
    invoke("reorder", "in/f0.xml", "-o", "alone.xml")
    assert seen["0"] == []


def test_an_edit_redoes_only_the_pages_that_see_it(seen):
    invoke("reorder", "in", "--in-place")
    assert invoke("reorder", "in", "--in-place").stderr.startswith("0 ordered, 12 skipped")
    write_page("in/f0.xml", "0", "changed")
    assert invoke("reorder", "in", "--in-place").stderr.startswith("5 ordered, 7 skipped")


def test_the_same_bytes_in_place_and_for_any_number_of_workers():
    for n in range(6):
        write_page(f"in/f{n}.xml", f"The first line of page {n},", "and the second,", "and the end.")
    for target in (("-o", "one", "-j", 1), ("-o", "two", "-j", 2), ("--in-place", "-j", 2)):
        assert invoke("reorder", "in", *target).exit_code == 0
    one, two, in_place = (contents(folder) | {JOURNAL: None} for folder in ("one", "two", "in"))
    assert one == two == {name: data and unmarked(data) for name, data in in_place.items()}
