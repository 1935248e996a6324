import importlib.util
import json
import random

import pytest
from review.pages import columns, line, region, run, write_page

from kraken_readorder import Line, Order, Page, Region, Step, Stream
from kraken_readorder.evaluation import load_truth, order_blind, score, summarise


def order(*main, **others):
    roles = [("main", lines) for lines in main] + list(others.items())
    return Order(tuple(Stream(role, tuple(map(Step, lines))) for role, lines in roles))


def streams(path):
    ((_, truth),) = load_truth(path)
    return [(stream.role, stream.lines) for stream in truth.streams]


def evaluate(*words):
    return run("evaluate", "--method", "layout", "--kraken-max-lines", 0, *words)


def test_a_cut_costs_overlap_but_no_link():
    result = score(order("abcd"), order("ab", "cd"))
    assert (result.links, result.missed, result.overlap) == (3, (), 0.5)


def test_furniture_may_stand_anywhere_but_a_note_may_not_interrupt():
    truth = order("abc", note="n", furniture="pq")
    assert score(truth, order("aqbpc", "n")) == score(truth, truth)
    assert score(truth, order("anbc", "pq")).missed == (("a", "b"),)


def test_links_are_pooled_and_pages_averaged():
    summary = summarise([score(order("abcd"), order("abcd")), score(order("ab"), order("b", "a"))])
    assert (summary.links, summary.pages, summary.streams) == (75, 50, 75)


def test_the_measures_are_those_of_the_benchmark(shared):
    spec = importlib.util.spec_from_file_location("bench", shared / "bench.py")
    bench = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bench)
    rng = random.Random(2)
    roles = ["main"] * 7 + ["aside"] * 3 + ["free"] * 2
    chains = [{"lines": [0, 1, 2, 3], "whole": True}, {"lines": [4, 5, 6], "whole": True}]
    row = {
        "lines": [{"role": r} for r in roles],
        "streams": [*chains, {"lines": [7, 8, 9], "whole": False}],
        "unsure": [],
    }
    truth = order([0, 1, 2, 3], [4, 5, 6], note=[7, 8, 9], furniture=[10, 11])
    for _ in range(200):
        lines, cut = sorted(range(12), key=lambda n: rng.gauss(n, 2)), rng.randint(1, 11)
        ours = score(truth, order(lines[:cut], lines[cut:]))
        assert (ours.found, ours.links, ours.overlap) == bench.score(row, [lines[:cut], lines[cut:]])


def test_a_method_sees_neither_the_order_nor_the_ids():
    lines = [Line(f"line{n:02}", str(n), region=f"block{n // 5}") for n in range(30)]
    page = Page(lines, [Region(f"block{n}", str(n)) for n in range(6)])

    def peek(seen):
        kinds = {region.id: region.type for region in seen.regions}
        assert all(kinds[line.region] == str(int(line.text) // 5) for line in seen.lines)
        assert list(kinds.values()) != sorted(kinds.values())
        assert not {item.id for item in (*seen.lines, *seen.regions)} & {item.id for item in (*lines, *page.regions)}
        return order(sorted(line.id for line in seen.lines))

    found = order_blind(peek, page)
    assert sorted(found.lines) == [line.id for line in lines]
    assert score(order([line.id for line in lines]), found).found < 5


def test_the_truth_is_the_reading_order_or_else_the_order_of_elements(tmp_path):
    a, b = ([f"{name}{n}" for n in range(8)] for name in "ab")
    assert streams(write_page(tmp_path / "1.xml", columns(), "ba")) == [("main", b + a)]
    assert streams(write_page(tmp_path / "2.xml", columns())) == [("main", a + b)]


def test_where_a_flat_order_puts_notes_and_page_numbers_is_no_link(tmp_path):
    regions = [
        region("top", [line("number", 450, 40, "12", 40)], kind=""),
        region("a", [line("a0", 50, 100), line("gloss", 90, 118, kind="InterlinearLine"), line("a1", 50, 140)]),
        region("m", [line("m0", 550, 100), line("m1", 550, 140)], "marginalia"),
        region("n", [line("n0", 550, 300)], "marginalia"),
        region("b", [line("b0", 50, 180, kind="Commentary")]),
        region("c", [line("catch", 400, 220)], "catch-word"),
    ]
    assert streams(write_page(tmp_path / "1.xml", regions)) == [
        ("main", ["a0", "a1", "b0"]),
        ("furniture", ["number"]),
        ("gloss", ["gloss"]),
        ("note", ["m0", "m1"]),
        ("note", ["n0"]),
        ("furniture", ["catch"]),
    ]


def test_evaluate_names_the_page_whose_truth_differs(tmp_path):
    write_page(tmp_path / "usual.xml", columns())
    odd = write_page(tmp_path / "odd.xml", columns(), "ba")
    write_page(tmp_path / "blank.xml", [])
    results = json.loads(evaluate(tmp_path, "--json").stdout)
    figures = results["methods"]["layout"]
    assert (figures["links"], figures["pages"], figures["page_count"]) == (pytest.approx(100 * 29 / 30), 50, 2)
    assert figures["worst"] == [{"page": str(odd), "link_count": 15, "missed": [["b7", "a0"]]}]
    assert results["without_links"] == 1
    table = evaluate(tmp_path).stdout
    assert table.splitlines()[1].split()[:3] == ["layout", "96.67", "50.00"]
    assert str(odd) in table and "usual.xml" not in table


def test_a_broken_file_is_named_and_the_rest_are_measured(tmp_path):
    good = write_page(tmp_path / "good.xml", columns())
    (tmp_path / "cut.xml").write_bytes(good.read_bytes()[:900])
    result = evaluate(tmp_path, "--json")
    assert result.exit_code == 1
    assert "cut.xml" in result.stderr.splitlines()[0]
    assert json.loads(result.stdout)["methods"]["layout"]["page_count"] == 1


def test_pages_without_links_are_no_perfect_score(tmp_path):
    result = evaluate(write_page(tmp_path / "blank.xml", []))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nothing to measure" in result.stderr


@pytest.mark.kraken
def test_kraken_is_compared_on_the_pages_that_it_can_take(tmp_path):
    write_page(tmp_path / "small.xml", columns())
    write_page(tmp_path / "long.xml", [region("a", [line(f"a{n}", 50, 40 + 40 * n) for n in range(12)])])
    results = json.loads(evaluate(tmp_path, "--json", "--kraken-max-lines", 10).stdout)
    assert {method: row["page_count"] for method, row in results["methods"].items()} == {"layout": 2, "kraken": 1}
    assert [(row["page_count"], row["links"]) for row in results["on_kraken_pages"].values()] == [(1, 100), (1, 100)]
