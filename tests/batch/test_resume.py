import errno
import os
import re
import shutil
from pathlib import Path

import pytest
from cli.command_line import JOURNAL, SAMPLE, contents, copy_sample, reorder, write_corrections, write_page

from kraken_readorder import Orderer, Settings
from kraken_readorder.batch import job, run
from kraken_readorder.batch.pools import in_this_process
from kraken_readorder.batch.task import Task

ORDERED, SKIPPED = "1 ordered, 0 skipped", "0 ordered, 1 skipped"


def summary(*arguments):
    return reorder(*arguments).stderr.splitlines()[-1]


def edit(path):
    Path(path).write_bytes(Path(path).read_bytes().replace(b"HARROW", b"BARROW"))


@pytest.fixture
def done():
    """A finished run on a folder of one page."""
    copy_sample("in/a.xml")
    assert summary("in", "-o", "out").startswith(ORDERED)


def test_only_changed_pages_are_ordered_again():
    copy_sample("in/a.xml", "in/b.xml", "in/c.xml", "in/d.xml", "in/e.xml")
    first = summary("in", "-o", "out")
    fresh = contents("out")
    edit("in/a.xml")
    os.truncate("out/b.xml", 100)
    os.remove("out/c.xml")
    os.utime("in/d.xml", (0, 0))
    result = reorder("in", "-o", "out")
    assert "out/b.xml: was damaged" in result.stderr
    assert result.stderr.splitlines()[-1] == first.replace("5 ordered, 0 skipped", "3 ordered, 2 skipped")
    assert {name for name, data in contents("out").items() if data != fresh[name]} == {"a.xml", JOURNAL}


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("HARROW", "BARROW", "utf-8"),
        ("HARROW", "HARROW & SONS", "utf-8"),
        ('id="left2"', 'id="left1"', "utf-8"),
        ("utf-8", "utf-16", "utf-16"),
    ],
)
def test_an_edited_output_is_kept_until_forced(old, new, encoding):
    copy_sample("in/a.xml", "in/b.xml")
    summary("in", "-o", "out")
    edited = contents("out")["b.xml"].decode().replace(old, new).encode(encoding)
    Path("out/b.xml").write_bytes(edited)
    for _ in range(2):
        result = reorder("in", "-o", "out")
        assert result.exit_code == 1
        assert re.search("out/b.xml: .*was edited since it was written, and is kept", result.stderr)
        assert contents("out")["b.xml"] == edited
    summary("in", "-o", "out", "--force")
    assert contents("out")["b.xml"] != edited


@pytest.mark.parametrize("option", [["--direction", "rtl"], ["--keep-regions"], ["--solver", "greedy"], ["--force"]])
def test_other_settings_order_again(done, option):
    assert summary("in", "-o", "out").startswith(SKIPPED)
    assert summary("in", "-o", "out", *option).startswith(ORDERED)


def test_another_release_orders_again(done, monkeypatch):
    monkeypatch.setattr(job, "__version__", "99")
    assert summary("in", "-o", "out").startswith(ORDERED)


def test_a_profile_counts_by_its_content(done):
    from kraken_readorder.profile import SHIPPED, Profile, save_profile

    save_profile(Profile(), "one")
    assert summary("in", "-o", "out", "--profile", "one").startswith(ORDERED)
    os.rename("one", "two")
    assert summary("in", "-o", "out", "--profile", "two").startswith(SKIPPED)
    shutil.copyfile(SHIPPED, "two")
    assert summary("in", "-o", "out", "--profile", "two").startswith(ORDERED)


def test_a_model_folder_counts_by_its_files(done):
    Path("model").mkdir()
    summary("in", "-o", "out", "--model", "model")
    assert summary("in", "-o", "out", "--model", "model").startswith(SKIPPED)
    Path("model/model.safetensors").touch()
    assert summary("in", "-o", "out", "--model", "model").startswith(ORDERED)


def test_corrections_order_only_their_pages_again():
    write_page("in/a.xml", "one", "two", "three")
    write_page("in/b.xml", "one", "two", "three")
    summary("in", "-o", "out")
    for pins in ({"l0": "l2"}, {"l0": None}):
        write_corrections("c.json", {"b.xml": pins})
        assert summary("in", "-o", "out", "--corrections", "c.json").startswith("1 ordered, 1 skipped")
    assert summary("in", "-o", "out", "--corrections", "c.json").startswith("0 ordered, 2 skipped")


def test_folders_may_move(done):
    os.rename("in", "pages")
    os.rename("out", "ordered")
    assert summary("pages", "-o", "ordered").startswith(SKIPPED)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data.replace(b'"version": 2', b'"version": 3'), lambda data: b"\xff\0"],
)
def test_a_damaged_or_unknown_journal_costs_only_work(done, damage):
    fresh = contents("out")
    Path("out", JOURNAL).write_bytes(damage(fresh[JOURNAL]))
    assert summary("in", "-o", "out").startswith(ORDERED)
    assert contents("out") == fresh


def test_in_place_resumes_and_keeps_later_edits():
    copy_sample("in/a.xml")
    assert summary("in", "--in-place").startswith(ORDERED)
    assert summary("in", "--in-place").startswith(SKIPPED)
    edit("in/a.xml")
    assert summary("in", "--in-place").startswith(ORDERED)
    assert b"HARROW" not in Path("in/a.xml").read_bytes()


def test_in_place_keeps_an_edit_saved_while_the_page_is_ordered(monkeypatch):
    copy_sample("a.xml")
    order = Orderer.order
    monkeypatch.setattr(Orderer, "order", lambda *given, **named: edit("a.xml") or order(*given, **named))
    result = reorder("a.xml", "--in-place")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: a.xml: changed while")
    assert Path("a.xml").read_bytes() == SAMPLE.read_bytes().replace(b"HARROW", b"BARROW")


def test_a_full_disk_stops_the_run_and_it_resumes(monkeypatch):
    copy_sample("in/a.xml", "in/b.xml", "in/c.xml")
    sync = os.fsync

    def room_for_one_page(descriptor):
        if Path("out/a.xml").exists():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", room_for_one_page)
        patch.setattr(run, "local_pool", lambda *_: in_this_process)
        result = reorder("in", "-o", "out")
    assert result.exit_code == 1
    assert "1 not reached" in result.stderr
    assert "the disk is full" in result.stderr
    assert set(contents("out")) == {JOURNAL, "a.xml"}
    assert summary("in", "-o", "out").startswith("2 ordered, 1 skipped, 0 failed")


def test_the_temporary_file_of_a_killed_write_is_cleared_away(done, monkeypatch):
    fresh = contents("out")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda draft, _: shutil.copy(draft, "draft") and drafts.append(draft))
        drafts = []
        Orderer(Settings(method="layout")).order_file(SAMPLE, "out/a.xml")
    os.rename("draft", drafts[0])
    assert contents("out") != fresh
    summary("in", "-o", "out")
    assert contents("out") == fresh


def test_a_fault_of_ours_costs_one_page(monkeypatch):
    monkeypatch.setattr(Orderer, "order", lambda *_, **__: 1 / 0)
    task = Task(SAMPLE.parent, SAMPLE.name, Path(), "a.xml")
    outcome = job.Reorder(Settings(method="layout")).process(job.Request(task))
    assert outcome.status == "failed"
    assert outcome.messages[0].startswith(f"{SAMPLE}: unexpected ZeroDivisionError")
