import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli.command_line import (
    JOURNAL,
    SAMPLE,
    contents,
    copy_sample,
    invoke,
    reorder,
    write_corrections,
    write_mets,
    write_page,
)

from kraken_readorder import formats


def streams(path):
    return [stream.lines for stream in formats.load(path).orders()[0].streams]


def modules_after(*arguments):
    script = (
        "import sys; from kraken_readorder.cli import main; main(sys.argv[1:], standalone_mode=False);"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_file_to_file_is_what_the_api_writes(layout):
    result = reorder(SAMPLE, "-o", "new/out.xml")
    layout.order_file(SAMPLE, "api.xml")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("1 ordered, 0 skipped, 0 failed, ")
    assert contents("new") == {"out.xml": Path("api.xml").read_bytes()}


def test_a_file_goes_into_a_folder_that_exists_or_ends_in_a_slash():
    Path("old").mkdir()
    for folder in ("old", "new/"):
        assert reorder(SAMPLE, "-o", folder).exit_code == 0
        assert list(contents(folder)) == [SAMPLE.name]


def test_an_export_folder_keeps_its_names_and_its_mets():
    copy_sample("in/f 1.xml", "in/part two/F2.XML")
    write_mets("in/METS.xml", ["f 1.xml"], ["part two/F2.XML"])
    Path("in/f 1.jpg").write_bytes(b"\xff\xd8")
    Path("in/._f 1.xml").write_bytes(b"\0\5")
    Path("in/metadata.xml").write_text("<metadata/>")
    before = contents("in")
    result = reorder("in", "-o", "out")
    assert result.exit_code == 0
    assert "metadata.xml" in result.stderr
    assert set(contents("out")) == {JOURNAL, "METS.xml", "f 1.xml", "part two/F2.XML"}
    assert contents("out")["METS.xml"] == before["METS.xml"]
    assert contents("in") == before


def test_another_mets_in_the_output_is_kept():
    copy_sample("in/a.xml")
    write_mets("in/mets.xml", ["a.xml"])
    Path("out").mkdir()
    Path("out/mets.xml").write_text("<mets/>")
    assert "is kept" in reorder("in", "-o", "out").stderr
    assert Path("out/mets.xml").read_text() == "<mets/>"


def test_bad_pages_are_named_and_stop_nothing():
    copy_sample("in/c.xml", "out/b.xml")
    Path("in/a.xml").touch()
    Path("in/b.xml").write_bytes(SAMPLE.read_bytes()[:900])
    Path("in/d.xml").symlink_to("nowhere")
    result = reorder("in", "-o", "out")
    *errors, summary = result.stderr.splitlines()
    assert result.exit_code == 1
    assert [line.split(": ")[1] for line in errors] == ["in/a.xml", "in/b.xml", "in/d.xml"]
    assert summary.startswith("1 ordered, 0 skipped, 3 failed")
    assert set(contents("out")) == {JOURNAL, "b.xml", "c.xml"}
    assert contents("out")["b.xml"] == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("a", 2, "either -o OUTPUT or --in-place"),
        ("a -o out --in-place", 2, "either -o OUTPUT or --in-place"),
        ("missing -o out", 2, "does not exist"),
        ("a b -o out", 2, "a/p.xml and b/p.xml would both be written to out/p.xml"),
        ("a -o a", 2, "use --in-place"),
        ("a -o link", 2, "use --in-place"),
        ("a/p.xml -o b/../a/p.xml", 2, "use --in-place"),
        ("a -o a/part", 2, "already holds XML files"),
        ("empty -o out", 1, "no PAGE or ALTO files"),
        ("a -o junk", 1, "it is a file"),
        ("a/p.xml -o junk/out.xml", 1, "cannot write"),
        ("a -o out --corrections junk", 2, "junk"),
        ("a -o out --corrections other.json", 2, "fit no input"),
        ("a -o out --jobs 2 --scheduler tcp://127.0.0.1:1", 2, "does not go with"),
    ],
)
def test_refused_before_any_work(arguments, status, cause):
    copy_sample("a/p.xml", "a/part/p.xml", "b/p.xml")
    Path("empty").mkdir()
    Path("link").symlink_to("a")
    Path("junk").write_text("junk")
    write_corrections("other.json", {"q.xml": {"l0": None}})
    before = contents(".")
    result = reorder(*arguments.split())
    assert result.exit_code == status
    assert cause in result.stderr.splitlines()[-1]
    assert contents(".") == before
    assert not Path("out").exists()


def test_an_output_inside_the_input_is_not_read_again():
    copy_sample("in/a.xml")
    reorder("in", "-o", "in/ordered")
    assert reorder("in", "-o", "in/ordered").stderr.startswith("0 ordered, 1 skipped")
    assert set(contents("in")) == {"a.xml", "ordered/a.xml", f"ordered/{JOURNAL}"}


def test_a_page_named_twice_is_ordered_once():
    copy_sample("in/a.xml")
    Path("in/up").symlink_to(".")
    assert reorder("in", "in/a.xml", "-o", "out").stderr.startswith("1 ordered, 0 skipped, 0 failed")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf_8():
    name = os.fsdecode(b"caf\xe9.xml")
    copy_sample(f"in/{name}")
    assert reorder("in", "-o", "out").exit_code == 0
    assert reorder("in", "-o", "out").stderr.startswith("0 ordered, 1 skipped")
    assert invoke("text", "out").stdout.startswith("[page caf")


def test_restore_undoes_reorder_in_place():
    copy_sample("in/a.xml", "in/sub/b.xml")
    original = formats.load(SAMPLE)
    assert reorder("in", "--in-place").exit_code == 0
    assert formats.load("in/sub/b.xml").orders() != original.orders()
    result = invoke("restore", "in", "-o", "back")
    assert (result.exit_code, result.stderr) == (0, "2 restored, 0 failed.\n")
    assert list(contents("back")) == ["a.xml", "sub/b.xml"]
    assert formats.load("back/sub/b.xml").orders() == original.orders()
    assert invoke("restore", "in/a.xml", "--in-place").exit_code == 0
    assert contents("in")["a.xml"] == contents("back")["a.xml"]


def test_replaced_reading_orders_are_counted():
    write_page("a.xml", "one", "two")
    order = '<OrderedGroup id="g"><RegionRefIndexed index="0" regionRef="r"/></OrderedGroup>'
    page = Path("a.xml").read_text().replace("<TextRegion", f"<ReadingOrder>{order}</ReadingOrder><TextRegion")
    Path("a.xml").write_text(page)
    assert "Replaced 1 existing ReadingOrder," in reorder("a.xml", "--in-place").stderr


@pytest.mark.parametrize(("keep", "regions"), [((), 2), (("--keep-regions",), 1)])
def test_keep_regions(keep, regions):
    write_page("a.xml", *["some words"] * 6)
    write_corrections("c.json", {"a.xml": {"l0": "l2", "l2": "l4", "l4": None, "l1": "l3", "l3": "l5", "l5": None}})
    assert reorder("a.xml", "-o", "out.xml", "--corrections", "c.json", *keep).exit_code == 0
    assert sorted(streams("out.xml")) == [["l0", "l2", "l4"], ["l1", "l3", "l5"]]
    assert Path("out.xml").read_text().count("<TextRegion") == regions


@pytest.mark.parametrize(("source", "target"), [("in", "out/book/a.xml"), ("in/book", "out/a.xml")])
def test_corrections_hold_for_a_tree_and_for_a_part_of_it(source, target):
    write_page("in/book/a.xml", "one", "two", "three")
    write_corrections("c.json", {"book/a.xml": {"l2": "l0", "l0": "l1"}, "gone.xml": {"l0": None}})
    result = reorder(source, "-o", "out", "--corrections", "c.json")
    assert result.exit_code == 0
    assert "gone.xml" in result.stderr
    assert streams(target) == [["l2", "l0", "l1"]]


def test_a_correction_of_an_unknown_line_costs_its_page():
    copy_sample("in/a.xml", "in/b.xml")
    write_corrections("c.json", {"a.xml": {"nothing": None}})
    result = reorder("in", "-o", "out", "--corrections", "c.json")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: in/a.xml: ")
    assert set(contents("out")) == {JOURNAL, "b.xml"}


def test_a_broken_profile_ends_the_run_once():
    copy_sample("in/a.xml", "in/b.xml", "in/c.xml")
    Path("junk").write_text("junk")
    result = reorder("in", "-o", "out", "--profile", "junk", "--jobs", 2)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert contents("out") == {}


def test_a_model_that_cannot_be_loaded_ends_the_run_once():
    copy_sample("in/a.xml", "in/b.xml", "in/c.xml")
    Path("no-model").mkdir()
    result = invoke("reorder", "in", "-o", "out", "--method", "paper", "--model", "no-model", "--jobs", 1)
    assert (result.exit_code, len(result.stderr.splitlines())) == (3, 1)
    assert contents("out") == {}


def test_help_imports_nothing_heavy():
    assert not modules_after("--help") & {"numpy", "lxml", "shapely", "rich", "torch", "requests"}


def test_one_page_by_layout_imports_only_what_it_needs():
    modules = modules_after("reorder", str(SAMPLE), "-o", "out.xml", "--method", "layout")
    assert Path("out.xml").exists()
    assert not modules & {"torch", "transformers", "rich", "distributed", "psutil"}
